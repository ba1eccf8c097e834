#include "character/crushers.hpp"

#include <algorithm>

#include "base/tolerances.hpp"
#include "collision/queries.hpp"

namespace surefoot {

bool Crushers::has(const Collider& collider) const {
  return std::ranges::any_of(all(), [&](const Crusher& crusher) { return crusher.object == collider.id.index; });
}

bool Crushers::encloses_body(const Collider& collider) const {
  return std::ranges::any_of(
      all(), [&](const Crusher& crusher) { return crusher.object == collider.id.index && crusher.normal == Vec3{}; });
}

void Crushers::add_enclosing(const Collider& collider) { crushers_[size_++] = {collider.id.index}; }

void Crushers::add(const Collider& collider, const Frame& frame, const UprightCapsule& body,
                   const ContactPoint& touch) {
  Vec3 normal = touch.normal;
  const bool cuts_axis = touch.gap + body.radius <= body.radius * tolerance::sweep_accuracy;
  if (cuts_axis) {
    // A face that cuts the axis is a floor if the feet are inside its solid, and otherwise a ceiling.
    const bool is_floor = contains(collider, frame.to_world(body.base));
    normal = (touch.face_normal.y > 0) == is_floor ? touch.face_normal : -touch.face_normal;
  }
  const double gap = dot(body.base - touch.point, normal) + std::min(normal.y * body.length, 0.0) - body.radius;
  crushers_[size_++] = {collider.id.index, normal, dot(touch.point, normal) + body.radius * tolerance::overlap_gap,
                        body.radius * tolerance::crusher_gap - gap};
}

Facet Crushers::moved_back(const Facet& facet) const {
  Vec3 shift;
  for (const auto& [object, normal, front, depth] : all()) {
    const auto& [a, b, c] = facet.corners;
    const bool is_behind = std::max({dot(a, normal), dot(b, normal), dot(c, normal)}) <= front;
    if (object == object_of(facet.id) && is_behind) shift -= normal * depth;
  }
  return {{facet.corners.a + shift, facet.corners.b + shift, facet.corners.c + shift}, facet.rounding, facet.id};
}

}  // namespace surefoot
