#include <algorithm>
#include <array>

#include "collision/gather.hpp"
#include "collision/queries.hpp"
#include "collision/queries/collider_view.hpp"
#include "collision/sorted_buffer.hpp"

namespace surefoot {
namespace {

Capsule as_capsule(const Sphere& sphere) { return {sphere.center, sphere.center, sphere.radius}; }

std::optional<WorldSeparation> deep_overlap_with_box(const Collider& collider, const Capsule& capsule) {
  if (collider.kind != Collider::Kind::box) return std::nullopt;
  const auto deep = deep_overlap(capsule, collider.box());
  if (!deep) return std::nullopt;
  return WorldSeparation{*deep, {collider.id, collider.box().triangle_at(deep->point, deep->normal)}};
}

/// Meshes and terrain are searched from near to far, so that a wide limit costs little more than a narrow one.
ContactPoint nearest_in(const Collider& collider, const CapsuleQuery& query, double limit) {
  ContactPoint best;
  const Bounds axis = swept_axis(query.body, {});
  const auto reach = [&] { return std::max(std::min(limit, best.gap) + query.body.radius, 0.0); };
  // The traversal's limit, in multiples of `unit`. It shrinks with each batch that finds a nearer facet.
  double unit = 1;
  double squared_reach = square(reach());
  std::array<FacetBlock, 1> blocks;
  FacetBatch batch(blocks);
  const FacetStream stream(batch, [&](const FacetBatch& full) {
    find_nearest(full, query.body, best);
    squared_reach = square(reach() / unit);
  });
  switch (collider.kind) {
    case Collider::Kind::mesh: {
      const ColliderView view(collider, query.frame);
      const MeshData& mesh = collider.mesh->data();
      unit = unit_of(length(product(mesh.bounds.high - mesh.bounds.low, collider.extent)));
      squared_reach = square(reach() / unit);
      const NearTest test(view.to_mesh(axis), collider.extent, unit);
      for_each_leaf_in_order(mesh.bvh(), test, squared_reach, [&](std::uint32_t leaf_id) {
        const MeshLeaf leaf = mesh.leaf(leaf_id);
        for (std::size_t i = 0; i < leaf.size(); ++i) stream(view.facet_of(leaf, i));
      });
      break;
    }
    case Collider::Kind::terrain:
      for_each_terrain_facet(collider, query.frame, {axis, reach()}, squared_reach, stream);
      break;
    case Collider::Kind::box:
    case Collider::Kind::rounded:
      for_each_facet_near(collider, query.frame, {axis, infinity}, stream);
  }
  stream.flush();
  return best;
}

/// For a capsule whose whole axis is inside a closed mesh. The depth is that of the axis, plus the radius.
std::optional<WorldSeparation> deep_overlap_with_mesh(const Collider& collider, const Capsule& capsule) {
  if (!contains(collider, capsule.a)) return std::nullopt;
  auto found = separation(collider, capsule, infinity);
  const double depth = found ? found->distance + capsule.radius : 0;
  if (depth <= capsule.radius * tolerance::parallel) return std::nullopt;
  found->distance = -depth - capsule.radius;
  found->normal = -found->normal;
  return found;
}

/// As `separation`, but it looks inside the collider too if `is_solid_mesh`.
std::optional<WorldSeparation> signed_separation(const Collider& collider, bool is_solid_mesh, const Capsule& capsule,
                                                 double limit) {
  const auto deep = is_solid_mesh ? deep_overlap_with_mesh(collider, capsule) : std::nullopt;
  if (!deep) return separation(collider, capsule, limit);
  return deep->distance <= limit ? deep : std::nullopt;
}

template <class QueryShape>
std::size_t list_overlaps(const WorldData& world, const Filter& filter, const QueryShape& shape,
                          const QueryRegion& region, std::span<WorldSeparation> found) {
  std::size_t count = 0;
  for_each_collider_near(world, filter, region, [&](const Collider& collider) {
    const auto deepest = deepest_overlap(collider, shape);
    if (deepest) insert_sorted(found, count++, *deepest, [](const Part& part) { return part.object.index; });
  });
  return count;
}

}  // namespace

std::optional<WorldSeparation> separation(const Collider& collider, const Capsule& capsule, double limit) {
  if (const auto deep = deep_overlap_with_box(collider, capsule)) return deep->distance <= limit ? deep : std::nullopt;
  const CapsuleQuery query(capsule);
  const ContactPoint contact = nearest_in(collider, query, limit);
  if (contact.gap > limit || contact.gap == infinity) return std::nullopt;
  return WorldSeparation{query.separation_of(contact), {collider.id, triangle_of(contact.id)}};
}

std::optional<WorldHit> cast_capsule(const WorldData& world, const Filter& filter, const Capsule& capsule,
                                     const Vec3& displacement, const Collider* only) {
  const CapsuleQuery query(capsule);
  const WorldSweep swept = sweep_world_with_inside_check(world, {filter}, query.frame, query.sweep(displacement), only);
  if (swept.may_start_inside) {
    // A capsule that is wholly inside a solid touches none of its faces.
    std::optional<WorldSeparation> inside;
    for_each_collider_near(world, filter, {{capsule.a, capsule.a}, 0}, [&](const Collider& collider) {
      if ((only != nullptr && only != &collider) || (inside && inside->object.index < collider.id.index)) return;
      const auto deep = collider.is_solid_to_all_queries() ? deep_overlap_with_mesh(collider, capsule)
                                                           : deep_overlap_with_box(collider, capsule);
      if (deep) inside = deep;
    });
    if (inside) return WorldHit{{0, inside->point, inside->normal}, *inside};
  }
  if (!swept.hit.blocked()) return std::nullopt;
  return WorldHit{query.hit_of(swept.hit), world.part_of(swept.hit.contact.id)};
}

std::optional<WorldHit> World::cast(const Capsule& capsule, const Vec3& displacement, const Filter& filter) const {
  if (!is_usable(capsule) || !is_usable(displacement)) return std::nullopt;
  return cast_capsule(data(), filter, capsule, displacement, nullptr);
}

std::optional<WorldHit> World::cast(const Sphere& sphere, const Vec3& displacement, const Filter& filter) const {
  return cast(as_capsule(sphere), displacement, filter);
}

std::optional<WorldSeparation> deepest_overlap(const Collider& collider, const Capsule& capsule) {
  const auto deepest = signed_separation(collider, collider.is_solid_mesh(), capsule, 0);
  return deepest && deepest->distance < 0 ? deepest : std::nullopt;
}

std::size_t World::overlap(const Capsule& capsule, std::span<WorldSeparation> found, const Filter& filter) const {
  if (!is_usable(capsule)) return 0;
  return list_overlaps(data(), filter, capsule, {spanning(capsule.a, capsule.b), capsule.radius}, found);
}

std::size_t World::overlap(const Box& box, std::span<WorldSeparation> found, const Filter& filter) const {
  if (!is_usable(box)) return 0;
  return list_overlaps(data(), filter, Obb::of(box), {bounds_of(box), 0}, found);
}

std::size_t World::overlap(const Sphere& sphere, std::span<WorldSeparation> found, const Filter& filter) const {
  return overlap(as_capsule(sphere), found, filter);
}

std::optional<WorldSeparation> World::closest_point(const Vec3& point, double max_distance,
                                                    const Filter& filter) const {
  if (!is_usable(point) || !(max_distance >= 0)) return std::nullopt;
  std::optional<WorldSeparation> best;
  double squared_reach = square(max_distance);
  for_each_leaf_in_order(
      data().broad_phase.bvh(), NearTest({point, point}, splat(1), 1), squared_reach, [&](std::uint32_t index) {
        const Collider& collider = data().colliders[index];
        if (!collider.passes(filter)) return;
        const auto found = signed_separation(collider, collider.is_solid_to_all_queries(), {point, point, 0},
                                             best ? best->distance : max_distance);
        if (!found || (best && found->distance == best->distance && best->object.index < index)) return;
        best = found;
        squared_reach = square(std::max(best->distance, 0.0));
      });
  return best;
}

}  // namespace surefoot
