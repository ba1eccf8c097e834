#pragma once

#include "base/heading.hpp"
#include "surefoot/character.hpp"

// The way that a character faces: a direction of length 1 across its up direction.

namespace surefoot {

/// The way that a body wants to face in a tick in which its ground turns by so many degrees.
[[nodiscard]] Vec3 next_forward(const CharacterState& state, const Input& input, double turn);

}  // namespace surefoot
