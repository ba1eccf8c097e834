#pragma once

#include <optional>
#include <string>

#include "surefoot/game.hpp"

namespace surefoot::cli {

/// Plays one tick of a game of `level`, and describes each probe and sweep that the controller made. Empty if the game
/// rejected the tick.
[[nodiscard]] std::optional<std::string> explain_tick(const Level& level, Game& game, const PlayerInput& input);

}  // namespace surefoot::cli
