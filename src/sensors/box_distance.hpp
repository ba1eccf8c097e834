#pragma once

#include "sensors/relative_motion.hpp"

namespace surefoot {

/// The gap between a moving body that is a box, and a sphere, a capsule or a box.
class BoxDistance {
 public:
  struct Sample {
    Instant instant = 0;
    double gap = 0;
    Frame body;
    /// The body's nearest point, in its own axes.
    Vec3 nearest;
    /// From the form towards that point, or zero if the two boxes meet.
    Vec3 normal;
  };

  /// For a move that has a box.
  BoxDistance(const RelativeMotion& move, const SensorCollider& collider);

  [[nodiscard]] Sample sample(Instant instant) const;
  [[nodiscard]] double min_between(const Sample& from, const Sample& to) const;
  [[nodiscard]] double max_between(const Sample& from, const Sample& to) const;
  [[nodiscard]] double accuracy() const { return move_.accuracy(); }

 private:
  const RelativeMotion& move_;
  Vec3 sensor_half_size_;
  Vec3 body_half_size_;
  double radii_;
};

}  // namespace surefoot
