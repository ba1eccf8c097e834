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
  // Coyote time is for a body that ran off an edge, and not for one that was launched.
  if (tick.state.grounded && !tick.motion.support) tick.state.memory.coyote_left = 0;
}

/// The horizontal velocity that the stick asks for, in the frame. `height` is the body's now.
inline Vec3 wish_velocity(const CharacterSettings& settings, const Input& input, const Frame& frame, double height,
                          bool on_ground) {
  Vec3 stick = horizontal(frame.vector_to_local(input.move));
  if (length_squared(stick) > 1) stick = normalized(stick);
  const bool crawls = on_ground && (input.crouch || height < settings.height);
  return stick * (crawls ? settings.crouch_speed : input.walk ? settings.walk_speed : settings.run_speed);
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
