#pragma once

#include <cstdint>

#include "game/game_data.hpp"

namespace surefoot::game {

/// Adds an event to the tick's, and follows the rules on it. That moves nothing yet: movers obey from the next tick,
/// and a respawn or a swap waits for `apply_pending_changes`.
void raise_event(GameData& game, const GameEvent& event);

/// Uses the nearest thing within reach, if the button has just gone down.
void handle_use(GameData& game);

/// Carries out the respawn and the swap that are due.
void apply_pending_changes(GameData& game);

void add_points(GameState& state, std::int64_t points);

}  // namespace surefoot::game
