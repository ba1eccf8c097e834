#pragma once

#include <memory>
#include <optional>
#include <string>

#include "editor/tools/tool_context.hpp"

// The brush that paints and erases scatter.

namespace surefoot::editor {

/// The scatter patch that the brush paints: the last one selected, or else the level's last.
[[nodiscard]] std::optional<std::size_t> active_patch(const EditorDocument& document);
/// Adds and selects a grass patch with no dabs.
[[nodiscard]] std::optional<Error> add_empty_grass(EditorDocument& document);

/// Adds a grass patch if the level has no patch. Shift swaps painting and erasing.
/// Adds the grass prefab, which grows only on the solid at `place`.
[[nodiscard]] std::optional<Error> add_grass_at(ToolContext& context, const Vec3& place);

[[nodiscard]] std::unique_ptr<ToolDrag> begin_scatter_drag(ToolContext& context, const InputState& input);
/// Draws the brush's ring on the solid under the pointer.
void show_scatter_brush(const ToolContext& context, const InputState& input, ToolOverlay& overlay);
[[nodiscard]] std::string scatter_hint(const ToolContext& context);

}  // namespace surefoot::editor
