#include <bit>

#include "collision/gather.hpp"
#include "collision/queries.hpp"
#include "collision/rays.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "collision/queries/ray_cast.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "collision/queries/ray_cast-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace surefoot::HWY_NAMESPACE::floats {
namespace {

struct LocalRay {
  Vec3 origin;
  Vec3 displacement;

  /// Calls `visit` with the crossing, if the ray or its extension beyond its end goes through the triangle.
  template <class Visit>
  HWY_INLINE void intersect(const Triangle& triangle, std::uint32_t index, bool is_certain, const Visit& visit) const {
    if (!is_certain && !line_hits_triangle(origin, displacement, triangle)) return;
    if (const PlaneCrossing crossing(origin, displacement, triangle); crossing.fraction >= 0) visit(index, crossing);
  }
};

/// Calls `visit` with each triangle that a ray in the mesh's space crosses before `limit`, and with a few beyond.
template <class Visit>
HWY_INLINE void for_each_crossing(const MeshData& mesh, const LocalRay& ray, const float& limit, const Visit& visit) {
  const RaySpace view(ray.origin, ray.displacement, mesh.bounds);
  traverse_along(mesh, SweptAabb(ray.origin, {}, ray.displacement), limit, [&](const MeshLeaf& leaf) HWY_ATTR {
    const HitMask hits = view.test(leaf);
    for (unsigned bits = hits.possible; bits != 0; bits &= bits - 1) {
      const int index = std::countr_zero(bits);
      ray.intersect(leaf.triangle(index), leaf.source(index), (hits.certain >> index & 1) != 0, visit);
    }
  });
}

template <class Visit>
HWY_INLINE void for_each_crossing(const TerrainData& terrain, const LocalRay& ray, const float& limit,
                                  const Visit& visit) {
  if (terrain.is_flat()) {
    const TerrainQuad whole = terrain.flat_quad(terrain.cells());
    for (const std::uint32_t half : {0U, 1U}) ray.intersect(whole.half(half), half, false, visit);
    return;
  }
  const RaySpace view(ray.origin, ray.displacement, terrain.bounds());
  traverse_along(terrain, {ray.origin, ray.origin}, ray.displacement, limit, [&](const CellSquare& square) HWY_ATTR {
    const HitMask hits = view.test(square);
    for (unsigned bits = hits.possible; bits != 0; bits &= bits - 1) {
      const std::uint32_t index = std::countr_zero(bits);
      const std::uint32_t half = index / BvhNode::slots;
      const TerrainQuad quad = square.quad(index % BvhNode::slots);
      ray.intersect(quad.half(half), quad.first_triangle + half, (hits.certain >> index & 1) != 0, visit);
    }
  });
}

/// The first hit so far. Its point and normal are worked out only for the one that is left at the end.
class ClosestRayHit {
 public:
  HWY_INLINE ClosestRayHit(const Vec3& origin, const Vec3& displacement, double fraction)
      : origin_(origin),
        displacement_(displacement),
        fraction_(std::min(fraction, 1.0)),
        limit_(float_limit(fraction)) {}

  [[nodiscard]] const float& limit() const { return limit_; }

  HWY_INLINE void try_collider(const Collider& collider) {
    if (collider.kind == Collider::Kind::mesh) {
      try_triangles(collider, collider.mesh->data());
    } else if (collider.kind == Collider::Kind::terrain) {
      try_triangles(collider, *collider.terrain);
    } else {
      try_primitive(collider);
    }
  }

  [[nodiscard]] HWY_INLINE std::optional<WorldHit> result() const {
    if (collider_ == nullptr) return std::nullopt;
    const Collider& collider = *collider_;
    WorldHit hit{{fraction_, origin_ + displacement_ * fraction_}, {collider.id, triangle_of(id_)}};
    if (collider.kind == Collider::Kind::mesh || collider.kind == Collider::Kind::terrain) {
      hit.normal = normalized(collider.frame.vector_to_world(collider.unscaled(crossing_.facing_area())));
      return hit;
    }
    hit.normal = collider.frame.vector_to_world(local_.normal);
    if (collider.kind == Collider::Kind::box) {
      hit.triangle = Obb{{}, collider.extent}.triangle_at(local_.point, local_.normal);
    }
    return hit;
  }

 private:
  /// Ties go to the lower object, and then to the lower triangle.
  HWY_INLINE bool take(const Collider& collider, std::uint32_t triangle, double fraction) {
    const FacetId id = facet_id(collider.id.index, triangle);
    if (fraction > fraction_ || (fraction == fraction_ && id > id_)) return false;
    collider_ = &collider;
    id_ = id;
    fraction_ = fraction;
    limit_ = float_limit(fraction);
    return true;
  }

