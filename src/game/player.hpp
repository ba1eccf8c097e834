#pragma once

#include "game/game_data.hpp"

// Spawns, steps and swaps the player's character.

namespace surefoot::game {

/// Puts the player at its first spawn. `facing` is in degrees.
void place_player(GameData& game, const Vec3& spawn, double facing);

/// Sets the player's up direction to the one that the level gives at its position.
void update_up_direction(GameData& game);

/// Steps the controller with the tick's input, and leaves the result in `game.step`.
void step_player(GameData& game);

void respawn_player(GameData& game);
/// Returns false, and changes nothing, for a position that cannot be played.
bool teleport_player(GameData& game, const Vec3& position);

/// Swaps to `wanted_character`, if its body fits here standing up. Returns whether it did.
[[nodiscard]] bool try_swap(GameData& game);

[[nodiscard]] PlayerPose pose_of(const PlayerState& player);
[[nodiscard]] PlayerPose blend(const PlayerPose& before, const PlayerPose& after, double fraction);

}  // namespace surefoot::game
