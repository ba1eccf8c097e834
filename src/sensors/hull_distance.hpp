#pragma once

#include <algorithm>
#include <array>

#include "base/tolerances.hpp"
#include "sensors/relative_motion.hpp"

namespace surefoot {

/// The gap between a moving capsule or box body and a sensor that is a convex hull. The bounds are those of
/// `CapsuleDistance`, and a box is rounded as in `BoxDistance`.
class HullDistance {
 public:
  using BodyCorners = std::array<Vec3, 8>;

  struct Sample {
    Instant instant = 0;
    double gap = 0;
    BodyCorners corners;
    /// The body's nearest point, in its own axes.
    Vec3 nearest;
    /// From the sensor towards that point, or zero if they meet, and how far the sensor reaches along it.
    Vec3 normal;
    double sensor_reach = 0;
  };

  HullDistance(const RelativeMotion& move, const SensorCollider& collider)
      : move_(move),
        hull_(collider.hull),
        count_(move.has_box() ? 8 : 2),
        rounding_(move.has_box() ? move.size() * (tolerance::hit_box_rounding - tolerance::hit_box_inset)
                                 : move.radius()) {
    const Capsule axis = move.body_at(0);
    own_corners_[1] = axis.b - axis.a;
    const Vec3 half = move.half_size() - splat(move.size() * tolerance::hit_box_rounding);
    for (std::size_t i = 0; move.has_box() && i < count_; ++i) {
      own_corners_[i] = {(i & 1) != 0 ? half.x : -half.x, (i & 2) != 0 ? half.y : -half.y,
                         (i & 4) != 0 ? half.z : -half.z};
    }
  }

  [[nodiscard]] Sample sample(Instant instant) const {
    Sample at{.instant = instant, .corners = corners_at(instant)};
    const ConvexGap gap = gap_between({std::span(at.corners).first(count_)}, hull_);
    for (std::size_t i = 0; i < gap.weights.size(); ++i) at.nearest += own_corners_[gap.corners[i]] * gap.weights[i];
    at.gap = length(gap.offset) - rounding_;
    at.normal = normalized(gap.offset);
    at.sensor_reach = dot(hull_[hull_.support(at.normal)], at.normal);
    return at;
  }

  [[nodiscard]] double min_between(const Sample& from, const Sample& to) const {
    const auto gap_along = [&](const Sample& plane) {
      double lowest = infinity;
      for (std::size_t i = 0; i < count_; ++i) {
        lowest = std::min({lowest, dot(from.corners[i], plane.normal), dot(to.corners[i], plane.normal)});
      }
      return lowest - plane.sensor_reach - move_.bulge_against(plane.normal, from.instant, to.instant);
    };
    return std::max({gap_along(from), gap_along(to), 0.0}) - rounding_;
  }

  [[nodiscard]] double max_between(const Sample& from, const Sample& to) const {
    const double slide = length(to.nearest - from.nearest) * move_.radians(from.instant, to.instant) / 4;
    return std::max(from.gap, to.gap) + move_.bulge(from.instant, to.instant) + slide;
  }

  [[nodiscard]] double accuracy() const { return move_.accuracy(); }

 private:
  [[nodiscard]] BodyCorners corners_at(Instant instant) const {
    if (!move_.has_box()) {
      const Capsule axis = move_.body_at(instant);
      return {axis.a, axis.b};
    }
    const Frame box = move_.box_at(instant);
    BodyCorners corners;
    std::ranges::transform(own_corners_, corners.begin(), [&](const Vec3& own) { return box.to_world(own); });
    return corners;
  }

  const RelativeMotion& move_;
  const ConvexCorners& hull_;
  std::size_t count_;
  double rounding_;
  BodyCorners own_corners_;
};

}  // namespace surefoot
