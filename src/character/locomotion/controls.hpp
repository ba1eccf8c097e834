#pragma once

#include <algorithm>
#include <utility>

#include "base/linear.hpp"
#include "character/common/character_tick.hpp"
#include "character/locomotion/momentum.hpp"

// How the stick and the buttons are read, for any body.

namespace surefoot {

/// Crouches, and notices a launch by the game. Standing up comes later, once the platforms have moved.
template <class Mover>
void begin_input_tick(CharacterTick<Mover>& tick, const Input& input) {
  if (input.crouch) tick.mover.resize(tick.settings.crouch_height);
  detect_launch(tick.settings, tick.own_velocity, tick.dt, tick.state);
  tick.state.memory.withheld_rise = 0;
  // Coyote time is for a body that ran off an edge, and not for one that was launched.
  if (tick.state.grounded && !tick.motion.support) tick.state.memory.coyote_left = 0;
}

/// The speed that a full stick asks for. `height` is the body's now.
inline double wished_speed(const CharacterSettings& settings, const Input& input, double height, bool on_ground) {
  const bool crawls = on_ground && (input.crouch || height < settings.height);
  return crawls ? settings.crouch_speed : input.walk ? settings.walk_speed : settings.run_speed;
}

/// The horizontal velocity that the stick asks for, in the frame.
template <class Mover>
Vec3 wish_velocity(const CharacterTick<Mover>& tick, const Input& input) {
  Vec3 stick = horizontal(tick.mover.frame.vector_to_local(input.move));
  if (length_squared(stick) > 1) stick = normalized(stick);
  return stick * wished_speed(tick.settings, input, tick.mover.height(), tick.motion.support.has_value());
}

/// One tick of `dt` seconds of steering, on whatever the body stands on.
template <class Mover>
VelocityRamp steer(CharacterTick<Mover>& tick, const Vec3& velocity, const Vec3& wish, double dt) {
  const auto& support = tick.motion.support;
  const Frame& frame = tick.mover.frame;
  if (const Surface* surface = support ? tick.mover.world.surface_of(tick.state.ground.object) : nullptr) {
    return steer_on(*surface, walked_normal(*support), tick.settings, frame, velocity, wish, dt, tick.state.memory);
  }
  return steer_level(tick.settings, frame, velocity, wish, {support.has_value()}, dt, tick.state.memory);
}

/// The height of the jump that `jump` has asked for, or 0. That jump uses up any press of the button.
inline double take_pending_jump(bool button, CharacterState::Memory& memory) {
  if (memory.pending_jump == 0) return 0;
  memory.jump_held = button;
  memory.jump_buffer_left = memory.coyote_left = 0;
  return std::exchange(memory.pending_jump, 0);
}

/// Whether a jump starts in this tick, allowing for coyote time. Otherwise a press is buffered.
inline bool starts_jump(const CharacterSettings& settings, bool button, double dt, bool on_ground, bool has_jump,
                        CharacterState::Memory& memory) {
  const bool pressed = button && !memory.jump_held;
  const bool wanted = pressed || memory.jump_buffer_left > 0;
  const bool jumps = wanted && (on_ground || memory.coyote_left > 0) && has_jump;
  memory.jump_held = button;
  memory.jump_buffer_left = std::max((pressed ? settings.jump_buffer_time : memory.jump_buffer_left) - dt, 0.0);
  memory.coyote_left = std::max(memory.coyote_left - dt, 0.0);
  if (jumps) {
    memory.jump_buffer_left = 0;
    memory.coyote_left = 0;
  }
  return jumps;
}

/// Returns the upward speed that a jump loses because its button was let go.
inline double cut_jump(const CharacterSettings& settings, bool button, double& jump_speed) {
  return button ? 0 : std::exchange(jump_speed, 0) * (1 - settings.jump_cut);
}

}  // namespace surefoot
