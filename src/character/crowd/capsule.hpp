#pragma once

#include "character/crowd/member.hpp"

// The object that stands for a member in the world.

namespace surefoot {

/// Sets the member's `start`, `height` and `present` from its state.
void measure(Member& member, const CharacterState& state);
/// Has the capsule end the tick as `end`, after moving by `ride`.
void pose_capsule(World& world, const Member& member, const Capsule& end, double height, const Vec3& ride);
/// Takes the capsule off every layer, or puts it back on its own.
void hide_capsule(World& world, Member& member, bool hidden);

[[nodiscard]] inline Vec3 center_of(const Capsule& capsule) { return (capsule.a + capsule.b) * 0.5; }

/// How far its ride takes a member.
[[nodiscard]] inline Vec3 ride_of(const Member& member) {
  if (!member.displaced) return {};
  return member.rest.legs.empty() ? Vec3{} : member.rest.legs.back().to - member.rest.legs.front().from;
}

}  // namespace surefoot
