#include "character/state.hpp"

#include <algorithm>

#include "base/tolerances.hpp"

namespace surefoot {
namespace {

void read_support(const Frame& frame, const CharacterState& state, Support& support) {
  support.touch.point = frame.to_local(state.ground.point);
  support.touch.normal = frame.vector_to_local(state.ground.normal);
  support.touch.on_edge = state.ground.normal != state.ground.surface_normal;
  support.base = frame.to_local(state.memory.step_base);
  support.surface_normal = frame.vector_to_local(state.ground.surface_normal);
  support.perched = state.memory.perched;
}

double foot_drop(Body& body, const Support& support) {
  if (horizontal(support.touch.normal) == Vec3{} && !support.touch.on_edge && !support.wedged)
    return body.position().y - support.touch.point.y;
  const auto below = ground_below(body);
  if (!below) return 0;
  const bool is_stood_on = !support.perched && !is_sharp(support.touch);
  return is_stood_on || below->depth <= body.limits.step_height + body.limits.skin ? below->depth : 0;
}

/// A stair's edge belongs to the riser as much as to the tread, and a sweep may name either.
FacetId facet_underfoot(Body& body, const ContactPoint& touch) {
  if (!touch.on_edge || touch.face_normal.y >= body.limits.slope_cosine) return touch.id;
  const FacetId tread = body.tread_at(touch);
  return tread != no_facet ? tread : touch.id;
}

}  // namespace

bool lifts_off(const Limits& limits, const Vec3& travel, const Support& support) {
  const double away = std::min(travel.y, dot(travel, support.surface_normal));
  return away > limits.least_move && away > tolerance::lift_off * length(travel);
}

Motion read_motion(const Body& body, const CharacterState& state, const Vec3& own_velocity) {
  const Frame& frame = body.surroundings.frame;
  Motion motion;
  motion.velocity = frame.vector_to_local(own_velocity);
  motion.slide_normal = frame.vector_to_local(state.memory.slide_normal);
  if (!state.grounded) return motion;
  Support& support = motion.support.emplace();
  read_support(frame, state, support);
  if (!is_underfoot(body.limits, support) || lifts_off(body.limits, motion.velocity * body.dt, support)) {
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

void write_state(Body& body, const Motion& motion, CharacterState& state) {
  const Frame& frame = body.surroundings.frame;
  state.position = frame.to_world(body.position());
  state.height = body.height();
  state.grounded = motion.support.has_value();
  state.memory.slide_normal = frame.vector_to_world(motion.slide_normal);
  state.memory.jump_speed = motion.support ? 0 : motion.jump_speed;
  state.memory.followed_normal = motion.support ? frame.vector_to_world(motion.followed_normal) : Vec3{};
  state.memory.wall_normal = motion.support ? frame.vector_to_world(motion.wall_normal) : Vec3{};
  state.memory.wall_distance = motion.support ? dot(body.position() - motion.wall_point, motion.wall_normal) : 0;
  if (!motion.support) {
    state.velocity = Vec3{} + frame.vector_to_world(motion.velocity);  // The sum turns -0 into 0.
    state.ground = {};
    state.memory.step_base = {};
    state.memory.perched = false;
    return;
  }
  const Support& support = *motion.support;
  state.velocity = Vec3{} + frame.vector_to_world(along_surface(motion.velocity, support.surface_normal));
  state.ground = {body.surroundings.world.part_of(facet_underfoot(body, support.touch)),
                  frame.to_world(support.touch.point), frame.vector_to_world(support.touch.normal),
                  frame.vector_to_world(support.surface_normal), foot_drop(body, support)};
  state.memory.step_base = frame.to_world(support.base);
  state.memory.perched = support.perched;
}

}  // namespace surefoot
