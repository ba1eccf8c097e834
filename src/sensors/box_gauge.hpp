#pragma once

#include "sensors/relative_move.hpp"

namespace surefoot {

/// The gap between a moving body that is a box, and a sphere, a capsule or a box.
class BoxGauge {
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
  BoxGauge(const RelativeMove& move, const SensorCollider& form);

  [[nodiscard]] Sample sample(Instant instant) const;
  [[nodiscard]] double least(const Sample& from, const Sample& to) const;
  [[nodiscard]] double most(const Sample& from, const Sample& to) const;
  [[nodiscard]] double accuracy() const { return move_.accuracy(); }

 private:
  const RelativeMove& move_;
  Vec3 form_half_size_;
  Vec3 body_half_size_;
  double radii_;
};

}  // namespace surefoot
