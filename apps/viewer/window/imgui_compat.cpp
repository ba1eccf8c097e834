#include "viewer/window/imgui_compat.hpp"

#include <imgui_internal.h>

namespace surefoot::viewer::imgui {

// 1.87 replaced the fields for input with a queue of events.
#if IMGUI_VERSION_NUM >= 18700

void set_up_input() { ImGui::GetIO().ConfigInputTrickleEventQueue = false; }
void set_key(ImGuiKey key, bool is_down) { ImGui::GetIO().AddKeyEvent(key, is_down); }
void set_mouse_position(ImVec2 position) { ImGui::GetIO().AddMousePosEvent(position.x, position.y); }
void set_mouse_button(int button, bool is_down) { ImGui::GetIO().AddMouseButtonEvent(button, is_down); }
void turn_mouse_wheel(float steps) { ImGui::GetIO().AddMouseWheelEvent(0, steps); }

#else

void set_up_input() {
  for (int key = 0; key < ImGuiKey_COUNT; ++key) ImGui::GetIO().KeyMap[key] = key;
}
void set_key(ImGuiKey key, bool is_down) { ImGui::GetIO().KeysDown[key] = is_down; }
void set_mouse_position(ImVec2 position) { ImGui::GetIO().MousePos = position; }
void set_mouse_button(int button, bool is_down) { ImGui::GetIO().MouseDown[button] = is_down; }
void turn_mouse_wheel(float steps) { ImGui::GetIO().MouseWheel += steps; }

#endif

void set_modifiers(bool ctrl, bool shift, bool alt) {
#if IMGUI_VERSION_NUM >= 18900
  set_key(ImGuiMod_Ctrl, ctrl);
  set_key(ImGuiMod_Shift, shift);
  set_key(ImGuiMod_Alt, alt);
#elif IMGUI_VERSION_NUM >= 18700
  set_key(ImGuiKey_ModCtrl, ctrl);
  set_key(ImGuiKey_ModShift, shift);
  set_key(ImGuiKey_ModAlt, alt);
#else
  ImGuiIO& io = ImGui::GetIO();
  io.KeyCtrl = ctrl;
  io.KeyShift = shift;
  io.KeyAlt = alt;
#endif
}

void use_clipboard(const char* (*read)(), void (*write)(const char*)) {
  static const char* (*read_clipboard)() = nullptr;
  static void (*write_clipboard)(const char*) = nullptr;
  read_clipboard = read;
  write_clipboard = write;
  const auto get = [](auto* /*context*/) { return read_clipboard(); };
  const auto set = [](auto* /*context*/, const char* text) { write_clipboard(text); };
#if IMGUI_VERSION_NUM >= 19110
  ImGui::GetPlatformIO().Platform_GetClipboardTextFn = get;
  ImGui::GetPlatformIO().Platform_SetClipboardTextFn = set;
#else
  ImGui::GetIO().GetClipboardTextFn = get;
  ImGui::GetIO().SetClipboardTextFn = set;
#endif
}

float font_size(const ImFont& font) {
#if IMGUI_VERSION_NUM >= 19200
  return font.LegacySize;
#else
  return font.FontSize;
#endif
}

void add_missing_glyphs(ImFont& font, std::span<const ImFontGlyph> glyphs) {
#if IMGUI_VERSION_NUM >= 19200
  ImFontBaked& tables = *font.GetFontBaked(font.LegacySize);
#else
  ImFont& tables = font;
  const std::ptrdiff_t fallback = font.FallbackGlyph - font.Glyphs.Data;
#endif
  using Index = decltype(tables.IndexLookup)::value_type;
  for (const ImFontGlyph& glyph : glyphs) {
    const int character = static_cast<int>(glyph.Codepoint);
    while (tables.IndexLookup.Size <= character) {
      tables.IndexLookup.push_back(static_cast<Index>(-1));
      tables.IndexAdvanceX.push_back(tables.FallbackAdvanceX);
    }
    if (tables.IndexLookup[character] < static_cast<Index>(tables.Glyphs.Size)) continue;
    tables.IndexLookup[character] = static_cast<Index>(tables.Glyphs.Size);
    tables.IndexAdvanceX[character] = glyph.AdvanceX;
    tables.Glyphs.push_back(glyph);
  }
#if IMGUI_VERSION_NUM < 19200
  font.FallbackGlyph = font.Glyphs.Data + fallback;
#endif
}

const char* edited_text(ImGuiID id) {
  const auto is_edited = [](const auto& field) {
    // The member was renamed within 1.92.
    if constexpr (requires { field.EditedThisFrame; }) {
      return field.EditedThisFrame;
    } else {
      return field.Edited;
    }
  };
  const ImGuiInputTextState* field = ImGui::GetInputTextState(id);
  return field != nullptr && is_edited(*field) ? field->TextA.Data : nullptr;
}

void draw_text_with_ellipsis(ImVec2 min, ImVec2 max, std::string_view text) {
  const char* const end = text.data() + text.size();
#if IMGUI_VERSION_NUM >= 19200
  ImGui::RenderTextEllipsis(ImGui::GetWindowDrawList(), min, max, max.x, text.data(), end, nullptr);
#else
  ImGui::RenderTextEllipsis(ImGui::GetWindowDrawList(), min, max, max.x, max.x, text.data(), end, nullptr);
#endif
}

void match_checkbox_backgrounds([[maybe_unused]] ImGuiStyle& style) {
#if IMGUI_VERSION_NUM >= 19280
  style.Colors[ImGuiCol_CheckboxSelectedBg] = style.Colors[ImGuiCol_FrameBg];
#endif
}

}  // namespace surefoot::viewer::imgui
