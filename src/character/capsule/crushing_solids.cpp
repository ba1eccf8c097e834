#include "character/capsule/crushing_solids.hpp"

#include <algorithm>

#include "base/tolerances.hpp"
#include "collision/queries.hpp"

namespace surefoot {

bool CrushingSolids::has(const Collider& collider) const {
  return std::ranges::any_of(all(), [&](const Crusher& crusher) { return crusher.object == collider.id.index; });
}

bool CrushingSolids::encloses_body(const Collider& collider) const {
  return std::ranges::any_of(
      all(), [&](const Crusher& crusher) { return crusher.object == collider.id.index && crusher.normal == Vec3{}; });
}

void CrushingSolids::add_enclosing(const Collider& collider) { crushers_[size_++] = {collider.id.index}; }

void CrushingSolids::add(const Collider& collider, const Frame& frame, const UprightCapsule& body,
                         const ContactPoint& contact) {
  Vec3 normal = contact.normal;
  const bool cuts_axis = contact.gap + body.radius <= body.radius * tolerance::sweep_accuracy;
  if (cuts_axis) {
    // A face that cuts the axis is a floor if the feet are inside its solid, and otherwise a ceiling.
    const bool is_floor = contains(collider, frame.to_world(body.base));
    normal = (contact.face_normal.y > 0) == is_floor ? contact.face_normal : -contact.face_normal;
  }
  const double gap = dot(body.base - contact.point, normal) + std::min(normal.y * body.length, 0.0) - body.radius;
  crushers_[size_++] = {collider.id.index, normal, dot(contact.point, normal) + body.radius * tolerance::overlap_gap,
                        body.radius * tolerance::crusher_gap - gap};
}

Facet CrushingSolids::moved_back(const Facet& facet) const {
  Vec3 shift;
  for (const auto& [object, normal, front, depth] : all()) {
    const auto& [a, b, c] = facet.corners;
    const bool is_behind = std::max({dot(a, normal), dot(b, normal), dot(c, normal)}) <= front;
    if (object == object_of(facet.id) && is_behind) shift -= normal * depth;
  }
  return {{facet.corners.a + shift, facet.corners.b + shift, facet.corners.c + shift}, facet.rounding, facet.id};
}

}  // namespace surefoot
