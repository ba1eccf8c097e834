#pragma once

#include <imgui.h>
#include <imgui_internal.h>

#include <algorithm>

namespace surefoot::editor {

/// Comes before the field for a number that has this label. Many keypads have a comma for their point, and Dear ImGui
/// would drop it and take "1,5" for 15.
inline void accept_decimal_comma(const char* label) {
  if (ImGui::GetActiveID() != ImGui::GetID(label)) return;
  ImVector<ImWchar>& typed = ImGui::GetIO().InputQueueCharacters;
  std::replace(typed.begin(), typed.end(), ImWchar{','}, ImWchar{'.'});
}

}  // namespace surefoot::editor
