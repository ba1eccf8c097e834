#pragma once

#include "game/game_data.hpp"

namespace surefoot::game {

/// Gives each compiled character those of `Level::modes` that it has.
[[nodiscard]] std::optional<Error> attach_own_modes(GameData& game, const Level& level);

}  // namespace surefoot::game
