#pragma once

#include "game/game_data.hpp"

namespace surefoot::game {

/// The sensor for an object whose role is not `solid`. The index becomes its `user_data`.
[[nodiscard]] Result<Sensor> sensor_of(const LevelObject& object, ObjectIndex index);

/// The swept path of the player's hit shape during a step.
[[nodiscard]] Travel travel_of(const GameData& game, const StepResult& step);

/// Call this after a character swap, so that the change of shape does not count as leaving or re-entering a sensor.
void keep_sensor_overlaps(GameData& game, const Travel& old_body);

/// Raises the controller's and the sensors' events in order of time. It stops at one that makes the player respawn.
void raise_tick_events(GameData& game);

}  // namespace surefoot::game
