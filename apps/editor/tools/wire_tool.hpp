#pragma once

#include <memory>

#include "editor/tools/tool_context.hpp"

// The wire tool: a drag from a switch to a door makes the rule that joins them. Rules are drawn as arrows.

namespace surefoot::editor {

/// A click without a drag selects the rule whose wire is there, or else what a click selects in other tools.
[[nodiscard]] std::unique_ptr<ToolDrag> begin_wire_drag(ToolContext& context, const InputState& input);
/// Draws the wires of the selection, or with `shows_all` every one.
void show_wires(const ToolContext& context, bool shows_all, ToolOverlay& overlay);
/// Outlines the object at which a drag would start.
void show_wire_cursor(const ToolContext& context, const InputState& input, ToolOverlay& overlay);

}  // namespace surefoot::editor
