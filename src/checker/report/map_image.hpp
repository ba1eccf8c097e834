#pragma once

#include <string>

#include "checker/report/floor_map.hpp"
#include "surefoot/game.hpp"

namespace surefoot::checker {

/// Ray casts a floor plan, and returns it as a PNG. The level is cut half a body above the highest nearby floor under
/// `cut_height`, so a roof hides nothing unless it was walked on. Without `shows_reach`, all ground is grey.
[[nodiscard]] std::string render_map_png(const Game& game, const MapViewport& viewport, const FloorMap& floor_map,
                                         double cut_height, bool shows_reach);

}  // namespace surefoot::checker
