#include "camera/boom.hpp"

#include <algorithm>

#include "base/tolerances.hpp"
#include "collision/queries.hpp"

namespace surefoot {
namespace {

/// Along the object's own axes.
Vec3 size_of(const Collider& collider) {
  switch (collider.kind) {
    case Collider::Kind::box:
      return collider.extent * 2;
    case Collider::Kind::rounded:
      return splat(2 * collider.rounding);
    case Collider::Kind::terrain:
      return splat(infinity);
    case Collider::Kind::mesh:
      break;
  }
  const Bounds bounds = collider.stored_bounds();
  return absolute(product(bounds.high - bounds.low, collider.extent));
}

double middle_of(const Vec3& v) { return std::max(std::min(v.x, v.y), std::min(std::max(v.x, v.y), v.z)); }

}  // namespace

bool Boom::is_thin(const Collider& collider) const {
  return (collider.layers & settings_.thin_layers) != 0 || middle_of(size_of(collider)) < settings_.thin_size;
}

double Boom::hit_distance(const Collider& collider, double limit) const {
  return limit == 0 ? 0 : sphere_cast_fraction(collider, pivot_, backward_ * limit) * limit;
}

double Boom::unblocked(double limit) const {
  double free = limit;
  const QueryRegion path{spanning(pivot_.center, point_at(limit)), pivot_.radius};
  world_.for_each_near(path, [&](const Collider& collider) {
    if (!is_thin(collider)) free = std::min(free, hit_distance(collider, limit));
  });
  return free;
}

double Boom::clear_of_thin(double length) const {
  // The sphere is smaller here than in the sweep, so an object that it has stopped in front of is not met again.
  const double radius = pivot_.radius / (1 + tolerance::camera_margin);
  for (double before = infinity; length < before;) {
    before = length;
    const Vec3 eye = point_at(before);
    world_.for_each_near({{eye, eye}, radius}, [&](const Collider& collider) {
      if (is_thin(collider) && (separation(collider, {eye, eye, radius}, 0) || contains(collider, eye))) {
        length = std::min(length, hit_distance(collider, before));
      }
    });
  }
  return length;
}

}  // namespace surefoot
