#pragma once

#include "character/capsule/motion.hpp"
#include "surefoot/character.hpp"

// Between the state that a game keeps, in world space, and the motion of a body in its own frame.

namespace surefoot {

/// `own_velocity` is the state's less that of its ground. The motion's `travel` is left at zero.
[[nodiscard]] CapsuleMotion read_motion(const CapsuleMover& mover, const CharacterState& state,
                                        const Vec3& own_velocity);

/// Writes the body's own velocity, to which that of its ground is still to be added.
void write_state(CapsuleMover& mover, const CapsuleMotion& motion, CharacterState& state);

/// Whether a tick's displacement points away from the ground by more than rounding.
[[nodiscard]] bool lifts_off(const CapsuleTolerances& tolerances, const Vec3& travel, const CapsuleSupport& support);

}  // namespace surefoot
