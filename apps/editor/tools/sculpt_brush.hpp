#pragma once

#include <memory>
#include <string>

#include "editor/tools/tool_context.hpp"

namespace surefoot::editor {

/// Null if there is no terrain under the pointer. Shift swaps raising and lowering, and has the hole brush fill.
[[nodiscard]] std::unique_ptr<ToolDrag> begin_sculpt_drag(ToolContext& context, const InputState& input);
/// The brush on the terrain under the pointer.
void show_sculpt_brush(const ToolContext& context, const InputState& input, ToolOverlay& overlay);
[[nodiscard]] std::string sculpt_hint(SculptBrush brush);

}  // namespace surefoot::editor
