#pragma once

#include <imgui.h>

namespace surefoot::editor {

/// A small triangle that points down if a group is open, and to the right if it is folded.
inline void draw_fold_arrow(const ImVec2& middle, bool is_open, ImU32 color) {
  const float half = ImGui::GetFontSize() / 4;
  const ImVec2 ahead = is_open ? ImVec2{0, half} : ImVec2{half, 0};
  const ImVec2 back{middle.x - ahead.x * 0.7F, middle.y - ahead.y * 0.7F};
  ImGui::GetWindowDrawList()->AddTriangleFilled({middle.x + ahead.x, middle.y + ahead.y},
                                                {back.x - ahead.y, back.y + ahead.x},
                                                {back.x + ahead.y, back.y - ahead.x}, color);
}

}  // namespace surefoot::editor
