#pragma once

#include <algorithm>

#include "surefoot/character.hpp"

// How both movers answer the stick and the jump button.

namespace surefoot {

/// By how much steering may change the velocity in one tick.
inline double greatest_speed_change(const CharacterSettings& settings, bool on_ground, double dt) {
  const double control = on_ground ? 1 : settings.air_control;
  const double fastest = std::max({settings.run_speed, settings.walk_speed, settings.crouch_speed});
  const double top_speed = settings.run_speed > 0 ? settings.run_speed : fastest;
  const double full_change = settings.run_up_time > 0 ? top_speed * dt / settings.run_up_time : infinity;
  return control > 0 ? control * full_change : 0;
}

/// Whether a jump starts in this tick. Otherwise a press is remembered for a while.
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
    memory.jump_rising = true;
  }
  return jumps;
}

/// Takes from the upward speed of a jump whose button was let go.
inline void cut_jump(const CharacterSettings& settings, bool button, CharacterState::Memory& memory, double& rise) {
  memory.jump_rising = memory.jump_rising && rise > 0;
  if (memory.jump_rising && !button) {
    rise *= settings.jump_cut;
    memory.jump_rising = false;
  }
}

}  // namespace surefoot
