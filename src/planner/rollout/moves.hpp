#pragma once

#include <cstdint>
#include <optional>

#include "planner/rollout/rollout.hpp"

namespace surefoot::planner {

/// A short piece of play that steers itself. From the same snapshot it always presses the same things, so a route is
/// kept as its moves. Each ends on the ground with the buttons released, unless it fails.
struct Move {
  enum class Kind : std::uint8_t {
    walk,
    crouch_walk,
    /// Takes off as soon as the target is within reach, or at the last moment, and brakes above it.
    aimed_jump,
    /// The same, but rises before it moves in, to get round an overhang.
    vertical_jump,
    /// The same, but arrives no sooner than it comes down, to pass over what lies between.
    high_jump,
    /// Runs for the target and jumps at once, or after its run-up, and holds on until it lands.
    running_jump,
    /// Steps off an edge, and once it is below, steers back in under it.
    drop_under,
    use,
    /// Stands until the movers nearby have moved on.
    wait,
    /// Stands until one of them has come close, however long that takes.
    wait_for_platform,
    /// Runs, jumps and turns at random.
    random_rollout,
  };

  Kind kind = Kind::walk;
  /// Whether a jump backs off first.
  bool has_run_up = false;
  /// For a gamble, or for how far to the side a hook turns.
  std::uint32_t seed = 0;
  /// Where the feet should go, or what to use.
  Vec3 target;
};

void play(Rollout& rollout, const Move& move);

// The pieces that moves are made of.

/// Goes to a point that moves along with the ground. It stops early if it is blocked, or if it leaves the ground and
/// `may_fall` is false. Returns whether it got there.
bool walk_to(Rollout& rollout, Vec3 target, bool crouch, bool may_fall);
/// Holds an input until the body lands. The jump button is let go once it is falling.
void hold_until_landed(Rollout& rollout, PlayerInput input);
/// Plays a tick unless it would leave the body unable to jump. Returns whether it did.
bool tick_unless_off_edge(Rollout& rollout, const PlayerInput& input, bool allow_coyote_time);
void play_jump(Rollout& rollout, const Move& move);
void play_random_rollout(Rollout& rollout, const Move& move);

/// In seconds. A flight, a slide or a wait that lasts longer is given up.
inline constexpr double max_air_seconds = 15;
inline constexpr double max_wait_seconds = 120;

}  // namespace surefoot::planner
