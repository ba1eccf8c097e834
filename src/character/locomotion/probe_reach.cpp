#include "character/locomotion/probe_reach.hpp"

#include <algorithm>

#include "character/locomotion/probe_rays.hpp"
#include "collision/queries.hpp"

namespace surefoot {
namespace {

ConvexPiece in_frame(const Frame& frame, const Primitive& shape) {
  if (const auto* box = std::get_if<Box>(&shape)) return Obb{frame.to_local(Obb::of(*box).frame), box->size * 0.5};
  const auto* sphere = std::get_if<Sphere>(&shape);
  const Capsule round =
      sphere != nullptr ? Capsule{sphere->center, sphere->center, sphere->radius} : *std::get_if<Capsule>(&shape);
  return Capsule{frame.to_local(round.a), frame.to_local(round.b), round.radius};
}

template <class MakeTarget>
std::optional<double> distance_to(const ProbeReach& reach, const Bounds& bounds, const MakeTarget& make_target) {
  const CharacterState& state = reach.state;
  BoxMover mover(reach.world.data(), reach.settings, state, reach.dt, reach.scratch.data());
  const CharacterSettings& settings = reach.settings;
  const double top_speed = std::max({settings.run_speed, settings.walk_speed, settings.crouch_speed});
  const ProbeRays rays(mover, top_speed / mover.rate, reach.further, Purpose::use);
  if (!rays.is_near(mover.frame.to_local(bounds))) return std::nullopt;
  const auto probe_hit = rays.cast_at(make_target(mover, rays));
  return probe_hit ? std::optional(probe_hit->distance) : std::nullopt;
}

}  // namespace

std::optional<double> ProbeReach::to_solid(ObjectId id) const {
  if (!world.data().holds(id)) return std::nullopt;
  const Collider& solid = world.data().colliders[id.index];
  if (is_box_object(solid) && !solid.probed) return std::nullopt;
  return distance_to(*this, solid.bounds(),
                     [&](const BoxMover& /*mover*/, const ProbeRays& rays) { return rays.target_of(solid); });
}

std::optional<double> ProbeReach::to_sensor(const Primitive& shape, const Vec3& position, double center_height,
                                            std::uint64_t user_data) const {
  return distance_to(*this, surefoot::bounds_of(shape), [&](const BoxMover& mover, const ProbeRays& /*rays*/) {
    const Frame& frame = mover.frame;
    return ProbeTarget{in_frame(frame, shape), nullptr, user_data,
                       mover.tolerances.snap(frame.to_local(position).y + center_height)};
  });
}

bool is_level_between(const World& world, const Filter& filter, const Vec3& from, const Vec3& to) {
  bool found = false;
  for_each_collider_near(world.data(), filter, {spanning(from, to), 0}, [&](const Collider& collider) {
    found =
        found || (from != to && !is_box_object(collider) && !collider.one_way && cast_ray(collider, from, to - from));
  });
  return found;
}

}  // namespace surefoot
