#pragma once

#include "play/game_data.hpp"

namespace surefoot::play {

/// The object's role is not `solid`. The index becomes the sensor's `user_data`.
[[nodiscard]] Sensor sensor_of(const LevelObject& object, ObjectIndex index);

/// Reports the events of the body and of the sensors in order of time, up to one that makes the player respawn.
void sense(GameData& game);

}  // namespace surefoot::play
