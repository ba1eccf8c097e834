#pragma once

#include <optional>

#include "collision/gather.hpp"

namespace surefoot {

/// The solids that pass a filter, at their render poses: a moving one is interpolated within the tick.
class InterpolatedWorld {
 public:
  InterpolatedWorld(const World& world, const Filter& filter, double fraction)
      : world_(world.data()), filter_(filter), fraction_(fraction) {}

  template <class Visit>
  void for_each_near(const QueryRegion& region, const Visit& visit) const {
    for_each_collider_near(world_, filter_, region, [&](const Collider& collider) {
      if (fraction_ == 1 || !world_.is_moving(collider)) return visit(collider);
      Collider drawn = collider;
      drawn.frame = drawn_frame(collider);
      visit(drawn);
    });
  }

  /// Nothing for a stale id.
  [[nodiscard]] std::optional<Frame> frame_of(ObjectId id) const;

  /// These are like the world's own queries.
  [[nodiscard]] std::optional<WorldHit> cast_ray(const Vec3& origin, const Vec3& displacement) const;
  [[nodiscard]] std::optional<WorldSeparation> closest_point(const Vec3& point, double max_distance) const;
  [[nodiscard]] bool is_in_solid(const Vec3& point) const;

 private:
  [[nodiscard]] Frame drawn_frame(const Collider& collider) const;

  const WorldData& world_;
  Filter filter_;
  double fraction_;
};

/// The time of impact of a sphere with a collider, or 1 if there is none.
[[nodiscard]] double sphere_cast_fraction(const Collider& collider, const Sphere& sphere, const Vec3& displacement);

}  // namespace surefoot
