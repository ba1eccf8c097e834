#include "sensors/capsule_distance.hpp"

#include <algorithm>
#include <cmath>

namespace surefoot {

CapsuleDistance::Sample CapsuleDistance::sample(Instant instant) const {
  const Capsule body = move_.body_at(instant);
  const double along = closest_fraction_to_box(body.a, body.b - body.a, half_size_);
  const Vec3 out = offset_from_box(body.a + (body.b - body.a) * along, half_size_);
  const double distance = length(out);
  return {instant, distance - radii_, body.a, body.b, along, distance > 0 ? out / distance : Vec3{}};
}

// The gap along any one direction never overstates the true gap, and is least at an end of a straight move.
double CapsuleDistance::min_between(const Sample& from, const Sample& to) const {
  const auto gap_along = [&](const Vec3& normal) {
    return std::min({dot(from.a, normal), dot(from.b, normal), dot(to.a, normal), dot(to.b, normal)}) -
           dot(half_size_, absolute(normal)) - move_.bulge_against(normal, from.instant, to.instant);
  };
  const double apart = std::max(gap_along(from.normal), gap_along(to.normal));
  return std::max(apart, 0.0) - radii_;
}

// The distance to a convex shape is greatest at an end of a straight line. Here the line joins the two nearest points,
// and a point that slides along the body's axis from the one to the other keeps close to it.
double CapsuleDistance::max_between(const Sample& from, const Sample& to) const {
  const double slide = std::abs(to.along - from.along) * move_.swing(from.instant, to.instant) / 4;
  return std::max(from.gap, to.gap) + move_.bulge(from.instant, to.instant) + slide;
}

}  // namespace surefoot
