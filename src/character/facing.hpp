#pragma once

#include "surefoot/character.hpp"

// The way that a character faces: a direction of length 1 across its up direction.

namespace surefoot {

[[nodiscard]] Vec3 forward_for(double facing, const Vec3& up);

/// The direction of `way` on the plane across `up`, or zero if it has none.
[[nodiscard]] Vec3 across(const Vec3& way, const Vec3& up);

/// Tips a heading to suit a new up direction.
[[nodiscard]] Vec3 leveled(const Vec3& forward, const Vec3& up);

/// The way that a body wants to face in a tick in which its ground turns by so many degrees.
[[nodiscard]] Vec3 next_forward(const CharacterState& state, const Input& input, double turn);

/// `place`, for a heading that is kept to the bit.
[[nodiscard]] CharacterState place_towards(const World& world, const CharacterSettings& settings, const Vec3& position,
                                           const Vec3& up, const Vec3& forward, Scratch& scratch);

}  // namespace surefoot
