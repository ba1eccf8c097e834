#pragma once

#include "sensors/relative_motion.hpp"

namespace surefoot {

/// Half the angle within which an arc meets a body. From 180 degrees it is the whole way round.
[[nodiscard]] double half_angle_of(const Arc& arc, double body_radius);

/// How far a moving body is above an arc's clearance while it is in the arc's window of depth and angle. Outside the
/// window the gap is infinite, so it is negative only when all three conditions hold at one instant.
class ArcDistance {
 public:
  struct Sample {
    Instant instant = 0;
    double gap = 0;
    Vec3 point;
    double from_axis = 0;
  };

  /// `margin` is how far beyond the window a body still counts as in it.
  ArcDistance(const RelativeMotion& move, const Arc& arc, double margin);

  [[nodiscard]] Sample sample(Instant instant) const;
  [[nodiscard]] double min_between(const Sample& from, const Sample& to) const;
  [[nodiscard]] double max_between(const Sample& from, const Sample& to) const;
  [[nodiscard]] double accuracy() const { return move_.accuracy(); }

 private:
  struct Range {
    double low;
    double high;
  };

  // Over the straight line between two samples. The last two are lengths that are negative inside.
  [[nodiscard]] static Range from_axis(const Sample& from, const Sample& to);
  [[nodiscard]] Range outside_angle(const Vec3& from, const Vec3& to) const;
  [[nodiscard]] Range outside_window(const Sample& from, const Sample& to) const;

  const RelativeMotion& move_;
  double half_depth_;
  double reach_;
  /// The distance from the axis at which a body just clears the arc.
  double top_;
  double margin_;
  bool is_ring_;
  double sine_ = 0;
  double cosine_ = 0;
};

}  // namespace surefoot
