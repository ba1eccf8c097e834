#pragma once

#include <optional>

#include "game/game_data.hpp"

namespace surefoot::game {

/// The nearest object that has a rule on `use`, if its nearest point is within reach with no solid in between.
/// With probe locomotion, it is the nearest that a probe hits.
[[nodiscard]] std::optional<ObjectIndex> find_use_target(GameData& game);

}  // namespace surefoot::game
