#include "surefoot/shapes.hpp"

#include <array>

#include "base/linear.hpp"
#include "collision/boxes.hpp"
#include "collision/capsule_query.hpp"
#include "collision/kernels.hpp"
#include "collision/rays.hpp"

// The queries on one primitive, with no world. Each step has an overload for each kind of shape, so a new kind does not
// compile until it has them all.

namespace surefoot {
namespace {

Capsule lowered(const Sphere& sphere) { return {sphere.center, sphere.center, sphere.radius}; }
const Capsule& lowered(const Capsule& capsule) { return capsule; }
Obb lowered(const Box& box) { return Obb::of(box); }
const Triangle& lowered(const Triangle& triangle) { return triangle; }

template <class Visit>
auto visit_lowered(const Primitive& shape, const Visit& visit) {
  return std::visit([&](const auto& kind) { return visit(lowered(kind)); }, shape);
}

/// The facets of one shape that a capsule can touch while its axis stays within `axis`.
class ShapeFacets {
 public:
  template <class Lowered>
  ShapeFacets(const Lowered& shape, const Frame& frame, const Bounds& axis) {
    add(shape, frame, axis);
    prepare(batch_);
  }

  [[nodiscard]] const FacetBatch& batch() const { return batch_; }

 private:
  void add(const Obb& box, const Frame& frame, const Bounds& axis) {
    for_each_facet_near({frame.to_local(box.frame), box.half_size}, 0, {axis, infinity},
                        [this](const Facet& facet) { batch_.add(facet); });
  }
  void add(const Triangle& triangle, const Frame& frame, const Bounds& /*axis*/) {
    batch_.add({{frame.to_local(triangle.a), frame.to_local(triangle.b), frame.to_local(triangle.c)}});
  }
  void add(const Capsule& capsule, const Frame& frame, const Bounds& /*axis*/) {
    batch_.add({{frame.to_local(capsule.a), frame.to_local(capsule.b), frame.to_local(capsule.b)}, capsule.radius});
  }

  std::array<FacetBlock, 2> blocks_;
  FacetBatch batch_{blocks_};
};

// A capsule can be wholly inside a box, where no facet sees it. A shape that is one facet has no such place.
std::optional<Separation> overlap_inside(const Capsule& capsule, const Obb& box) { return deep_overlap(capsule, box); }
std::optional<Separation> overlap_inside(const Capsule& /*capsule*/, const Capsule& /*shape*/) { return {}; }
std::optional<Separation> overlap_inside(const Capsule& /*capsule*/, const Triangle& /*shape*/) { return {}; }

std::optional<Hit> ray_hit(const Vec3& origin, const Vec3& displacement, const Triangle& triangle) {
  return ray_against_triangle(origin, displacement, triangle);
}
std::optional<Hit> ray_hit(const Vec3& origin, const Vec3& displacement, const Capsule& capsule) {
  return ray_against_capsule(origin, displacement, capsule);
}
std::optional<Hit> ray_hit(const Vec3& origin, const Vec3& displacement, const Obb& box) {
  const auto hit = ray_against_box(box.frame.to_local(origin), box.frame.vector_to_local(displacement), box.half_size);
  if (!hit) return std::nullopt;
  return Hit{hit->fraction, origin + displacement * hit->fraction, box.frame.vector_to_world(hit->normal)};
}

Bounds aabb_of(const Triangle& triangle) { return merged(spanning(triangle.a, triangle.b), triangle.c); }
Bounds aabb_of(const Capsule& capsule) { return grown(spanning(capsule.a, capsule.b), splat(capsule.radius)); }
Bounds aabb_of(const Obb& box) { return box.frame.to_world(around({}, box.half_size)); }

}  // namespace

Vec3 closest_point(const Vec3& point, const Primitive& shape) {
  const Separation found = separation(Sphere{point, 0}, shape);
  return found.distance < 0 ? point : found.point;
}

Separation separation(const Capsule& capsule, const Primitive& shape) {
  return visit_lowered(shape, [&](const auto& other) {
    if (const auto deep = overlap_inside(capsule, other)) return *deep;
    const CapsuleQuery query(capsule);
    ContactPoint contact;
    find_nearest(ShapeFacets(other, query.frame, swept_axis(query.body, {})).batch(), query.body, contact);
    return query.separation_of(contact);
  });
}

Separation separation(const Sphere& sphere, const Primitive& shape) { return separation(lowered(sphere), shape); }

std::optional<Hit> cast_ray(const Vec3& origin, const Vec3& displacement, const Primitive& shape) {
  if (!is_usable(origin) || !is_usable(displacement)) return std::nullopt;
  return visit_lowered(shape, [&](const auto& other) { return ray_hit(origin, displacement, other); });
}

std::optional<Hit> cast(const Capsule& capsule, const Vec3& displacement, const Primitive& shape) {
  if (!is_usable(capsule) || !is_usable(displacement)) return std::nullopt;
  return visit_lowered(shape, [&](const auto& other) -> std::optional<Hit> {
    if (const auto deep = overlap_inside(capsule, other)) return Hit{0, deep->point, deep->normal};
    const CapsuleQuery query(capsule);
    const Sweep sweep = query.sweep(displacement);
    SweepHit hit;
    find_first_hit(ShapeFacets(other, query.frame, swept_axis(query.body, sweep.displacement)).batch(), sweep, hit);
    return hit.blocked() ? std::optional(query.hit_of(hit)) : std::nullopt;
  });
}

std::optional<Hit> cast(const Sphere& sphere, const Vec3& displacement, const Primitive& shape) {
  return cast(lowered(sphere), displacement, shape);
}

Bounds bounds_of(const Primitive& shape) {
  return visit_lowered(shape, [](const auto& other) { return aabb_of(other); });
}

}  // namespace surefoot
