#pragma once

#include <algorithm>
#include <cmath>

#include "sensors/relative_motion.hpp"

namespace surefoot {

/// The gap between a moving capsule body and a sensor that is a rounded box.
class CapsuleDistance {
 public:
  struct Sample {
    Instant instant = 0;
    double gap = 0;
    /// The ends of the body's axis, and how far along it the nearest point is.
    Vec3 a;
    Vec3 b;
    double along = 0;
    /// From the sensor towards that point, or zero if the axis reaches into the sensor's box.
    Vec3 normal;
  };

  CapsuleDistance(const RelativeMotion& move, const SensorCollider& collider)
      : move_(move), half_size_(collider.half_size), radii_(move.radius() + collider.rounding) {}

  [[nodiscard]] Sample sample(Instant instant) const {
    const Capsule body = move_.body_at(instant);
    const double along = closest_fraction_to_box(body.a, body.b - body.a, half_size_);
    const Vec3 out = offset_from_box(body.a + (body.b - body.a) * along, half_size_);
    const double distance = length(out);
    return {instant, distance - radii_, body.a, body.b, along, distance > 0 ? out / distance : Vec3{}};
  }

  // The gap along any one direction never overstates the true gap, and is least at an end of a straight move.
  [[nodiscard]] double min_between(const Sample& from, const Sample& to) const {
    const auto gap_along = [&](const Vec3& normal) {
      return std::min({dot(from.a, normal), dot(from.b, normal), dot(to.a, normal), dot(to.b, normal)}) -
             dot(half_size_, absolute(normal)) - move_.bulge_against(normal, from.instant, to.instant);
    };
    const double apart = std::max(gap_along(from.normal), gap_along(to.normal));
    return std::max(apart, 0.0) - radii_;
  }

  // The distance to a convex shape is greatest at an end of a straight line. Here the line joins the two nearest
  // points, and a point that slides along the body's axis from the one to the other keeps close to it.
  [[nodiscard]] double max_between(const Sample& from, const Sample& to) const {
    const double slide = std::abs(to.along - from.along) * move_.swing(from.instant, to.instant) / 4;
    return std::max(from.gap, to.gap) + move_.bulge(from.instant, to.instant) + slide;
  }

  [[nodiscard]] double accuracy() const { return move_.accuracy(); }

 private:
  const RelativeMotion& move_;
  Vec3 half_size_;
  double radii_;
};

}  // namespace surefoot
