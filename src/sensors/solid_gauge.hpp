#pragma once

#include "sensors/relative_move.hpp"

namespace surefoot {

/// The gap between a moving body and a sphere, a capsule or a box.
class SolidGauge {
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

  SolidGauge(const RelativeMove& move, const SensorCollider& form)
      : move_(move), half_size_(form.half_size), radii_(move.radius() + form.rounding) {}

  [[nodiscard]] Sample sample(Instant instant) const;
  [[nodiscard]] double least(const Sample& from, const Sample& to) const;
  [[nodiscard]] double most(const Sample& from, const Sample& to) const;
  [[nodiscard]] double accuracy() const { return move_.accuracy(); }

 private:
  const RelativeMove& move_;
  Vec3 half_size_;
  double radii_;
};

}  // namespace surefoot
