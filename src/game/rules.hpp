#pragma once

#include <cstdint>

#include "game/game_data.hpp"

namespace surefoot::game {

/// Appends an event to the tick's list, and applies the rules that it fires. Nothing moves yet: kinematic objects react
/// from the next tick, and a respawn or a swap waits for `apply_pending_changes`.
void raise_event(GameData& game, const GameEvent& event);

/// Raises a `use` event for the nearest usable object, if the button has just been pressed.
void handle_use(GameData& game);

/// Carries out the respawn and the character swap that rules or hooks have asked for.
void apply_pending_changes(GameData& game);

void add_points(GameState& state, std::int64_t points);

}  // namespace surefoot::game
