#pragma once

#include <memory>
#include <optional>
#include <string>

#include "editor/tools/tool_context.hpp"

namespace surefoot::editor {

/// The patch of scatter that was selected last, or else the level's last.
[[nodiscard]] std::optional<std::size_t> active_patch(const EditorDocument& document);
/// Adds and selects a patch of grass that is nowhere yet.
[[nodiscard]] std::optional<Error> add_empty_grass(EditorDocument& document);

/// In a level with no patch it starts one of grass. Shift swaps strewing and erasing.
[[nodiscard]] std::unique_ptr<ToolDrag> begin_scatter_drag(ToolContext& context, const InputState& input);
/// The brush on the solid under the pointer.
void show_scatter_brush(const ToolContext& context, const InputState& input, ToolOverlay& overlay);
[[nodiscard]] std::string scatter_hint(const ToolContext& context);

}  // namespace surefoot::editor