  template <class Stored>
  HWY_NOINLINE void try_triangles(const Collider& collider, const Stored& stored) {
    const LocalRay ray{collider.to_mesh(origin_), collider.vector_to_mesh(displacement_)};
    for_each_crossing(stored, ray, limit_, [&](std::uint32_t triangle, const PlaneCrossing& crossing) HWY_ATTR {
      if (take(collider, triangle, crossing.fraction)) crossing_ = crossing;
    });
  }

  HWY_INLINE void try_primitive(const Collider& collider) {
    const Vec3 start = collider.frame.to_local(origin_);
    const Vec3 move = collider.frame.vector_to_local(displacement_);
    const auto hit = collider.kind == Collider::Kind::box
                         ? ray_against_box(start, move, collider.extent)
                         : ray_against_capsule(start, move, {-collider.extent, collider.extent, collider.rounding});
    if (hit && take(collider, 0, hit->fraction)) local_ = *hit;
  }

  const Vec3& origin_;
  const Vec3& displacement_;
  double fraction_;
  float limit_;
  const Collider* collider_ = nullptr;
  FacetId id_ = no_facet;
  /// In the collider's own space: the one for triangles and the other for any other shape.
  PlaneCrossing crossing_;
  Hit local_;
};

std::optional<WorldHit> ray_in_world(const WorldData& world, const Vec3& origin, const Vec3& displacement,
                                     const Filter& filter) {
  ClosestRayHit first(origin, displacement, 1);
  const auto swept = [&]() HWY_ATTR { return SweptAabb(origin, {}, displacement); };
  traverse_along(world, swept, first.limit(), [&](const Collider& collider) HWY_ATTR {
    if (collider.passes(filter)) first.try_collider(collider);
  });
  return first.result();
}

std::optional<WorldHit> ray_at_collider(const Collider& collider, const Vec3& origin, const Vec3& displacement,
                                        double limit) {
  ClosestRayHit first(origin, displacement, limit);
  first.try_collider(collider);
  return first.result();
}

/// A ray from inside leaves through more front faces than it enters by.
bool is_inside_along(const MeshData& mesh, const Vec3& point, const Vec3& direction) {
  int exits = 0;
  const LocalRay ray{point, direction * (2 * length(mesh.bounds.high - mesh.bounds.low))};
  for_each_crossing(mesh, ray, 1, [&](std::uint32_t, const PlaneCrossing& crossing) HWY_ATTR {
    if (crossing.fraction <= 1) exits += crossing.closing > 0 ? 1 : -1;
  });
  return exits > 0;
}

}  // namespace
}  // namespace surefoot::HWY_NAMESPACE::floats

namespace surefoot::HWY_NAMESPACE {
using floats::is_inside_along;
using floats::ray_at_collider;
using floats::ray_in_world;
}  // namespace surefoot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace surefoot {

HWY_EXPORT(is_inside_along);
HWY_EXPORT(ray_at_collider);
HWY_EXPORT(ray_in_world);

namespace {

bool is_inside_mesh(const MeshData& mesh, const Vec3& point) {
  if (!mesh.closed || !contains(mesh.bounds, {point, point})) return false;
  // A ray exactly through an edge counts it twice. The angles are odd so that it is rare, and a second ray confirms.
  return HWY_DYNAMIC_DISPATCH(is_inside_along)(mesh, point, {0.137, 0.943, 0.303}) &&
         HWY_DYNAMIC_DISPATCH(is_inside_along)(mesh, point, {-0.829, 0.211, 0.518});
}

}  // namespace

std::optional<WorldHit> cast_ray(const Collider& collider, const Vec3& origin, const Vec3& displacement, double limit) {
  return HWY_DYNAMIC_DISPATCH(ray_at_collider)(collider, origin, displacement, limit);
}

bool contains(const Collider& collider, const Vec3& point) {
  if (collider.kind == Collider::Kind::box) return collider.box().contains(point);
  if (collider.kind == Collider::Kind::terrain) return false;
  if (collider.kind == Collider::Kind::mesh) {
    return !collider.hollow && is_inside_mesh(collider.mesh->data(), collider.to_mesh(point));
  }
  const auto [a, b, radius] = collider.capsule();
  return length_squared(point - closest_on_segment(point, a, b)) < square(radius);
}

std::optional<WorldHit> World::cast_ray(const Vec3& origin, const Vec3& displacement, const Filter& filter) const {
  if (!is_usable(origin) || !is_usable(displacement)) return std::nullopt;
  return HWY_DYNAMIC_DISPATCH(ray_in_world)(data(), origin, displacement, filter);
}

ObjectId World::object_at(const Vec3& point, const Filter& filter) const {
  ObjectId found;
  if (!is_usable(point)) return found;
  for_each_collider_near(data(), filter, {{point, point}, 0}, [&](const Collider& collider) {
    if ((!found || collider.id.index < found.index) && contains(collider, point)) found = collider.id;
  });
  return found;
}

}  // namespace surefoot
#endif
