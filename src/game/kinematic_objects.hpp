#pragma once

#include <optional>

#include "game/game_data.hpp"

// Keeps the solids and sensors where the state says that they are.

namespace surefoot::game {

/// Runs every mover's clock on by a tick, and moves its object.
void advance_kinematic_objects(GameData& game);

/// Puts the movers where `state` has them, at rest. Call it before the game's own state is replaced by that one.
void restore_kinematic_objects(GameData& game, const GameState& state);

/// Places an object at rest.
void teleport(GameData& game, ObjectIndex object, const Transform& pose);
std::optional<Error> set_movement(GameData& game, ObjectIndex object, const Movement& movement);

/// That of the last tick.
[[nodiscard]] Movement movement_of(const GameData& game, ObjectIndex object);

/// Null for an unknown object, and for one with no motion.
[[nodiscard]] const KinematicObject* find_kinematic(const CompiledLevel& compiled, ObjectIndex object);

/// See `MotionTrack`. These do nothing to an object with no motion.
void start(GameData& game, ObjectIndex object);
void stop(GameData& game, ObjectIndex object);

}  // namespace surefoot::game
