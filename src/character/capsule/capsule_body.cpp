#include "character/capsule/capsule_body.hpp"

#include <algorithm>

#include "character/capsule/grounding.hpp"
#include "collision/capsule_query.hpp"

namespace surefoot {
namespace {

void load_support(const Frame& frame, const CharacterState& state, CapsuleSupport& support) {
  support.contact.point = frame.to_local(state.ground.point);
  support.contact.normal = frame.vector_to_local(state.ground.normal);
  support.contact.on_edge = state.ground.normal != state.ground.surface_normal;
  support.base = frame.to_local(state.memory.step_base);
  support.surface_normal = frame.vector_to_local(state.ground.surface_normal);
  support.perched = state.memory.perched;
}

double capsule_foot_drop(CapsuleMover& mover, const CapsuleSupport& support) {
  if (horizontal(support.contact.normal) == Vec3{} && !support.contact.on_edge && !support.wedged)
    return mover.position().y - support.contact.point.y;
  const auto below = ground_below(mover);
  if (!below) return 0;
  const bool is_stood_on = !support.perched && !is_sharp(support.contact);
  return is_stood_on || below->depth <= mover.tolerances.step_height + mover.tolerances.skin ? below->depth : 0;
}

/// A stair's edge belongs to the riser as much as to the tread, and a sweep may name either. This prefers the tread.
FacetId facet_underfoot(CapsuleMover& mover, const ContactPoint& contact) {
  if (!contact.on_edge || contact.face_normal.y >= mover.tolerances.slope_cosine) return contact.id;
  const FacetId tread = mover.tread_at(contact);
  return tread != no_facet ? tread : contact.id;
}

/// Moves a support with the platform that it is on.
void carry_support(CapsuleSupport& support, const RigidMotion& motion, const Frame& frame) {
  for (Vec3* point : {&support.contact.point, &support.base}) {
    *point += frame.vector_to_local(motion.displacement(frame.to_world(*point), 0, 1));
  }
  const Matrix turning = motion.turning(0, 1);
  for (Vec3* normal : {&support.contact.normal, &support.surface_normal}) {
    *normal = frame.vector_to_local(turning * frame.vector_to_world(*normal));
  }
}

/// Gathers the triangles that the rest of the tick is likely to need, if platforms carry the body by `carried`.
void gather_for_travel(CapsuleTick& tick, const Vec3& carried) {
  CapsuleMover& mover = tick.mover;
  const CapsuleMotion& motion = tick.motion;
  const double radius = mover.tolerances.radius;
  Vec3 travel = motion.travel + Vec3{0, motion.velocity.y * mover.dt, 0};
  if (motion.support) travel.y = rise_in_plane(motion.travel, motion.support->surface_normal);
  if (length_squared(travel) > square(radius)) travel = normalized(travel) * radius;
  // A move that slides along a wall ends on the circle that has the whole move as its diameter.
  const Vec3 half = horizontal(travel) / 2;
  const Bounds slid = around(mover.capsule().base + half, Vec3{1, 0, 1} * length(half));
  Bounds axis = grown(merged(swept_axis(mover.capsule(), travel), slid), splat(mover.tolerances.touch_gap));
  // Little is ever overhead, so room to rise costs next to nothing.
  axis.high.y += radius;
  if (motion.support) axis.low.y -= std::max(short_ground_sweep * radius, tick.state.ground.foot_drop);
  if (carried == Vec3{} || length_squared(carried) > square(radius)) return mover.geometry.reserve(axis);
  // The body may be carried a little more or less than expected, and a wall may deflect it any way.
  const Vec3 spare = splat(mover.tolerances.skin);
  axis = {axis.low + lesser(carried - spare, {}), axis.high + greater(carried + spare, {})};
  mover.geometry.reserve(axis, length(carried));
}

}  // namespace

void load_motion(CapsuleTick& tick) {
  CapsuleMover& mover = tick.mover;
  CapsuleMotion& motion = tick.motion;
  const CharacterState& state = tick.state;
  const Frame& frame = mover.frame;
  motion.slide_normal = frame.vector_to_local(state.memory.slide_normal);
  if (!state.grounded) return;
  CapsuleSupport& support = motion.support.emplace();
  load_support(frame, state, support);
  if (!is_underfoot(mover.tolerances, support) ||
      mover.tolerances.lifts_off(motion.velocity * mover.dt, support.surface_normal)) {
    motion.support.reset();
    return;
  }
  motion.velocity = measured_along(motion.velocity, support.surface_normal);
  motion.followed_normal = frame.vector_to_local(state.memory.followed_normal);
  motion.wall_normal = frame.vector_to_local(state.memory.wall_normal);
  motion.wall_point = motion.wall_normal * -state.memory.wall_distance;
  if (!support.perched) mover.likely_axis = normalized(support.contact.normal);
}

void store_motion(CapsuleTick& tick) {
  CapsuleMover& mover = tick.mover;
  const CapsuleMotion& motion = tick.motion;
  CharacterState& state = tick.state;
  const Frame& frame = mover.frame;
  state.memory.slide_normal = frame.vector_to_world(motion.slide_normal);
  state.memory.jump_speed = motion.support ? 0 : motion.jump_speed;
  state.memory.followed_normal = motion.support ? frame.vector_to_world(motion.followed_normal) : Vec3{};
  state.memory.wall_normal = motion.support ? frame.vector_to_world(motion.wall_normal) : Vec3{};
  state.memory.wall_distance = motion.support ? dot(mover.position() - motion.wall_point, motion.wall_normal) : 0;
  if (!motion.support) {
    state.velocity = Vec3{} + frame.vector_to_world(motion.velocity);  // The sum turns -0 into 0.
    return;
  }
  const CapsuleSupport& support = *motion.support;
  state.velocity = Vec3{} + frame.vector_to_world(along_surface(motion.velocity, support.surface_normal));
  state.ground = {mover.world.part_of(facet_underfoot(mover, support.contact)), frame.to_world(support.contact.point),
                  frame.vector_to_world(support.contact.normal), frame.vector_to_world(support.surface_normal),
                  capsule_foot_drop(mover, support)};
  state.memory.step_base = frame.to_world(support.base);
  state.memory.perched = support.perched;
}

bool place_body(CapsuleTick& tick) {
  CapsuleMover& mover = tick.mover;
  // Feet that are put on a one-way solid, or a little into it, count as above it.
  mover.geometry.set_one_way_reference(mover.capsule_at({0, mover.tolerances.radius / 2, 0}));
  if (!depenetrate(mover, tick.motion)) return false;
  tick.motion.support = snap_to_ground(mover);
  return true;
}

bool before_platforms(CapsuleTick& tick) {
  const CapsuleMover& mover = tick.mover;
  const PlatformMotion& platform = tick.platform;
  Vec3 carried = platform.drift;
  if (platform.carrier != nullptr) {
    carried = mover.frame.vector_to_local(platform.carrier->displacement(mover.to_world(mover.capsule().base), 0, 1));
  }
  gather_for_travel(tick, carried);
  return platform.carrier != nullptr || platform.drift != Vec3{} || mover.geometry.has_moving_solids();
}

void after_platforms(CapsuleTick& tick, const Vec3& old_position, const Vec3& old_drift) {
  CapsuleMover& mover = tick.mover;
  CapsuleMotion& motion = tick.motion;
  const PlatformMotion& platform = tick.platform;
  mover.geometry.set_one_way_reference(mover.capsule());
  take_over_blocked_drift(tick, old_drift);
  if (mover.position() != old_position || platform.carrier != nullptr) motion.wall_normal = {};
  if (motion.support && platform.carrier != nullptr) {
    carry_support(*motion.support, *platform.carrier, mover.frame);
    if (!is_underfoot(mover.tolerances, *motion.support)) motion.support = snap_to_ground(mover);
  }
  land_on_lift(tick);
  gather_for_travel(tick, {});
}

}  // namespace surefoot
