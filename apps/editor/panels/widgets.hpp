#pragma once

#include <imgui.h>
#include <imgui_internal.h>

#include <algorithm>
#include <string>

// Small Dear ImGui helpers that several panels share.

namespace surefoot::editor {

/// Call it before the number field with this label. Many keypads have a decimal comma, which Dear ImGui would drop,
/// reading "1,5" as 15.
inline void accept_decimal_comma(const char* label) {
  if (ImGui::GetActiveID() != ImGui::GetID(label)) return;
  ImVector<ImWchar>& typed = ImGui::GetIO().InputQueueCharacters;
  std::ranges::replace(typed, ImWchar{','}, ImWchar{'.'});
}

/// A small triangle that points down if a group is open, and to the right if it is folded.
inline void draw_fold_arrow(const ImVec2& middle, bool is_open, ImU32 color) {
  const float half = ImGui::GetFontSize() / 4;
  const ImVec2 ahead = is_open ? ImVec2{0, half} : ImVec2{half, 0};
  const ImVec2 back{middle.x - ahead.x * 0.7F, middle.y - ahead.y * 0.7F};
  ImGui::GetWindowDrawList()->AddTriangleFilled({middle.x + ahead.x, middle.y + ahead.y},
                                                {back.x - ahead.y, back.y + ahead.x},
                                                {back.x + ahead.y, back.y - ahead.x}, color);
}

inline void draw_wrapped_text(const std::string& text, const ImVec4& color) {
  ImGui::PushStyleColor(ImGuiCol_Text, color);
  ImGui::TextWrapped("%s", text.c_str());
  ImGui::PopStyleColor();
}

inline ImVec4 disabled_color() { return ImGui::GetStyleColorVec4(ImGuiCol_TextDisabled); }

}  // namespace surefoot::editor
