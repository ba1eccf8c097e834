#pragma once

#include <optional>

#include "collision/character_filter.hpp"
#include "collision/kernels.hpp"
#include "collision/world_data.hpp"

// The queries behind `World`'s own, for the controller and the camera to call on a view or on one collider.

namespace surefoot {

struct WorldSweep {
  SweepHit hit;
  /// False if the body's axis is sure to start outside every box.
  bool may_start_in_box = false;
};

/// A capsule cast of any length, given in `frame`. It visits facets from near to far, and stops behind the first hit.
[[nodiscard]] WorldSweep sweep_world_with_inside_check(const WorldData& world, const CharacterFilter& filter,
                                                       const Frame& frame, const Sweep& sweep);
[[nodiscard]] inline SweepHit sweep_world(const WorldData& world, const CharacterFilter& filter, const Frame& frame,
                                          const Sweep& sweep) {
  return sweep_world_with_inside_check(world, filter, frame, sweep).hit;
}

/// Finds only hits up to the fraction `limit`.
[[nodiscard]] std::optional<WorldHit> cast_ray(const Collider& collider, const Vec3& origin, const Vec3& displacement,
                                               double limit = 1);

[[nodiscard]] bool contains(const Collider& collider, const Vec3& point);

/// Finds only surfaces whose distance is at most `limit`.
[[nodiscard]] std::optional<WorldSeparation> separation(const Collider& collider, const Capsule& capsule, double limit);

}  // namespace surefoot
