#include "camera/fit_sphere.hpp"

#include <algorithm>
#include <optional>

#include "base/tolerances.hpp"

namespace surefoot {
namespace {

constexpr int most_pushes = 32;

/// Depenetrates a point. The pivot is inside a solid while the body passes through it, as through a one-way platform.
std::optional<Vec3> out_of_solids(const InterpolatedWorld& world, Vec3 point, double gap, double reach) {
  const Vec3 start = point;
  for (int push = 0; push < most_pushes && length(point - start) <= reach + gap; ++push) {
    const bool is_inside = world.is_in_solid(point);
    const auto nearest = world.closest_point(point, is_inside ? reach : gap / 2);
    if (!nearest) return is_inside ? std::nullopt : std::optional(point);
    // A closed mesh is measured as a shell, so from within its normal points inward.
    point = nearest->point + nearest->normal * (is_inside && nearest->distance > 0 ? -gap : gap);
  }
  return std::nullopt;
}

std::optional<Vec3> pushed_clear(const InterpolatedWorld& world, Vec3 point, double radius) {
  for (int push = 0; push < most_pushes; ++push) {
    const auto nearest = world.closest_point(point, radius);
    if (!nearest) return point;
    if (nearest->distance <= 0) break;
    // A push that is shorter than the distance to the nearest surface cannot cross any other.
    const double wanted = radius * (1 + tolerance::camera_margin) - nearest->distance;
    point += nearest->normal * std::min(wanted, nearest->distance / (1 + tolerance::camera_margin));
  }
  return std::nullopt;
}

}  // namespace

Sphere fit_sphere(const InterpolatedWorld& world, const Vec3& point, double radius, double reach) {
  const double least_gap = std::min(radius, reach) * tolerance::camera_margin;
  const auto outside = out_of_solids(world, point, least_gap, reach);
  if (!outside) return {point, 0};
  if (const auto clear = pushed_clear(world, *outside, radius)) return {*clear, radius};
  // Failed pushes bounce from wall to wall, and using where they ended would make the picture jitter.
  const auto nearest = world.closest_point(*outside, radius);
  return {*outside, nearest ? nearest->distance : radius};
}

}  // namespace surefoot
