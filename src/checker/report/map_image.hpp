#pragma once

#include <string>

#include "checker/report/floor_map.hpp"
#include "surefoot/game.hpp"

namespace surefoot::checker {

/// A floor plan as a PNG. The level is cut half a body above the highest ground under `cut_height` that the player has
/// stood on nearby, so a roof hides nothing unless it was walked on. Without `shows_reach`, all the ground is grey.
[[nodiscard]] std::string render_map_png(const Game& game, const MapViewport& viewport, const FloorMap& floor_map,
                                         double cut_height, bool shows_reach);

}  // namespace surefoot::checker
