#pragma once

#include <memory>

#include "game/game_data.hpp"

namespace surefoot::game {

/// Validates a level, builds its world and sensors, resolves its names and places the player: the game at tick 0.
[[nodiscard]] Result<std::unique_ptr<GameData>> compile_level(const Level& level);

}  // namespace surefoot::game
