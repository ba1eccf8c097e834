#pragma once

#include <optional>

#include "base/function_ref.hpp"
#include "collision/character_filter.hpp"
#include "collision/kernels.hpp"
#include "collision/world_data.hpp"

// The queries behind `World`'s own, for the controller and the camera to call on a view or on one collider.

namespace surefoot {

struct WorldSweep {
  SweepHit hit;
  /// False if the body's axis is sure to start outside every box and every `solid` mesh.
  bool may_start_inside = false;
};

/// A capsule cast of any length, given in `frame`. It visits facets from near to far, and stops behind the first hit.
/// With `only`, it meets no other collider.
[[nodiscard]] WorldSweep sweep_world_with_inside_check(const WorldData& world, const CharacterFilter& filter,
                                                       const Frame& frame, const Sweep& sweep,
                                                       const Collider* only = nullptr);
[[nodiscard]] inline SweepHit sweep_world(const WorldData& world, const CharacterFilter& filter, const Frame& frame,
                                          const Sweep& sweep) {
  return sweep_world_with_inside_check(world, filter, frame, sweep).hit;
}

/// Finds only hits up to the fraction `limit`.
[[nodiscard]] std::optional<WorldHit> cast_ray(const Collider& collider, const Vec3& origin, const Vec3& displacement,
                                               double limit = 1);

/// Every hit that `World::cast_ray_all` would list for one collider, in no set order. One on an edge may come twice.
void for_each_ray_hit(const Collider& collider, const Vec3& origin, const Vec3& displacement,
                      FunctionRef<void(const WorldHit&)> visit);

/// Visits the leaves whose bounds a moving AABB may touch by the fraction `limit`, roughly from near to far. `visit`
/// may lower it.
void for_each_leaf_along(const Bvh16& bvh, const Bounds& start, const Vec3& displacement, const double& limit,
                         FunctionRef<void(std::uint32_t)> visit);

template <class Visit>
void for_each_collider_along(const WorldData& world, const Filter& filter, const Bounds& start,
                             const Vec3& displacement, const double& limit, const Visit& visit) {
  for_each_leaf_along(world.broad_phase.bvh(), start, displacement, limit, [&](std::uint32_t index) {
    if (world.colliders[index].passes(filter)) visit(world.colliders[index]);
  });
}

/// As `World::cast`. With `only`, it meets no other collider.
[[nodiscard]] std::optional<WorldHit> cast_capsule(const WorldData& world, const Filter& filter, const Capsule& capsule,
                                                   const Vec3& displacement, const Collider* only);

[[nodiscard]] bool is_usable(const Box& box);
[[nodiscard]] std::optional<WorldHit> cast_box(const Collider& collider, const Obb& box, const Vec3& displacement);

/// As `World::overlap`, for one collider.
[[nodiscard]] std::optional<WorldSeparation> deepest_overlap(const Collider& collider, const Capsule& capsule);
[[nodiscard]] std::optional<WorldSeparation> deepest_overlap(const Collider& collider, const Obb& box);

[[nodiscard]] bool contains(const Collider& collider, const Vec3& point);

/// Finds only surfaces whose distance is at most `limit`.
[[nodiscard]] std::optional<WorldSeparation> separation(const Collider& collider, const Capsule& capsule, double limit);

}  // namespace surefoot
