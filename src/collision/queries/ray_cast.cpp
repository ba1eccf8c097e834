#include <bit>

#include "collision/gather.hpp"
#include "collision/queries.hpp"
#include "collision/rays.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "collision/queries/ray_cast.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "collision/terrain/cast_traversal-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace surefoot::HWY_NAMESPACE {
inline namespace floats {
namespace {

/// Points projected along a ray, onto a plane in which the ray is at the origin.
struct RaySpacePoints {
  Floats right, up;
};

/// One bit for each triangle that a ray may go through, and for each that it certainly does.
struct HitMask {
  unsigned possible = 0;
  unsigned certain = 0;

  HWY_INLINE void add(const RaySpacePoints& a, const RaySpacePoints& b, const RaySpacePoints& c, std::size_t first) {
    const auto side = [](const RaySpacePoints& from, const RaySpacePoints& to)
                          HWY_ATTR { return from.right * to.up - from.up * to.right; };
    const auto size = [](const RaySpacePoints& p) HWY_ATTR { return hn::Max(hn::Abs(p.right), hn::Abs(p.up)); };
    // Each coordinate is off by less than `error`, and an edge function is made of four.
    constexpr auto error = static_cast<float>(tolerance::ray_cull_error);
    const Floats error_bound = (hn::Max(hn::Max(size(a), size(b)), size(c)) + all(error)) * all(4 * error);
    const Floats least = hn::Min(hn::Min(side(a, b), side(b, c)), side(c, a));
    const Floats most = hn::Max(hn::Max(side(a, b), side(b, c)), side(c, a));
    const Floats inside = hn::Max(least, hn::Neg(most));
    possible |= bits_of(inside >= hn::Neg(error_bound)) << first;
    certain |= bits_of(inside > error_bound) << first;
  }
};

class RaySpace {
 public:
  /// Culls triangles within `bounds`, in floats. Lengths are shares of their greatest distance from the origin.
  HWY_INLINE RaySpace(const Vec3& origin, const Vec3& displacement, const Bounds& bounds) : origin_(axes_of(origin)) {
    const Axes move = axes_of(displacement);
    const Axes speed = magnitude(move);
    const Axes longest = greatest(speed);
    const Axes size = greatest(magnitude(origin_) + at_least(-axes_of(bounds.low), axes_of(bounds.high)));
    const Axes direction = move / (longest + least_float) * (1 / (size + least_float));
    const Axes across_x = shuffle<3, 2, 5, 3>(direction, -direction);
    const Axes across_y = shuffle<2, 3, 4, 3>(direction, -direction);
    const Axes across_z = shuffle<1, 4, 3, 3>(direction, -direction);
    // Of these three perpendiculars to the ray, take the two that hold its longest component.
    const auto is_x_shorter = shuffle<0, 0, 0, 0>(speed, speed) < longest;
    const auto is_z_shorter = shuffle<2, 2, 2, 2>(speed, speed) < longest;
    right_ = blend(is_x_shorter, across_x, across_y);
    up_ = blend(is_x_shorter, blend(is_z_shorter, across_z, across_y), across_z);
  }

  [[nodiscard]] HWY_INLINE HitMask test(const MeshLeaf& leaf) const {
    alignas(64) std::array<float, MeshLeaf::most> right;
    alignas(64) std::array<float, MeshLeaf::most> up;
    for (std::size_t first = 0; first < MeshLeaf::most; first += width) {
      const RaySpacePoints vertices = project(vertex_lanes(leaf, first));
      hn::Store(vertices.right, tag, &right[first]);
      hn::Store(vertices.up, tag, &up[first]);
    }
    HitMask hits;
    for (std::size_t first = 0; first < MeshLeaf::most; first += width) {
      const auto corner = [&](std::size_t index) HWY_ATTR {
        const Integers indices = corner_indices(leaf, index, first);
        return RaySpacePoints{pick(right.data(), indices), pick(up.data(), indices)};
      };
      hits.add(corner(0), corner(1), corner(2), first);
    }
    hits.possible &= leaf.all();
    return hits;
  }

  /// Half 0 of each cell has the lower sixteen bits, and half 1 the upper.
  [[nodiscard]] HWY_INLINE HitMask test(const CellSquare& square) const {
    HitMask hits;
    for (std::size_t first = 0; first < BvhNode::slots; first += width) {
      const RaySpacePoints least = project(square.corner(0, 0, first));
      const RaySpacePoints most = project(square.corner(1, 1, first));
      hits.add(least, project(square.corner(0, 1, first)), most, first);
      hits.add(least, most, project(square.corner(1, 0, first)), first + BvhNode::slots);
    }
    hits.possible &= square.solid() * 0x10001;
    return hits;
  }

 private:
  [[nodiscard]] HWY_INLINE RaySpacePoints project(const Floats3& points) const {
    const Floats3 offset{points.x - all(origin_[0]), points.y - all(origin_[1]), points.z - all(origin_[2])};
    return {dot(offset, all(right_)), dot(offset, all(up_))};
  }

  Axes origin_;
  Axes right_;
  Axes up_;
};

/// A ray in a collider's own space.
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

HWY_INLINE Vec3 world_normal_of(const Collider& collider, const PlaneCrossing& crossing) {
  return normalized(collider.frame.vector_to_world(collider.unscaled(crossing.facing_area())));
}

HWY_INLINE bool starts_in_solid_mesh(const Collider& collider, const Vec3& origin) {
  return collider.is_solid_to_all_queries() && contains(collider, origin);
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
    switch (collider.kind) {
      case Collider::Kind::mesh:
        if (!starts_in_solid_mesh(collider, origin_)) return try_triangles(collider, collider.mesh->data());
        if (take(collider, 0, 0)) crossing_ = {};
        return;
      case Collider::Kind::terrain:
        return try_triangles(collider, *collider.terrain);
      case Collider::Kind::box:
        return try_primitive(collider, ray_against_box, collider.extent);
      case Collider::Kind::rounded:
        return try_primitive(collider, ray_against_capsule,
                             Capsule{-collider.extent, collider.extent, collider.rounding});
    }
  }

  [[nodiscard]] HWY_INLINE std::optional<WorldHit> result() const {
    if (collider_ == nullptr) return std::nullopt;
    const Collider& collider = *collider_;
    WorldHit hit{{fraction_, origin_ + displacement_ * fraction_}, {collider.id, triangle_of(id_)}};
    switch (collider.kind) {
      case Collider::Kind::mesh:
      case Collider::Kind::terrain:
        hit.normal = crossing_.closing != 0 ? world_normal_of(collider, crossing_)
                                            : hit_from_inside(origin_, displacement_).normal;
        break;
      case Collider::Kind::box:
        hit.triangle = Obb{{}, collider.extent}.triangle_at(local_.point, local_.normal);
        [[fallthrough]];
      case Collider::Kind::rounded:
        hit.normal = collider.frame.vector_to_world(local_.normal);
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

  template <class RayTest, class LocalShape>
  HWY_INLINE void try_primitive(const Collider& collider, const RayTest& test, const LocalShape& shape) {
    const auto hit = test(collider.frame.to_local(origin_), collider.frame.vector_to_local(displacement_), shape);
    if (hit && take(collider, 0, hit->fraction)) local_ = *hit;
  }

  const Vec3& origin_;
  const Vec3& displacement_;
  double fraction_;
  float limit_;
  const Collider* collider_ = nullptr;
  FacetId id_ = no_facet;
  /// In the collider's own space: `crossing_` for a mesh or terrain, and `local_` for any other kind.
  /// `crossing_` is empty for a ray that starts inside a mesh.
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

void crossings_of_collider(const Collider& collider, const Vec3& origin, const Vec3& displacement,
                           FunctionRef<void(const WorldHit&)> visit) {
  const LocalRay ray{collider.to_mesh(origin), collider.vector_to_mesh(displacement)};
  const auto report = [&](std::uint32_t triangle, const PlaneCrossing& crossing) HWY_ATTR {
    const bool leaves_solid = crossing.closing > 0 && collider.is_solid_to_all_queries();
    if (crossing.fraction > 1 || leaves_solid) return;
    visit({{crossing.fraction, origin + displacement * crossing.fraction, world_normal_of(collider, crossing)},
           {collider.id, triangle}});
  };
  if (collider.mesh) {
    for_each_crossing(collider.mesh->data(), ray, float_limit(1), report);
  } else {
    for_each_crossing(*collider.terrain, ray, float_limit(1), report);
  }
}

void leaves_along(const Bvh16& bvh, const Bounds& start, const Vec3& displacement, const double& exact_limit,
                  FunctionRef<void(std::uint32_t)> visit) {
  const SweptAabb swept(center_of(start), half_size_of(start), displacement);
  float limit = float_limit(exact_limit);
  traverse_along(BvhCastNodes{bvh.nodes, swept, bvh.nodes, 0}, bvh.root, limit, [&](std::uint32_t leaf) HWY_ATTR {
    visit(leaf);
    limit = float_limit(exact_limit);
  });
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
}  // namespace floats
}  // namespace surefoot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace surefoot {

HWY_EXPORT(crossings_of_collider);
HWY_EXPORT(is_inside_along);
HWY_EXPORT(leaves_along);
HWY_EXPORT(ray_at_collider);
HWY_EXPORT(ray_in_world);

static bool is_inside_mesh(const MeshData& mesh, const Vec3& point) {
  if (!contains(mesh.bounds, {point, point})) return false;
  // A ray exactly through an edge counts it twice. The angles are odd so that it is rare, and a second ray confirms.
  return HWY_DYNAMIC_DISPATCH(is_inside_along)(mesh, point, {0.137, 0.943, 0.303}) &&
         HWY_DYNAMIC_DISPATCH(is_inside_along)(mesh, point, {-0.829, 0.211, 0.518});
}

std::optional<WorldHit> cast_ray(const Collider& collider, const Vec3& origin, const Vec3& displacement, double limit) {
  return HWY_DYNAMIC_DISPATCH(ray_at_collider)(collider, origin, displacement, limit);
}

void for_each_ray_hit(const Collider& collider, const Vec3& origin, const Vec3& displacement,
                      FunctionRef<void(const WorldHit&)> visit) {
  if (collider.kind == Collider::Kind::box || collider.kind == Collider::Kind::rounded) {
    if (const auto hit = cast_ray(collider, origin, displacement)) visit(*hit);
    return;
  }
  if (collider.is_solid_to_all_queries() && contains(collider, origin)) {
    visit({hit_from_inside(origin, displacement), {collider.id}});
  }
  HWY_DYNAMIC_DISPATCH(crossings_of_collider)(collider, origin, displacement, visit);
}

void for_each_leaf_along(const Bvh16& bvh, const Bounds& start, const Vec3& displacement, const double& limit,
                         FunctionRef<void(std::uint32_t)> visit) {
  HWY_DYNAMIC_DISPATCH(leaves_along)(bvh, start, displacement, limit, visit);
}

bool contains(const Collider& collider, const Vec3& point) {
  switch (collider.kind) {
    case Collider::Kind::box:
      return collider.box().contains(point);
    case Collider::Kind::terrain:
      return false;
    case Collider::Kind::mesh:
      return collider.is_solid_mesh() && is_inside_mesh(collider.mesh->data(), collider.to_mesh(point));
    case Collider::Kind::rounded:
      break;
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
