#pragma once

#include <memory>
#include <string>

#include "editor/tools/tool_context.hpp"

// Passes the tool controller's calls on to the draw, resize, cut and wire tools.

namespace surefoot::editor {

[[nodiscard]] constexpr bool is_blockout_tool(Tool tool) {
  return tool == Tool::draw || tool == Tool::resize || tool == Tool::cut || tool == Tool::wire;
}

/// May be null.
[[nodiscard]] std::unique_ptr<ToolDrag> begin_blockout_drag(ToolContext& context, Tool tool, const InputState& input);
/// Draws the tool's handles, and if the pointer is in the view, what a press would take hold of.
void show_blockout_tool(const ToolContext& context, Tool tool, const InputState& input, bool is_pointing,
                        ToolOverlay& overlay);
[[nodiscard]] std::string blockout_hint(const ToolContext& context, Tool tool);

}  // namespace surefoot::editor
