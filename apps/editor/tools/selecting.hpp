#pragma once

#include <memory>
#include <optional>

#include "editor/tools/workshop.hpp"

namespace surefoot::editor {

/// `item` must be a waypoint that the level has.
[[nodiscard]] Vec3 place_of_waypoint(const Level& level, const Item& item);
/// Empty if nothing that is selected has a place.
[[nodiscard]] Bounds bounds_of_selection(const Workshop& shop);

[[nodiscard]] std::optional<Item> waypoint_at(const Workshop& shop, const Pixel& pixel);
/// Whether the game shows what is behind it.
[[nodiscard]] bool is_see_through(const Level& level, const Item& item);
/// What a click would choose.
[[nodiscard]] std::optional<Item> item_at(const Workshop& shop, const Pixel& pixel);
/// Shift adds to the selection, and control toggles.
void select_by_click(Workshop& shop, const Hand& hand);
/// A click, or a box if the pointer moves.
[[nodiscard]] std::unique_ptr<Drag> begin_selecting(Workshop& shop, const Hand& hand);

/// The outlines of the selection and of what is pointed at, and the paths of movers.
void show_selection(const Workshop& shop, const std::optional<Item>& pointed_at, Overlay& overlay);

}  // namespace surefoot::editor
