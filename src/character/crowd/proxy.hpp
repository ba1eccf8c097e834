#pragma once

#include "character/crowd/member.hpp"

// A member's proxy is the capsule object that stands for it in the world, so that other members and queries hit it.

namespace surefoot {

/// Sets the member's `start`, `height` and `present` from its state.
void measure_member(CrowdMember& member, const CharacterState& state);
/// Makes the proxy end the tick as `end`, after moving by `platform`.
void pose_proxy(World& world, const CrowdMember& member, const Capsule& end, double height, const Vec3& platform);
/// Takes the proxy off every layer, or puts it back on its own.
void hide_proxy(World& world, CrowdMember& member, bool hidden);

[[nodiscard]] inline Vec3 center_of(const Capsule& capsule) { return (capsule.a + capsule.b) * 0.5; }

/// How far its platform pass moves a member.
[[nodiscard]] inline Vec3 platform_displacement(const CrowdMember& member) {
  if (!member.displaced) return {};
  return member.rest.legs.empty() ? Vec3{} : member.rest.legs.back().to - member.rest.legs.front().from;
}

}  // namespace surefoot
