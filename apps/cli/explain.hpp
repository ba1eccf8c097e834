#pragma once

#include <optional>
#include <string>

#include "surefoot/game.hpp"

namespace surefoot::cli {

/// Plays one tick of a game of `level`, and tells what the mover did in it. Nothing if the game refused the tick.
[[nodiscard]] std::optional<std::string> explain_tick(const Level& level, Game& game, const PlayerInput& input);

}  // namespace surefoot::cli
