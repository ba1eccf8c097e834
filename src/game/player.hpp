#pragma once

#include "game/game_data.hpp"

// The player's body: where it is put, which way it faces, and which character it is.

namespace surefoot::game {

/// Puts the player at its first spawn, facing so many degrees round.
void place_player(GameData& game, const Vec3& spawn, double facing);

/// Takes the up direction that the level gives for where the player is.
void update_up_direction(GameData& game);

/// Plays the tick's input, and leaves the result in `game.step`.
void step_player(GameData& game);

void respawn_player(GameData& game);

/// Becomes the wanted character, if its body fits here standing up.
[[nodiscard]] bool try_swap(GameData& game);

[[nodiscard]] PlayerPose pose_of(const PlayerState& player);
[[nodiscard]] PlayerPose blend(const PlayerPose& before, const PlayerPose& after, double fraction);

}  // namespace surefoot::game
