#pragma once

#include "base/linear.hpp"
#include "base/tolerances.hpp"
#include "collision/boxes.hpp"
#include "collision/kernels.hpp"
#include "surefoot/shapes.hpp"

namespace surefoot {

/// The AABB of the axis of an upright capsule during a move.
inline Bounds swept_axis(const UprightCapsule& body, const Vec3& displacement) {
  Bounds bounds = spanning(body.base, body.base + displacement);
  bounds.high.y += body.length;
  return bounds;
}

/// A capsule at any angle, seen in the frame where it is upright, as the kernels need it.
struct CapsuleQuery {
  Frame frame;
  UprightCapsule body;

  explicit CapsuleQuery(const Capsule& capsule);

  [[nodiscard]] Sweep sweep(const Vec3& displacement) const;
  [[nodiscard]] Hit hit_of(const SweepHit& hit) const;
  [[nodiscard]] Separation separation_of(const ContactPoint& contact) const;
};

[[nodiscard]] bool is_usable(const Capsule& capsule);

}  // namespace surefoot
