#pragma once

#include "crowd/member.hpp"

// The object that stands for a member in the world.

namespace surefoot {

/// Sets the member's `start`, `height` and `present` from its state.
void measure(Member& member, const CharacterState& state);
/// Puts the capsule at `start`, to be moved by `carry` during the tick.
void pose_capsule(World& world, const Member& member, const Vec3& carry);

[[nodiscard]] inline Vec3 center_of(const Capsule& capsule) { return (capsule.a + capsule.b) * 0.5; }

}  // namespace surefoot
