#include "editor/screen/layout.hpp"

#include <imgui.h>

#include <algorithm>
#include <cmath>

#include "editor/panels/theme.hpp"
#include "editor/panels/widgets.hpp"
#include "editor/screen/file_controller.hpp"
#include "viewer/window/session.hpp"

namespace surefoot::editor {
namespace {

constexpr ImGuiWindowFlags fixed_window = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                                          ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoCollapse |
                                          ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoFocusOnAppearing;

void begin_at(const char* name, const ScreenRect& box, ImGuiWindowFlags flags) {
  ImGui::SetNextWindowPos({box.x, box.y});
  ImGui::SetNextWindowSize({box.width, box.height});
  ImGui::Begin(name, nullptr, fixed_window | flags);
}

/// Returns true while the splitter is being dragged.
bool draw_splitter(const char* name, const ScreenRect& box) {
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
  begin_at(name, box, ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoBackground);
  ImGui::InvisibleButton("gap", {std::max(box.width, 1.0F), std::max(box.height, 1.0F)});
  const bool is_held = ImGui::IsItemActive();
  if (is_held || ImGui::IsItemHovered()) {
    ImGui::GetWindowDrawList()->AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), ImColor(theme::accent));
  }
  ImGui::End();
  ImGui::PopStyleVar();
  return is_held;
}

/// Text on a rounded background. `corner` is the top left of the text.
void draw_tag(const std::string& text, ImVec2 corner, float wrap, ImU32 background) {
  const ImVec2 size = ImGui::CalcTextSize(text.c_str(), nullptr, false, wrap);
  const float margin = std::round(ImGui::GetFontSize() / 4);
  corner = {std::round(corner.x), std::round(corner.y)};
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  list.AddRectFilled({corner.x - 1.5F * margin, corner.y - margin / 2},
                     {corner.x + size.x + 1.5F * margin, corner.y + size.y + margin / 2}, background, margin);
  list.AddText(nullptr, 0, corner, ImGui::GetColorU32(ImGuiCol_Text), text.c_str(), nullptr, wrap);
}

}  // namespace

ScreenLayout lay_out(PanelSizes& sizes) {
  const ImVec2 size = ImGui::GetIO().DisplaySize;
  const float font_size = ImGui::GetFontSize();
  const float top = ImGui::GetFrameHeight();
  const float foot = std::round(1.75F * font_size);
  const float height = std::max(size.y - top - foot, 1.0F);
  ScreenLayout layout{.view = {0, top, size.x, height}, .status = {0, top + height, size.x, foot}};
  if (!sizes.shows_panels) return layout;

  const float gap = std::round(font_size / 4);
  const auto fit = [&](float font_sizes, float most) {
    return std::round(std::max(std::min(std::max(font_sizes, 4.0F) * font_size, most), 2.0F));
  };
  const float left = fit(sizes.left, size.x * 0.3F);
  const float right = fit(sizes.right, size.x * 0.4F);
  const float bottom = fit(sizes.bottom, height * 0.6F);
  const float toolbox = fit(sizes.toolbox, height - 8 * font_size);
  const ScreenRect view{left + gap, top, std::max(size.x - left - right - 2 * gap, 1.0F),
                        std::max(height - bottom - gap, 1.0F)};
  layout.view = view;
  layout.toolbox = {0, top, left, toolbox};
  layout.outliner = {0, top + toolbox + gap, left, height - toolbox - gap};
  layout.inspector = {size.x - right, top, right, height};
  layout.drawer = {view.x, top + view.height + gap, view.width, bottom};

  const ImVec2 pointer = ImGui::GetIO().MousePos;
  const auto font_sizes = [&](float pixels) { return (pixels - gap / 2) / font_size; };
  if (draw_splitter("left gap", {left, top, gap, height})) sizes.left = font_sizes(pointer.x);
  if (draw_splitter("right gap", {view.x + view.width, top, gap, height})) sizes.right = font_sizes(size.x - pointer.x);
  if (draw_splitter("toolbox gap", {0, top + toolbox, left, gap})) sizes.toolbox = font_sizes(pointer.y - top);
  if (draw_splitter("drawer gap", {view.x, top + view.height, view.width, gap})) {
    sizes.bottom = font_sizes(top + height - pointer.y);
  }
  return layout;
}

