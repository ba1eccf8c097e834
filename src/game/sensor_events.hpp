#pragma once

#include "game/game_data.hpp"

namespace surefoot::game {

/// The object's role is not `solid`. The index becomes the sensor's `user_data`.
[[nodiscard]] Sensor sensor_of(const LevelObject& object, ObjectIndex index);

/// The travel of the player's hit shape in a step.
[[nodiscard]] Travel travel_of(const GameData& game, const StepResult& step);

/// Keeps a change of body at the edge of a sensor from counting as an exit or a second entry.
void keep_sensor_overlaps(GameData& game, const Travel& old_body);

/// Reports the events of the body and of the sensors in order of time, up to one that makes the player respawn.
void raise_tick_events(GameData& game);

}  // namespace surefoot::game
