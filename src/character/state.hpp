#pragma once

#include "character/motion.hpp"
#include "surefoot/character.hpp"

// Between the state that a game keeps, in world space, and the motion of a body in its own frame.

namespace surefoot {

/// Its `travel` is left at zero.
[[nodiscard]] Motion read_motion(const Body& body, const CharacterState& state);

void write_state(Body& body, const Motion& motion, CharacterState& state);

/// Whether a vector points away from the ground by more than rounding.
[[nodiscard]] bool lifts_off(const Vec3& vector, const Support& support);

}  // namespace surefoot
