#pragma once

#include "character/capsule/motion.hpp"
#include "surefoot/character.hpp"

// Turns what the player asks for into velocity. Each change of speed is integrated exactly, so that a run-up or a jump
// has the same shape at any tick rate.

namespace surefoot {

/// Sets the level parts of the motion.
void steer(const CharacterSettings& settings, const Input& input, const CapsuleMover& mover,
           CharacterState::Memory& memory, CapsuleMotion& motion);

/// Starts a jump, cuts one short or remembers a press. Returns true if a jump started.
bool handle_jump(const CharacterSettings& settings, bool button, CapsuleMover& mover, CharacterState::Memory& memory,
                 CapsuleMotion& motion);

/// Sets the vertical parts of the motion for a fall that lasts `share` of the tick.
void apply_gravity(const CharacterSettings& settings, double dt, double share, CapsuleMotion& motion);

}  // namespace surefoot
