#pragma once

#include <array>

#include "games/burrow_game.hpp"
#include "viewer/gameplay/catalog.hpp"

namespace surefoot::games {

/// In the order of the start menu.
inline constexpr std::array<viewer::BundledGame, 4> bundled_games{{
    {"burrow", "Burrow", "Run round the inside of a tunnel, ever faster", "", make_burrow},
    {"jungle", "Jungle", "Be 30 cm tall among hills, lifts and a crusher", "jungle.level.json"},
    {"yard", "Yard", "Open the door, take the mount, clear the hurdle", "yard.level.json"},
    {"beacon", "Beacon", "Climb, swim and dash across islands in the sky", "beacon.level.json"},
}};

}  // namespace surefoot::games
