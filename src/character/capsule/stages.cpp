#include "character/capsule/stages.hpp"

#include <algorithm>

#include "base/tolerances.hpp"

namespace surefoot {
namespace {

void read_support(const Frame& frame, const CharacterState& state, CapsuleSupport& support) {
  support.contact.point = frame.to_local(state.ground.point);
  support.contact.normal = frame.vector_to_local(state.ground.normal);
  support.contact.on_edge = state.ground.normal != state.ground.surface_normal;
  support.base = frame.to_local(state.memory.step_base);
  support.surface_normal = frame.vector_to_local(state.ground.surface_normal);
  support.perched = state.memory.perched;
}

double foot_drop(CapsuleMover& mover, const CapsuleSupport& support) {
  if (horizontal(support.contact.normal) == Vec3{} && !support.contact.on_edge && !support.wedged)
    return mover.position().y - support.contact.point.y;
  const auto below = ground_below(mover);
  if (!below) return 0;
  const bool is_stood_on = !support.perched && !is_sharp(support.contact);
  return is_stood_on || below->depth <= mover.tolerances.step_height + mover.tolerances.skin ? below->depth : 0;
}

/// A stair's edge belongs to the riser as much as to the tread, and a sweep may name either.
FacetId facet_underfoot(CapsuleMover& mover, const ContactPoint& contact) {
  if (!contact.on_edge || contact.face_normal.y >= mover.tolerances.slope_cosine) return contact.id;
  const FacetId tread = mover.tread_at(contact);
  return tread != no_facet ? tread : contact.id;
}

}  // namespace

bool lifts_off(const CapsuleTolerances& tolerances, const Vec3& travel, const CapsuleSupport& support) {
  const double away = std::min(travel.y, dot(travel, support.surface_normal));
  return away > tolerances.least_move && away > tolerance::lift_off * length(travel);
}

CapsuleMotion read_motion(const CapsuleMover& mover, const CharacterState& state, const Vec3& own_velocity) {
  const Frame& frame = mover.geometry.frame;
  CapsuleMotion motion;
  motion.velocity = frame.vector_to_local(own_velocity);
  motion.slide_normal = frame.vector_to_local(state.memory.slide_normal);
  if (!state.grounded) return motion;
  CapsuleSupport& support = motion.support.emplace();
  read_support(frame, state, support);
  if (!is_underfoot(mover.tolerances, support) || lifts_off(mover.tolerances, motion.velocity * mover.dt, support)) {
    motion.support.reset();
    return motion;
  }
  const Vec3 along = motion.velocity - support.surface_normal * dot(motion.velocity, support.surface_normal);
  motion.velocity = along.y == 0 ? along : normalized(horizontal(along)) * length(along);
  motion.followed_normal = frame.vector_to_local(state.memory.followed_normal);
  motion.wall_normal = frame.vector_to_local(state.memory.wall_normal);
  motion.wall_point = motion.wall_normal * -state.memory.wall_distance;
  return motion;
}

void write_state(CapsuleMover& mover, const CapsuleMotion& motion, CharacterState& state) {
  const Frame& frame = mover.geometry.frame;
  state.position = frame.to_world(mover.position());
  state.height = mover.height();
  state.grounded = motion.support.has_value();
  state.memory.slide_normal = frame.vector_to_world(motion.slide_normal);
  state.memory.jump_speed = motion.support ? 0 : motion.jump_speed;
  state.memory.followed_normal = motion.support ? frame.vector_to_world(motion.followed_normal) : Vec3{};
  state.memory.wall_normal = motion.support ? frame.vector_to_world(motion.wall_normal) : Vec3{};
  state.memory.wall_distance = motion.support ? dot(mover.position() - motion.wall_point, motion.wall_normal) : 0;
  if (!motion.support) {
    state.velocity = Vec3{} + frame.vector_to_world(motion.velocity);  // The sum turns -0 into 0.
    state.ground = {};
    state.memory.step_base = {};
    state.memory.perched = false;
    return;
  }
  const CapsuleSupport& support = *motion.support;
  state.velocity = Vec3{} + frame.vector_to_world(along_surface(motion.velocity, support.surface_normal));
  state.ground = {mover.geometry.world.part_of(facet_underfoot(mover, support.contact)),
                  frame.to_world(support.contact.point), frame.vector_to_world(support.contact.normal),
                  frame.vector_to_world(support.surface_normal), foot_drop(mover, support)};
  state.memory.step_base = frame.to_world(support.base);
  state.memory.perched = support.perched;
}

}  // namespace surefoot
