#pragma once

#include <array>
#include <span>
#include <vector>

#include "surefoot/clock.hpp"
#include "surefoot/game.hpp"
#include "surefoot/modes.hpp"

namespace surefoot {

/// Carries a player's input from frames to ticks, with every button through a `ButtonLatch`.
class PlayerLatch {
 public:
  void gather(const PlayerInput& input);
  [[nodiscard]] PlayerInput take();

 private:
  PlayerInput latest_;
  std::array<ButtonLatch, button_count> buttons_{};
  ButtonLatch use_;
};

/// What to draw. The span lasts until the next frame.
struct GameFrame {
  /// How many ticks were played for it.
  int ticks = 0;
  /// Give it to `Game::pose_of` to draw an object.
  double fraction = 0;
  PlayerPose player;
  /// Of all those ticks, in order.
  std::span<const GameEvent> events;
  /// True if a tick was refused, for a number that cannot be played.
  bool refused = false;
};

/// Plays a game at its fixed rate, from frames of any length. It owns the game and shows it only as const, so that
/// nothing moves outside a tick.
class GameLoop {
 public:
  /// The hooks, if there are any, must last as long as the loop.
  explicit GameLoop(Game game, GameHooks* hooks = nullptr);

  /// Notes what is pressed. Call it for every frame, or for every event of the device.
  void gather(const PlayerInput& input) { latch_.gather(input); }
  /// Plays the ticks that have come due. A frame counts for at most a quarter of a second.
  GameFrame advance(double frame_seconds);

  /// See `Game::restore`.
  bool restore(const Snapshot& snapshot) { return game_.restore(snapshot); }

  [[nodiscard]] const Game& game() const { return game_; }

 private:
  Game game_;
  GameHooks* hooks_;
  Clock clock_;
  PlayerLatch latch_;
  std::vector<GameEvent> events_;
};

}  // namespace surefoot
