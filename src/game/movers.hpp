#pragma once

#include <optional>

#include "game/game_data.hpp"

// Keeps the solids and sensors where the state says that they are.

namespace surefoot::game {

/// Runs every mover's clock on by a tick, and moves its object.
void move_movers(GameData& game);

/// Puts the movers where `state` has them, at rest. Call it before the game's own state is replaced by that one.
void restore_movers(GameData& game, const GameState& state);

/// Places an object at rest.
void put(GameData& game, ObjectIndex object, const Transform& pose);
std::optional<Error> set_movement(GameData& game, ObjectIndex object, const Movement& movement);

/// That of the last tick.
[[nodiscard]] Movement movement_of(const GameData& game, ObjectIndex object);

/// Null for an unknown object, and for one with no motion.
[[nodiscard]] const KinematicObject* mover_of(const CompiledLevel& setup, ObjectIndex object);

/// See `MotionTrack`. These do nothing to an object with no motion.
void start(GameData& game, ObjectIndex object);
void stop(GameData& game, ObjectIndex object);

}  // namespace surefoot::game
