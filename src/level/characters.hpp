#pragma once

#include "surefoot/level.hpp"

namespace surefoot::level {

/// Gives the level a character if it has none.
inline void set_player_height(Level& level, double height) {
  const LevelCharacter player = player_character(level);
  if (level.characters.empty()) level.characters.push_back(player);
  for (LevelCharacter& character : level.characters) {
    if (character.name == player.name) character.height = height;
  }
}

}  // namespace surefoot::level
