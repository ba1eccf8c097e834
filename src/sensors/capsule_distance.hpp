#pragma once

#include "sensors/relative_motion.hpp"

namespace surefoot {

/// The gap between a moving body and a sphere, a capsule or a box.
class CapsuleDistance {
 public:
  struct Sample {
    Instant instant = 0;
    double gap = 0;
    /// The ends of the body's axis, and how far along it the nearest point is.
    Vec3 a;
    Vec3 b;
    double along = 0;
    /// From the form towards that point, or zero if the axis reaches into the form's box.
    Vec3 normal;
  };

  CapsuleDistance(const RelativeMotion& move, const SensorCollider& collider)
      : move_(move), half_size_(collider.half_size), radii_(move.radius() + collider.rounding) {}

  [[nodiscard]] Sample sample(Instant instant) const;
  [[nodiscard]] double min_between(const Sample& from, const Sample& to) const;
  [[nodiscard]] double max_between(const Sample& from, const Sample& to) const;
  [[nodiscard]] double accuracy() const { return move_.accuracy(); }

 private:
  const RelativeMotion& move_;
  Vec3 half_size_;
  double radii_;
};

}  // namespace surefoot
