#pragma once

#include <optional>

#include "game/game_data.hpp"

// Moves the level's kinematic objects, keeping their solids and sensors in step with the game's state.

namespace surefoot::game {

/// Advances every motion clock by a tick, and gives each object its movement for that tick.
void advance_kinematic_objects(GameData& game);

/// For rollback: teleports the objects to their poses in `state`. Call it before `state` replaces the game's own.
void restore_kinematic_objects(GameData& game, const GameState& state);

/// Sets an object's pose with no movement, so it carries and pushes nothing.
void teleport(GameData& game, ObjectIndex object, const Transform& pose);
/// Moves an object during this tick.
std::optional<Error> set_movement(GameData& game, ObjectIndex object, const Movement& movement);

/// The object's movement during the last tick.
[[nodiscard]] Movement movement_of(const GameData& game, ObjectIndex object);

/// Null for an unknown object, and for one with no motion.
[[nodiscard]] const KinematicObject* find_kinematic(const CompiledLevel& compiled, ObjectIndex object);

/// See `MotionTrack::set_running`. It does nothing to an object with no motion.
void set_running(GameData& game, ObjectIndex object, bool running);

}  // namespace surefoot::game
