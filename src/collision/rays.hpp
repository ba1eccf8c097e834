#pragma once

#include <optional>

#include "base/linear.hpp"
#include "base/tolerances.hpp"
#include "surefoot/shapes.hpp"

// Rays from `origin` to `origin + displacement`. One that starts inside a solid hits at fraction 0.

namespace surefoot {

/// Whether the ray's infinite line goes through a triangle. It is watertight between those that share an edge or
/// corner.
[[nodiscard]] bool line_hits_triangle(const Vec3& origin, const Vec3& displacement, const Triangle& triangle);

/// The fraction nearest to the given one at which the ray's line is within a triangle's bounds, or infinity.
[[nodiscard]] double clamp_to_triangle_bounds(double fraction, const Vec3& origin, const Vec3& displacement,
                                              const Triangle& triangle);

/// Where a ray whose line goes through a triangle meets its plane.
struct PlaneCrossing {
  /// Twice the triangle's area, along the normal of its front.
  Vec3 area;
  /// Negative if the ray meets the front.
  double closing = 0;
  /// Infinite for a ray along the plane.
  double fraction = infinity;

  PlaneCrossing() = default;
  SUREFOOT_INLINE PlaneCrossing(const Vec3& origin, const Vec3& displacement, const Triangle& triangle)
      : area(cross(triangle.b - triangle.a, triangle.c - triangle.a)), closing(dot(area, displacement)) {
    if (closing == 0) return;
    fraction = dot(area, triangle.a - origin) / closing + 0.0;
    // For a ray nearly along the plane, rounding dominates the quotient and could put the hit far from the triangle.
    if (square(closing) < square(tolerance::grazing) * length_squared(area) * length_squared(displacement)) {
      fraction = clamp_to_triangle_bounds(fraction, origin, displacement, triangle);
    }
  }

  /// `area`, flipped to face the ray.
  [[nodiscard]] SUREFOOT_INLINE Vec3 facing_area() const { return Vec3{} - area * std::copysign(1.0, closing); }
};

/// For a ray that starts inside a solid.
[[nodiscard]] inline Hit hit_from_inside(const Vec3& origin, const Vec3& displacement) {
  return {0, origin, displacement == Vec3{} ? unit_y : Vec3{} - normalized(displacement)};
}

[[nodiscard]] std::optional<Hit> ray_against_triangle(const Vec3& origin, const Vec3& displacement,
                                                      const Triangle& triangle);

[[nodiscard]] std::optional<Hit> ray_against_capsule(const Vec3& origin, const Vec3& displacement,
                                                     const Capsule& capsule);

/// For an axis-aligned box that is centred on the origin.
[[nodiscard]] std::optional<Hit> ray_against_box(const Vec3& origin, const Vec3& displacement, const Vec3& half_size);

[[nodiscard]] Vec3 closest_on_segment(const Vec3& point, const Vec3& a, const Vec3& b);

}  // namespace surefoot
