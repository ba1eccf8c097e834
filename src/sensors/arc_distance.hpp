#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>

#include "sensors/relative_motion.hpp"

namespace surefoot {

/// Half the angle within which an arc meets a body. From 180 degrees it is the whole way round.
inline double half_angle_of(const Arc& arc, double body_radius) {
  return arc.span / 2 + body_radius / arc.tunnel_radius * (180 / std::numbers::pi);
}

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
  ArcDistance(const RelativeMotion& move, const Arc& arc, double margin)
      : move_(move),
        half_depth_(arc.tube + move.radius()),
        reach_(arc_reach * arc.tunnel_radius),
        top_(arc.tunnel_radius - arc.clearance),
        margin_(margin) {
    const double half_angle = half_angle_of(arc, move.radius());
    is_ring_ = half_angle >= 180;
    sine_ = sin_degrees(half_angle);
    cosine_ = cos_degrees(half_angle);
  }

  [[nodiscard]] Sample sample(Instant instant) const {
    const Vec3 point = move_.position_at(instant);
    Sample at{instant, infinity, point, length(across_tunnel(point))};
    if (outside_window(at, at).low < 0) at.gap = top_ - at.from_axis;
    return at;
  }

  [[nodiscard]] double min_between(const Sample& from, const Sample& to) const {
    const double bulge = move_.bulge(from.instant, to.instant);
    if (outside_window(from, to).low - bulge > -accuracy()) return infinity;
    return top_ - std::max(from.from_axis, to.from_axis) - bulge;
  }

  [[nodiscard]] double max_between(const Sample& from, const Sample& to) const {
    const double bulge = move_.bulge(from.instant, to.instant);
    if (outside_window(from, to).high + bulge > accuracy()) return infinity;
    return top_ - from_axis(from, to).low + bulge;
  }

  [[nodiscard]] double accuracy() const { return move_.accuracy(); }

 private:
  struct Range {
    double low;
    double high;
  };

  static Vec3 across_tunnel(const Vec3& v) { return {v.x, v.y, 0}; }
  static bool differ_in_sign(double a, double b) { return (a < 0) != (b < 0); }

  // These give ranges over the straight line between two samples. The two `outside_` ones are negative inside.
  [[nodiscard]] static Range from_axis(const Sample& from, const Sample& to) {
    Range range{std::min(from.from_axis, to.from_axis), std::max(from.from_axis, to.from_axis)};
    const Vec3 start = across_tunnel(from.point);
    const Vec3 span = across_tunnel(to.point - from.point);
    if (const double inward = -dot(start, span); inward > 0 && inward < length_squared(span)) {
      range.low = std::min(range.low, length(start + span * (inward / length_squared(span))));
    }
    return range;
  }

  // The distance past the plane of the nearer end of the arc. It needs no angle, so there is none to wrap.
  [[nodiscard]] Range outside_angle(const Vec3& from, const Vec3& to) const {
    if (is_ring_) return {-infinity, -infinity};
    const auto past_end = [&](double x, double y) { return std::abs(x) * cosine_ + y * sine_; };
    const double first = past_end(from.x, from.y);
    const double last = past_end(to.x, to.y);
    const double middle =
        differ_in_sign(from.x, to.x) ? past_end(0, from.y + (to.y - from.y) * (from.x / (from.x - to.x))) : first;
    const Range range{std::min({first, middle, last}), std::max({first, middle, last})};
    if (cosine_ >= 0) return range;
    // The end planes of a nearly whole ring come close to its middle too, where a body is in fact deep inside.
    return {std::min({range.low, from.y, to.y}), std::min(range.high, std::max(from.y, to.y))};
  }

  [[nodiscard]] Range outside_window(const Sample& from, const Sample& to) const {
    const double first = std::abs(from.point.z);
    const double last = std::abs(to.point.z);
    const Range depth{differ_in_sign(from.point.z, to.point.z) ? 0 : std::min(first, last), std::max(first, last)};
    const Range radial = from_axis(from, to);
    const Range angle = outside_angle(from.point, to.point);
    return {std::max({depth.low - half_depth_, radial.low - reach_, angle.low}) - margin_,
            std::max({depth.high - half_depth_, radial.high - reach_, angle.high}) - margin_};
  }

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
