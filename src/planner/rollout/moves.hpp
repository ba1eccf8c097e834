#pragma once

#include <cstdint>
#include <optional>

#include "planner/rollout/rollout.hpp"

namespace surefoot::planner {

/// An action of the search: a short closed-loop controller that steers the player towards a target. From the same
/// snapshot it always gives the same inputs, so the search stores moves and not inputs. Unless it fails, a move ends
/// with the body supported: on the ground, on a ladder or in water.
struct Move {
  enum class Kind : std::uint8_t {
    walk,
    crouch_walk,
    /// Takes off as soon as the target is in range, or else at the edge, and brakes above the target.
    aimed_jump,
    /// An aimed jump that rises straight up before it moves in, to get round an overhang.
    vertical_jump,
    /// An aimed jump that spreads the distance over the whole arc, to pass high over what lies between.
    high_jump,
    /// Jumps towards the target at once, or after its run-up, and holds the stick until it lands.
    running_jump,
    /// Steps off an edge, and once it is below, steers back in under it.
    drop_under,
    use,
    /// Stands still until the timing of the nearby platforms has changed.
    wait,
    /// Stands still until a platform has come close, which may take minutes.
    wait_for_platform,
    /// Runs, jumps and turns at random.
    random_rollout,
    /// A jump, or a flight from a launch pad, that uses the abilities as its seed says. See `FlightStyle`.
    ability_jump,
    /// Holds the stick towards the target, and the buttons that make the body faster. In a mode, it also holds jump to
    /// rise or crouch to sink.
    steer,
  };

  Kind kind = Kind::walk;
  /// Whether a jump backs off first.
  bool has_run_up = false;
  /// The seed of a random rollout. For `drop_under`, it picks the angle at which to steer back.
  std::uint32_t seed = 0;
  /// Where the feet should go, or what to use.
  Vec3 target;

  // These are for `ability_jump`.

  /// Whether the target is a place to land, or else only gives the direction.
  bool is_aimed = false;
  bool waits_for_cooldown = false;
  /// Where to walk in order to be launched.
  std::optional<Vec3> pad;
  /// How to hold the stick, and for how many ticks, before steering at the target.
  Vec3 first_stick;
  int first_ticks = 0;
};

/// The first seeds of an `ability_jump`. The others make their choices at random.
enum class FlightStyle : std::uint8_t { high, far, straight_up, high_from_edge, up_one_wall, count };

void play(Rollout& rollout, const Move& move);

// The building blocks of moves.

/// Walks to a point, which a platform carries along with the body. It stops early if it is blocked, or if it leaves the
/// ground and `may_fall` is false. Returns whether it got there.
bool walk_to(Rollout& rollout, Vec3 target, bool crouch, bool may_fall);
/// Holds an input until the body is supported. The jump button is released at the apex.
void hold_until_landed(Rollout& rollout, PlayerInput input);
/// Plays a tick, and rolls it back if it leaves the body unable to jump. Returns whether play went on from it.
bool tick_unless_off_edge(Rollout& rollout, const PlayerInput& input, bool allow_coyote_time);
void play_jump(Rollout& rollout, const Move& move);
void play_random_rollout(Rollout& rollout, const Move& move);
void play_ability_jump(Rollout& rollout, const Move& move);
void play_steer(Rollout& rollout, const Move& move);

/// A move gives up on a fall, a slide or a wait that lasts longer.
inline constexpr double max_air_seconds = 15;
inline constexpr double max_wait_seconds = 120;

}  // namespace surefoot::planner
