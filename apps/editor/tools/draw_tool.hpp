#pragma once

#include <memory>
#include <string>

#include "editor/tools/tool_context.hpp"

// The draw tool: a dragged rectangle becomes a box, a room, stairs, a ramp or a cylinder.

namespace surefoot::editor {

/// A click without a drag selects.
[[nodiscard]] std::unique_ptr<ToolDrag> begin_draw_drag(ToolContext& context, const InputState& input);
/// Shows where a drag would start.
void show_draw_cursor(const ToolContext& context, const InputState& input, ToolOverlay& overlay);
[[nodiscard]] std::string draw_hint(BlockKind kind);

/// Makes the selected stairs and ramps rise towards their next side, on the same footprint.
void turn_inclines(ToolContext& context);

}  // namespace surefoot::editor
