#pragma once

#include <memory>
#include <optional>

#include "editor/tools/tool_context.hpp"

namespace surefoot::editor {

/// `item` must be a waypoint that the level has.
[[nodiscard]] Vec3 waypoint_position(const Level& level, const Item& item);
/// Empty if nothing that is selected has a place.
[[nodiscard]] Bounds bounds_of_selection(const ToolContext& context);

[[nodiscard]] std::optional<Item> waypoint_at(const ToolContext& context, const ScreenPoint& pixel);
/// Whether the game shows what is behind it.
[[nodiscard]] bool is_see_through(const Level& level, const Item& item);
/// What a click would choose.
[[nodiscard]] std::optional<Item> item_at(const ToolContext& context, const ScreenPoint& pixel);
/// Shift adds to the selection, and control toggles.
void select_by_click(ToolContext& context, const InputState& input);
/// A click, or a box if the pointer moves.
[[nodiscard]] std::unique_ptr<ToolDrag> begin_select_drag(ToolContext& context, const InputState& input);

/// The outlines of the selection and of what is pointed at, and the paths of movers.
void show_selection(const ToolContext& context, const std::optional<Item>& hovered, ToolOverlay& overlay);

}  // namespace surefoot::editor
