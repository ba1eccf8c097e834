#pragma once

#include <imgui.h>

namespace surefoot::editor {

/// The editor's colors and style. Panels measure in `ImGui::GetFontSize()`, which follows the screen's density.
namespace theme {
inline const ImVec4 accent{1, 0.66F, 0.24F, 1};
inline const ImVec4 bad{1, 0.47F, 0.43F, 1};
inline const ImVec4 good{0.5F, 0.85F, 0.55F, 1};
}  // namespace theme

/// `font_size` is in pixels.
[[nodiscard]] ImGuiStyle editor_style(float font_size);

}  // namespace surefoot::editor
