#pragma once

#include <string>

#include "cli/checking/ground.hpp"
#include "surefoot/game.hpp"

namespace surefoot::cli {

/// A floor plan as a PNG. The level is cut half a body above the highest ground under `ceiling` that the player has
/// stood on nearby, so a roof hides nothing unless it was walked on. Without `shows_reach`, all the ground is grey.
[[nodiscard]] std::string picture_of(const Game& game, const Sheet& sheet, const GroundGrid& ground, double ceiling,
                                     bool shows_reach);

}  // namespace surefoot::cli
