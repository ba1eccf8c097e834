#pragma once

#include <algorithm>

#include "base/tolerances.hpp"
#include "sensors/relative_motion.hpp"

namespace surefoot {

/// The gap between a moving box body and a sensor that is a rounded box.
class BoxDistance {
 public:
  struct Sample {
    Instant instant = 0;
    double gap = 0;
    Frame body;
    /// The body's nearest point, in its own axes.
    Vec3 nearest;
    /// From the sensor towards that point, or zero if the two boxes meet.
    Vec3 normal;
  };

  // A distance is never negative, so the body is taken as a slightly smaller box that is rounded out again. It stops a
  // hair short of its true size, so that a body at rest against a sensor's face has not entered it.
  BoxDistance(const RelativeMotion& move, const SensorCollider& collider)
      : move_(move),
        sensor_half_size_(collider.half_size),
        body_half_size_(move.half_size() - splat(move.size() * tolerance::hit_box_rounding)),
        radii_(move.size() * (tolerance::hit_box_rounding - tolerance::hit_box_inset) + collider.rounding) {}

  // One of the nearest points of two boxes is always on an edge.
  [[nodiscard]] Sample sample(Instant instant) const {
    const Frame body = move_.box_at(instant);
    Vec3 nearest;
    Vec3 out = splat(infinity);
    const auto offer = [&](const Vec3& point, const Vec3& way) {
      if (length_squared(way) >= length_squared(out)) return;
      nearest = point;
      out = way;
    };
    for_each_edge(body_half_size_, [&](const Vec3& start, const Vec3& span) {
      const Vec3 point =
          start + span * closest_fraction_to_box(body.to_world(start), body.vector_to_world(span), sensor_half_size_);
      offer(point, offset_from_box(body.to_world(point), sensor_half_size_));
    });
    for_each_edge(sensor_half_size_, [&](const Vec3& start, const Vec3& span) {
      const double share = closest_fraction_to_box(body.to_local(start), body.vector_to_local(span), body_half_size_);
      const Vec3 point = body.to_local(start + span * share);
      const Vec3 way = offset_from_box(point, body_half_size_);
      offer(point - way, body.vector_to_world(-way));
    });
    return {instant, length(out) - radii_, body, nearest, normalized(out)};
  }

  // The gap along any one direction never overstates the true gap, and is least at an end of a straight move.
  [[nodiscard]] double min_between(const Sample& from, const Sample& to) const {
    const auto gap_along = [&](const Vec3& normal) {
      const auto lowest = [&](const Frame& body) {
        return dot(body.origin(), normal) - dot(body_half_size_, absolute(body.vector_to_local(normal)));
      };
      return std::min(lowest(from.body), lowest(to.body)) - dot(sensor_half_size_, absolute(normal)) -
             move_.bulge_against(normal, from.instant, to.instant);
    };
    const double apart = std::max(gap_along(from.normal), gap_along(to.normal));
    return std::max(apart, 0.0) - radii_;
  }

  // As for a capsule, with a point that slides through the box from the one nearest point to the other.
  [[nodiscard]] double max_between(const Sample& from, const Sample& to) const {
    const double slide = length(to.nearest - from.nearest) * move_.radians(from.instant, to.instant) / 4;
    return std::max(from.gap, to.gap) + move_.bulge(from.instant, to.instant) + slide;
  }

  [[nodiscard]] double accuracy() const { return move_.accuracy(); }

 private:
  /// Visits the start and the span of each edge of a box about the origin.
  template <class Visit>
  static void for_each_edge(const Vec3& half_size, const Visit& visit) {
    const auto [x, y, z] = half_size;
    for (const double a : {-1.0, 1.0}) {
      for (const double b : {-1.0, 1.0}) {
        visit(Vec3{-x, a * y, b * z}, Vec3{2 * x, 0, 0});
        visit(Vec3{a * x, -y, b * z}, Vec3{0, 2 * y, 0});
        visit(Vec3{a * x, b * y, -z}, Vec3{0, 0, 2 * z});
      }
    }
  }

  const RelativeMotion& move_;
  Vec3 sensor_half_size_;
  Vec3 body_half_size_;
  double radii_;
};

}  // namespace surefoot
