#include "collision/character_filter.hpp"

#include <algorithm>
#include <cmath>

#include "base/tolerances.hpp"

namespace surefoot {

bool is_underside(const Collider& collider, const Vec3& wound_normal) {
  const bool is_box = collider.kind == Collider::Kind::box;
  if (!is_box && !collider.is_solid_mesh()) return false;
  const auto& [x, y, z] = collider.frame.axes();
  const Vec3& scale = collider.extent;
  const bool mirrored = (is_box ? dot(cross(x, y), z) : scale.x * scale.y * scale.z) < 0;
  return (wound_normal.y < 0) != mirrored;
}

bool CharacterFilter::is_under_body(const Collider& collider, const Facet& facet) const {
  if (!body) return true;
  const auto& [a, b, c] = facet.corners;
  const double clearance = body->radius * (1 + tolerance::overlap_gap);
  if (facet.rounding == 0) {
    const Vec3 normal = normalized(cross(b - a, c - a));
    if (std::abs(normal.y) < slope_cosine || is_underside(collider, normal)) return false;
    if (dot(body->base - a, normal) * (normal.y < 0 ? -1 : 1) >= clearance) return true;
  }
  // A body on an edge hangs a little below the plane.
  const Primitive shape = facet.rounding == 0 ? Primitive{facet.corners} : Capsule{a, b, facet.rounding};
  const Separation nearest = separation(Sphere{body->base, clearance}, shape);
  return nearest.distance >= 0 && body->base.y - nearest.point.y >= body->radius * std::min(slope_cosine, 0.5);
}

}  // namespace surefoot
