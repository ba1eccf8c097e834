#pragma once

#include <optional>
#include <span>

#include "base/linear.hpp"
#include "surefoot/character.hpp"

// Whether two bodies that move at the same time run into one another.

namespace surefoot {

struct CapsulePath {
  /// The body where it ends, and its position there. After a respawn, that is not where the legs end.
  Capsule body;
  Vec3 position;
  std::span<const Leg> legs;
};

[[nodiscard]] inline Bounds around(const Capsule& capsule) {
  return grown(spanning(capsule.a, capsule.b), splat(capsule.radius));
}

[[nodiscard]] inline Capsule shifted(const Capsule& capsule, const Vec3& by) {
  return {capsule.a + by, capsule.b + by, capsule.radius};
}

/// Whether the gap between two bodies is so small that a step would take it for an overlap.
[[nodiscard]] bool are_too_close(const Capsule& a, const Capsule& b);
/// Whether they ever are, while `a` moves in a straight line. Gives the normal from `b` towards `a`.
[[nodiscard]] std::optional<Vec3> first_collision(const Capsule& a, const Vec3& displacement, const Capsule& b);
[[nodiscard]] std::optional<Vec3> first_collision(const CapsulePath& a, const CapsulePath& b);

/// Holds the body all along its path.
[[nodiscard]] Bounds bounds_of(const CapsulePath& path);

}  // namespace surefoot
