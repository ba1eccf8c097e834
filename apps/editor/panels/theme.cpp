#include "editor/panels/theme.hpp"

#include <initializer_list>

#include "viewer/window/imgui_compat.hpp"

namespace surefoot::editor {

ImGuiStyle editor_style(float font_size) {
  ImGuiStyle style;
  style.WindowPadding = {8, 6};
  style.FramePadding = {6, 3};
  style.ItemSpacing = {6, 4};
  style.IndentSpacing = 14;
  style.ScrollbarSize = 11;
  style.FrameRounding = style.GrabRounding = style.TabRounding = style.PopupRounding = style.ChildRounding = 4;
  style.WindowBorderSize = 0;
  style.WindowMinSize = {2, 2};
  style.DisplaySafeAreaPadding = {0, 0};
  style.ScaleAllSizes(font_size / 16);

  const auto paint = [&](std::initializer_list<ImGuiCol> parts, const ImColor& color) {
    for (const ImGuiCol part : parts) style.Colors[part] = color;
  };
  paint({ImGuiCol_Text}, {240, 236, 226});
  paint({ImGuiCol_TextDisabled}, {150, 152, 160});
  paint({ImGuiCol_WindowBg}, {33, 36, 44});
  paint({ImGuiCol_PopupBg}, {39, 42, 52});
  paint({ImGuiCol_MenuBarBg, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive, ImGuiCol_Tab}, {20, 22, 28});
  paint({ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_TableBorderLight, ImGuiCol_TableBorderStrong}, {66, 71, 85});
  paint({ImGuiCol_FrameBg}, {21, 23, 29});
  paint({ImGuiCol_Button, ImGuiCol_FrameBgHovered, ImGuiCol_TableHeaderBg}, {56, 61, 75});
  paint({ImGuiCol_ButtonHovered, ImGuiCol_FrameBgActive, ImGuiCol_HeaderHovered, ImGuiCol_TabHovered}, {76, 83, 101});
  paint({ImGuiCol_Header, ImGuiCol_TabActive}, {92, 70, 42});
  paint({ImGuiCol_ButtonActive, ImGuiCol_HeaderActive, ImGuiCol_TextSelectedBg, ImGuiCol_SliderGrab}, {168, 106, 32});
  paint({ImGuiCol_CheckMark, ImGuiCol_SliderGrabActive, ImGuiCol_SeparatorHovered, ImGuiCol_SeparatorActive,
         ImGuiCol_PlotHistogram, ImGuiCol_DragDropTarget, ImGuiCol_NavHighlight},
        theme::accent);
  paint({ImGuiCol_ScrollbarBg}, {0, 0, 0, 0});
  paint({ImGuiCol_ScrollbarGrab}, {76, 83, 101});
  paint({ImGuiCol_ModalWindowDimBg}, {10, 11, 14, 150});
  viewer::imgui::match_checkbox_backgrounds(style);
  return style;
}

}  // namespace surefoot::editor
