#pragma once

#include <memory>
#include <string>

#include "editor/tools/tool_context.hpp"

// The brushes that sculpt terrain.

namespace surefoot::editor {

/// Null if no terrain is under the pointer. Shift swaps raising with lowering, and cutting holes with filling them.
[[nodiscard]] std::unique_ptr<ToolDrag> begin_sculpt_drag(ToolContext& context, const InputState& input);
/// Draws the brush's rings on the terrain under the pointer.
void show_sculpt_brush(const ToolContext& context, const InputState& input, ToolOverlay& overlay);
[[nodiscard]] std::string sculpt_hint(Brush brush);

}  // namespace surefoot::editor
