#pragma once

#include <memory>

#include "editor/tools/tool_context.hpp"

// The cut tool: a rectangle that is dragged on a wall becomes an opening, and a click makes a doorway for the player.

namespace surefoot::editor {

/// Null if the pointer is on nothing that can be cut.
[[nodiscard]] std::unique_ptr<ToolDrag> begin_cut_drag(ToolContext& context, const InputState& input);
/// Shows where a drag would start, and the doorway that a click would cut.
void show_cut_cursor(const ToolContext& context, const InputState& input, ToolOverlay& overlay);

}  // namespace surefoot::editor
