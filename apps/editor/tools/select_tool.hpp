#pragma once

#include <memory>
#include <optional>

#include "editor/tools/tool_context.hpp"

// Selecting by click and by box, and drawing the selection.

namespace surefoot::editor {

/// `item` must be a waypoint that the level has.
[[nodiscard]] Vec3 waypoint_position(const Level& level, const Item& item);
/// Empty if no selected item has a position.
[[nodiscard]] Bounds bounds_of_selection(const ToolContext& context);

[[nodiscard]] std::optional<Item> waypoint_at(const ToolContext& context, const ScreenPoint& pixel);
/// Whether the game draws it translucent or not at all.
[[nodiscard]] bool is_see_through(const Level& level, const Item& item);
/// The item under the pointer, unless it is locked.
[[nodiscard]] std::optional<Item> item_at(const ToolContext& context, const ScreenPoint& pixel);
/// Selects an item with the rest of its group. Shift adds to the selection, and control toggles.
void select_by_click(ToolContext& context, const InputState& input);
/// A click selects one item, and a drag selects by a box.
[[nodiscard]] std::unique_ptr<ToolDrag> begin_select_drag(ToolContext& context, const InputState& input);

/// Draws the outlines of the selected and hovered items, and the paths of moving platforms.
void show_selection(const ToolContext& context, const std::optional<Item>& hovered, ToolOverlay& overlay);

}  // namespace surefoot::editor
