#pragma once

#include <imgui.h>
#include <imgui_internal.h>

#include <algorithm>

namespace surefoot::editor {

/// Call it before the number field with this label. Many keypads have a decimal comma, which Dear ImGui would drop,
/// reading "1,5" as 15.
inline void accept_decimal_comma(const char* label) {
  if (ImGui::GetActiveID() != ImGui::GetID(label)) return;
  ImVector<ImWchar>& typed = ImGui::GetIO().InputQueueCharacters;
  std::replace(typed.begin(), typed.end(), ImWchar{','}, ImWchar{'.'});
}

}  // namespace surefoot::editor
