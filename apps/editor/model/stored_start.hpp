#pragma once

#include "surefoot/find_spawn.hpp"
#include "surefoot/level.hpp"

// A level with no start lets the game search for one, and the result changes with the level. These store it instead.

namespace surefoot::editor {

/// The level's player, with that start in short numbers. A facing that the level states is kept.
[[nodiscard]] LevelPlayer player_starting_at(const Level& level, const SpawnPoint& start);

/// Stores the start that the game would find. A level that cannot be built, or has nowhere to stand, is left as it is.
void store_found_start(Level& level);

}  // namespace surefoot::editor
