#pragma once

#include <optional>

#include "geometry/kernels.hpp"
#include "world/world_data.hpp"

// The queries that the world's own functions and the movers share.

namespace surefoot {

/// What a character meets. It is a filter, with the rules for moving and one-way solids.
struct Selection {
  Filter filter;
  bool still_only = false;
  /// The body whose place decides which facets of one-way solids block. Without it they all do.
  std::optional<Upright> rider;
  double slope_cosine = 0;

  [[nodiscard]] bool passes(const Collider& collider) const {
    return collider.passes(filter) && !(still_only && collider.moving);
  }

  /// For a facet in the rider's frame.
  [[nodiscard]] bool admits(const Collider& collider, const Facet& facet) const {
    return !collider.one_way || !rider || is_under_rider(facet);
  }

 private:
  [[nodiscard]] bool is_under_rider(const Facet& facet) const;
};

/// A sweep of any length, given in `frame`. It visits facets from near to far and stops looking behind the first hit.
[[nodiscard]] SweepHit sweep_world(const WorldData& world, const Selection& selection, const Frame& frame,
                                   const Sweep& sweep);

/// Finds only hits up to the fraction `limit`.
[[nodiscard]] std::optional<WorldHit> cast_ray(const Collider& collider, const Vec3& origin, const Vec3& displacement,
                                               double limit = 1);

[[nodiscard]] bool contains(const Collider& collider, const Vec3& point);

/// Finds only surfaces whose distance is at most `limit`.
[[nodiscard]] std::optional<WorldSeparation> separation(const Collider& collider, const Capsule& capsule, double limit);

}  // namespace surefoot
