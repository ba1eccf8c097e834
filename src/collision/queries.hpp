#pragma once

#include <optional>

#include "collision/character_filter.hpp"
#include "collision/kernels.hpp"
#include "collision/world_data.hpp"

// The queries that the world's own functions and the movers share.

namespace surefoot {

/// A sweep of any length, given in `frame`. It visits facets from near to far and stops looking behind the first hit.
[[nodiscard]] SweepHit sweep_world(const WorldData& world, const CharacterFilter& filter, const Frame& frame,
                                   const Sweep& sweep);

struct WorldSweep {
  SweepHit hit;
  /// False if the body's axis is sure to start outside every box.
  bool may_start_in_box = false;
};

[[nodiscard]] WorldSweep sweep_world_with_inside_check(const WorldData& world, const CharacterFilter& filter,
                                                       const Frame& frame, const Sweep& sweep);

/// Finds only hits up to the fraction `limit`.
[[nodiscard]] std::optional<WorldHit> cast_ray(const Collider& collider, const Vec3& origin, const Vec3& displacement,
                                               double limit = 1);

[[nodiscard]] bool contains(const Collider& collider, const Vec3& point);

/// Finds only surfaces whose distance is at most `limit`.
[[nodiscard]] std::optional<WorldSeparation> separation(const Collider& collider, const Capsule& capsule, double limit);

}  // namespace surefoot
