#pragma once

#include "surefoot/character.hpp"

namespace surefoot {

/// Gives a body that has been placed afresh the buttons that were held, so that none counts as pressed again; the sum
/// of its steps, so that a first-person eye does not jump; and its kill plane.
inline void keep_controls(const CharacterState& old, CharacterState& fresh) {
  fresh.memory.jump_held = old.memory.jump_held;
  fresh.memory.held_buttons = old.memory.held_buttons;
  fresh.stepped = old.stepped;
  fresh.kill_axis = old.kill_axis;
}

}  // namespace surefoot
