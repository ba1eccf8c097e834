#include "surefoot/shapes.hpp"

#include <array>

#include "base/linear.hpp"
#include "collision/boxes.hpp"
#include "collision/capsule_query.hpp"
#include "collision/kernels.hpp"
#include "collision/rays.hpp"

namespace surefoot {
namespace {

Capsule capsule_of(const Sphere& sphere) { return {sphere.center, sphere.center, sphere.radius}; }

/// For a sphere or a capsule.
Capsule rounded_shape(const Primitive& shape) {
  const auto* sphere = std::get_if<Sphere>(&shape);
  return sphere != nullptr ? capsule_of(*sphere) : *std::get_if<Capsule>(&shape);
}

/// The facets of one shape that a capsule can meet while its axis stays within `axis`.
class ShapeFacets {
 public:
  ShapeFacets(const Primitive& shape, const Frame& frame, const Bounds& axis) {
    if (const auto* box = std::get_if<Box>(&shape)) {
      const Obb framed = Obb::of(*box);
      for_each_facet_near({frame.to_local(framed.frame), framed.half_size}, 0, {axis, infinity},
                          [this](const Facet& facet) { batch_.add(facet); });
    } else if (const auto* triangle = std::get_if<Triangle>(&shape)) {
      batch_.add({{frame.to_local(triangle->a), frame.to_local(triangle->b), frame.to_local(triangle->c)}});
    } else {
      const auto [a, b, radius] = rounded_shape(shape);
      batch_.add({{frame.to_local(a), frame.to_local(b), frame.to_local(b)}, radius});
    }
    prepare(batch_);
  }

  [[nodiscard]] const FacetBatch& batch() const { return batch_; }

 private:
  std::array<FacetBlock, 2> blocks_;
  FacetBatch batch_{blocks_};
};

std::optional<Separation> deep_overlap(const Capsule& capsule, const Primitive& shape) {
  const auto* box = std::get_if<Box>(&shape);
  return box != nullptr ? deep_overlap(capsule, Obb::of(*box)) : std::nullopt;
}

}  // namespace

Vec3 closest_point(const Vec3& point, const Primitive& shape) {
  const Separation found = separation(Sphere{point, 0}, shape);
  return found.distance < 0 ? point : found.point;
}

Separation separation(const Capsule& capsule, const Primitive& shape) {
  if (const auto deep = deep_overlap(capsule, shape)) return *deep;
  const CapsuleQuery query(capsule);
  ContactPoint contact;
  find_nearest(ShapeFacets(shape, query.frame, swept_axis(query.body, {})).batch(), query.body, contact);
  return query.separation_of(contact);
}

Separation separation(const Sphere& sphere, const Primitive& shape) { return separation(capsule_of(sphere), shape); }

std::optional<Hit> cast_ray(const Vec3& origin, const Vec3& displacement, const Primitive& shape) {
  if (!is_usable(origin) || !is_usable(displacement)) return std::nullopt;
  if (const auto* triangle = std::get_if<Triangle>(&shape))
    return ray_against_triangle(origin, displacement, *triangle);
  const auto* box = std::get_if<Box>(&shape);
  if (box == nullptr) return ray_against_capsule(origin, displacement, rounded_shape(shape));
  const auto [frame, half_size] = Obb::of(*box);
  const auto hit = ray_against_box(frame.to_local(origin), frame.vector_to_local(displacement), half_size);
  if (!hit) return std::nullopt;
  return Hit{hit->fraction, origin + displacement * hit->fraction, frame.vector_to_world(hit->normal)};
}

std::optional<Hit> cast(const Capsule& capsule, const Vec3& displacement, const Primitive& shape) {
  if (!is_usable(capsule) || !is_usable(displacement)) return std::nullopt;
  if (const auto deep = deep_overlap(capsule, shape)) return Hit{0, deep->point, deep->normal};
  const CapsuleQuery query(capsule);
  const Sweep sweep = query.sweep(displacement);
  SweepHit hit;
  find_first_hit(ShapeFacets(shape, query.frame, swept_axis(query.body, sweep.displacement)).batch(), sweep, hit);
  if (!hit.blocked()) return std::nullopt;
  return query.hit_of(hit);
}

std::optional<Hit> cast(const Sphere& sphere, const Vec3& displacement, const Primitive& shape) {
  return cast(capsule_of(sphere), displacement, shape);
}

Bounds bounds_of(const Primitive& shape) {
  if (const auto* t = std::get_if<Triangle>(&shape)) return merged(spanning(t->a, t->b), t->c);
  if (const auto* box = std::get_if<Box>(&shape)) {
    const auto [frame, half_size] = Obb::of(*box);
    return frame.to_world(around({}, half_size));
  }
  const auto [a, b, radius] = rounded_shape(shape);
  return grown(spanning(a, b), splat(radius));
}

}  // namespace surefoot
