#pragma once

#include <memory>

#include "game/game_data.hpp"

namespace surefoot::game {

/// A level's game at tick 0.
[[nodiscard]] Result<std::unique_ptr<GameData>> set_up(const Level& level);

}  // namespace surefoot::game
