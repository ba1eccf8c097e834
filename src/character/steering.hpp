#pragma once

#include "character/motion.hpp"
#include "surefoot/character.hpp"

// Turns what the player asks for into velocity. Each change of speed is integrated exactly, so that a run-up or a jump
// has the same shape at any tick rate.

namespace surefoot {

/// Sets the level parts of the motion.
void steer(const CharacterSettings& settings, const Input& input, const Body& body, CharacterState::Memory& memory,
           Motion& motion);

/// Starts a jump, cuts one short or remembers a press. Returns true if a jump started.
bool handle_jump(const CharacterSettings& settings, bool button, Body& body, CharacterState::Memory& memory,
                 Motion& motion);

/// Sets the vertical parts of the motion for a fall that lasts `share` of the tick.
void apply_gravity(const CharacterSettings& settings, double dt, double share, Motion& motion);

}  // namespace surefoot
