#include "sensors/solid_gauge.hpp"

#include <algorithm>
#include <cmath>

namespace surefoot {
namespace {

/// To a point from the nearest point of a box about the origin.
Vec3 way_out(const Vec3& point, const Vec3& half_size) { return point - lesser(greater(point, -half_size), half_size); }

/// The share of a segment at which it is nearest to a box. The slope of the squared distance only rises, and is
/// straight between the planes of the faces, so those planes narrow the answer down to one straight piece.
double nearest_share(const Vec3& start, const Vec3& span, const Vec3& half_size) {
  struct Probe {
    double share;
    double slope;
  };
  const auto probe = [&](double share) { return Probe{share, dot(way_out(start + span * share, half_size), span)}; };
  Probe low = probe(0);
  if (low.slope >= 0) return 0;
  Probe high = probe(1);
  if (high.slope <= 0) return 1;
  for (int axis = 0; axis < 3; ++axis) {
    if (component(span, axis) == 0) continue;
    for (const double plane : {-component(half_size, axis), component(half_size, axis)}) {
      const double share = (plane - component(start, axis)) / component(span, axis);
      if (share <= low.share || share >= high.share) continue;
      const Probe between = probe(share);
      (between.slope < 0 ? low : high) = between;
    }
  }
  return low.share + (high.share - low.share) * (low.slope / (low.slope - high.slope));
}

}  // namespace

SolidGauge::Sample SolidGauge::sample(Instant instant) const {
  const Capsule body = move_.body_at(instant);
  const double along = nearest_share(body.a, body.b - body.a, half_size_);
  const Vec3 out = way_out(body.a + (body.b - body.a) * along, half_size_);
  const double distance = length(out);
  return {instant, distance - radii_, body.a, body.b, along, distance > 0 ? out / distance : Vec3{}};
}

// The gap along any one direction never overstates the true gap, and is least at an end of a straight move.
double SolidGauge::least(const Sample& from, const Sample& to) const {
  const auto gap_along = [&](const Vec3& normal) {
    return std::min({dot(from.a, normal), dot(from.b, normal), dot(to.a, normal), dot(to.b, normal)}) -
           dot(half_size_, absolute(normal));
  };
  const double apart = std::max(gap_along(from.normal), gap_along(to.normal)) - move_.bulge(from.instant, to.instant);
  return std::max(apart, 0.0) - radii_;
}

// The distance to a convex shape is greatest at an end of a straight line. Here the line joins the two nearest points,
// and a point that slides along the body's axis from the one to the other keeps close to it.
double SolidGauge::most(const Sample& from, const Sample& to) const {
  const double slide = std::abs(to.along - from.along) * move_.swing(from.instant, to.instant) / 4;
  return std::max(from.gap, to.gap) + move_.bulge(from.instant, to.instant) + slide;
}

}  // namespace surefoot
