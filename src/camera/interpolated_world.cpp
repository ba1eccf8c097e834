#include "camera/interpolated_world.hpp"

#include <array>
#include <utility>

#include "base/tolerances.hpp"
#include "collision/queries.hpp"

namespace surefoot {

Frame InterpolatedWorld::drawn_frame(const Collider& collider) const {
  const Frame& end = collider.frame;
  if (fraction_ == 1 || !world_.is_moving(collider)) return end;
  const RigidMotion& motion = world_.motions[collider.id.index];
  return {end.origin() + motion.displacement(end.origin(), 1, fraction_), motion.turning(1, fraction_) * end.axes()};
}

std::optional<Frame> InterpolatedWorld::frame_of(ObjectId id) const {
  return world_.holds(id) ? std::optional(drawn_frame(world_.colliders[id.index])) : std::nullopt;
}

// Ties go to the lower index, so that no result depends on the shape of the BVH.

std::optional<WorldHit> InterpolatedWorld::cast_ray(const Vec3& origin, const Vec3& displacement) const {
  std::optional<WorldHit> first;
  for_each_near({spanning(origin, origin + displacement), 0}, [&](const Collider& collider) {
    const auto hit = surefoot::cast_ray(collider, origin, displacement);
    if (!hit) return;
    if (!first || std::pair(hit->fraction, hit->object.index) < std::pair(first->fraction, first->object.index))
      first = hit;
  });
  return first;
}

std::optional<WorldSeparation> InterpolatedWorld::closest_point(const Vec3& point, double max_distance) const {
  std::optional<WorldSeparation> best;
  for_each_near({{point, point}, max_distance}, [&](const Collider& collider) {
    const auto found = separation(collider, {point, point, 0}, best ? best->distance : max_distance);
    if (found && (!best || found->distance < best->distance || found->object.index < best->object.index)) best = found;
  });
  return best;
}

bool InterpolatedWorld::is_in_solid(const Vec3& point) const {
  bool is_inside = false;
  for_each_near({{point, point}, 0},
                [&](const Collider& collider) { is_inside = is_inside || contains(collider, point); });
  return is_inside;
}

double sphere_cast_fraction(const Collider& collider, const Sphere& sphere, const Vec3& displacement) {
  const CapsuleQuery query({sphere.center, sphere.center, sphere.radius});
  const Sweep sweep = query.sweep(displacement);
  SweepHit hit;
  std::array<FacetBlock, 1> blocks;
  FacetBatch batch(blocks);
  const FacetStream stream(batch, [&](const FacetBatch& full) { find_first_hit(full, sweep, hit); });
  const double reach = sweep.body.radius * (1 + tolerance::camera_margin);
  for_each_facet_near(collider, query.frame, {swept_axis(sweep.body, sweep.displacement), reach}, stream);
  stream.flush();
  return hit.blocked() ? query.hit_of(hit).fraction : 1;
}

}  // namespace surefoot
