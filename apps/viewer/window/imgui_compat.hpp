#pragma once

#include <imgui.h>

#include <cstdint>
#include <span>
#include <string_view>

// What differs between Dear ImGui 1.86 and 1.92. No other part of the program tests the version.
// The functions act on the current context.

namespace surefoot::viewer::imgui {

#if IMGUI_VERSION_NUM >= 18700
inline constexpr ImGuiKey keypad_enter = ImGuiKey_KeypadEnter;
#else
inline constexpr ImGuiKey keypad_enter = ImGuiKey_KeyPadEnter;
#endif

/// Call it once for a new context. Each frame then sees the latest state of the devices, and `ImGui::IsKeyDown` and its
/// like take an `ImGuiKey`.
void set_up_input();
void set_key(ImGuiKey key, bool is_down);
void set_modifiers(bool ctrl, bool shift, bool alt);
void set_mouse_position(ImVec2 position);
void set_mouse_button(int button, bool is_down);
void turn_mouse_wheel(float steps);
void use_clipboard(const char* (*read)(), void (*write)(const char*));

/// An `ImTextureID` is a pointer before 1.91.4, and an integer from then on.
[[nodiscard]] inline ImTextureID texture_id(unsigned texture) {
  return (ImTextureID)std::uintptr_t{texture};  // NOLINT(performance-no-int-to-ptr)
}
[[nodiscard]] inline unsigned texture_name(ImTextureID id) { return static_cast<unsigned>((std::uintptr_t)id); }

/// The size in pixels at which the font was added.
[[nodiscard]] float font_size(const ImFont& font);
/// Adds those of the glyphs whose characters the font lacks. Its atlas must be built, and they are not drawn into that.
void add_missing_glyphs(ImFont& font, std::span<const ImFontGlyph> glyphs);
/// The text in the field `id` if it was edited in this frame, and otherwise null.
[[nodiscard]] const char* edited_text(ImGuiID id);
/// Draws in the current window, and ends in an ellipsis if the text would pass `max`.
void draw_text_with_ellipsis(ImVec2 min, ImVec2 max, std::string_view text);
/// Gives a checked box the background of an unchecked one.
void match_checkbox_backgrounds(ImGuiStyle& style);

}  // namespace surefoot::viewer::imgui