void draw_in(const char* name, const ScreenRect& box, const std::function<void()>& fill) {
  begin_at(name, box, 0);
  fill();
  ImGui::End();
}

bool begin_modal(const char* name, bool is_wanted, float width) {
  if (is_wanted && !ImGui::IsPopupOpen(name)) ImGui::OpenPopup(name);
  const ImVec2 size = ImGui::GetIO().DisplaySize;
  const float font_size = ImGui::GetFontSize();
  ImGui::SetNextWindowPos({size.x / 2, size.y / 2}, ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::SetNextWindowSize({std::min(width * font_size, size.x), 0});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {font_size, font_size});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, font_size / 2);
  const bool is_open = ImGui::BeginPopupModal(
      name, nullptr, ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove);
  ImGui::PopStyleVar(2);
  if (is_open && !is_wanted) {
    ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
  }
  return is_open && is_wanted;
}

void draw_labels(std::span<const ViewLabel> labels, const ScreenRect& view) {
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  list.PushClipRect({view.x, view.y}, {view.x + view.width, view.y + view.height});
  for (const ViewLabel& label : labels) {
    const ImVec2 place(static_cast<float>(label.place.x), static_cast<float>(label.place.y));
    if (place.x < 0 || place.y < 0 || place.x > view.width || place.y > view.height) continue;
    // Draw it above its point so that it hides neither the point nor the pointer, and keep it inside the viewport.
    const ImVec2 size = ImGui::CalcTextSize(label.text.c_str());
    const float margin = ImGui::GetFontSize() / 2;
    const float x = std::max(std::min(place.x - size.x / 2, view.width - size.x - margin), margin);
    const float y = std::max(place.y - size.y - margin, margin);
    draw_tag(label.text, {view.x + x, view.y + y}, 0, IM_COL32(20, 22, 28, 200));
  }
  list.PopClipRect();
}

void draw_notices(const std::deque<viewer::Notice>& notices, const ScreenRect& view) {
  const float font_size = ImGui::GetFontSize();
  const float wrap = std::max(view.width - 2 * font_size, font_size);
  float bottom = view.y + view.height;
  for (std::size_t i = notices.size(); i-- > 0;) {
    const viewer::Notice& notice = notices[i];
    const ImVec2 size = ImGui::CalcTextSize(notice.text.c_str(), nullptr, false, wrap);
    bottom -= size.y + font_size / 2;
    draw_tag(notice.text, {view.x + (view.width - size.x) / 2, bottom}, wrap,
             notice.is_failure ? IM_COL32(150, 36, 30, 240) : IM_COL32(20, 22, 28, 220));
  }
}

void draw_status(const ScreenRect& box, const std::string& hint, const FileController& files) {
  const bool is_unsaved = files.document_file()->has_unsaved_changes();
  std::string state = files.document_file()->file().filename().string() + (is_unsaved ? ", unsaved" : "");
  const std::string model = files.document_file()->opened_in_place_of().filename().string();
  if (!model.empty()) state = model + " has a level already: " + state;
  ImVec4 color = is_unsaved ? theme::accent : disabled_color();
  if (!files.failure().empty()) {
    state = "Not saved: " + files.failure();
    color = theme::bad;
  }
  begin_at("status", box,
           ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse | ImGuiWindowFlags_NoBackground);
  const float font_size = ImGui::GetFontSize();
  const float start = std::max(box.width - ImGui::CalcTextSize(state.c_str()).x - font_size / 2, box.width / 3);
  ImGui::PushClipRect({box.x, box.y}, {start - font_size, box.y + box.height}, true);
  ImGui::TextUnformatted(hint.c_str());
  ImGui::PopClipRect();
  ImGui::SameLine(start);
  ImGui::TextColored(color, "%s", state.c_str());
  ImGui::End();
}

}  // namespace surefoot::editor
