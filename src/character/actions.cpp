// What a game may do to a character between two steps.

#include "base/tolerances.hpp"
#include "character/common/keep_controls.hpp"
#include "character/locomotion/driving.hpp"
#include "character/locomotion/momentum.hpp"
#include "character/place.hpp"
#include "character/settings.hpp"
#include "surefoot/character.hpp"

namespace surefoot {
namespace {

/// In seconds. See `ModeTick::was_released`.
constexpr double release_time = 0.2;

void leave_mode(CharacterState& state) {
  state.timed_move = {};
  state.memory.mode = 0;
  if (state.memory.anchor) state.memory.release_time_left = release_time;
}

}  // namespace

bool teleport(const World& world, const CharacterSettings& settings, CharacterState& state, const Vec3& position,
              Scratch& scratch) {
  const bool has_axes =
      is_usable(state.up) && length_squared(state.up) > tolerance::smallest_size && is_usable(state.forward);
  if (!is_usable(position) || !has_axes || first_setting_error(settings) != nullptr) return false;
  CharacterState fresh = place_towards(world, settings, position, state.up, state.forward, scratch);
  keep_controls(state, fresh);
  fresh.spawn = state.spawn;
  fresh.spawn_forward = state.spawn_forward;
  fresh.memory.mode_layout = state.memory.mode_layout;
  fresh.memory.mode_states = state.memory.mode_states;
  state = fresh;
  return true;
}

bool launch(const CharacterSettings& settings, CharacterState& state, const Vec3& velocity) {
  if (!is_usable(velocity)) return false;
  state.velocity = velocity;
  leave_mode(state);
  // The first step after `place` takes any velocity for a launch.
  if (!state.memory.just_placed) make_momentum(settings, state);
  return true;
}

bool jump(CharacterState& state, double height) {
  if (!(height > 0 && height <= tolerance::largest_coordinate)) return false;
  leave_mode(state);
  state.memory.pending_jump = height;
  return true;
}

bool start_move(CharacterState& state, const TimedMove& move) {
  if (!is_usable(move)) return false;
  state.timed_move = move.time > 0 ? move : TimedMove{};
  return true;
}

}  // namespace surefoot
