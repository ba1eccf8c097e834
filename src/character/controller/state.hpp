#pragma once

#include <utility>

#include "character/controller/character_body.hpp"

// Between a game's state, in world space, and a tick's motion, in the body's frame and relative to its ground.

namespace surefoot {

/// The velocity of `ground` at the body's position, at a fraction of the tick. In world axes, per second.
template <CharacterBody Mover>
Vec3 velocity_of_ground(const Mover& mover, ObjectId ground, double fraction) {
  const RigidMotion* motion = mover.world.motion_of(ground);
  return motion != nullptr ? mover.ground_velocity(*motion, fraction) : Vec3{};
}

/// The part of a belt's velocity that lies along the ground. All are in world axes.
inline Vec3 belt_velocity(const Surface* surface, const Vec3& normal) {
  return surface != nullptr ? surface->velocity - normal * dot(surface->velocity, normal) : Vec3{};
}

template <CharacterBody Mover>
void load_state(CharacterTick<Mover>& tick) {
  const CharacterState& state = tick.state;
  const Mover& mover = tick.mover;
  tick.carrier = state.ground.object;
  tick.belt = belt_velocity(mover.world.surface_of(tick.carrier), state.ground.surface_normal);
  if (!state.memory.just_placed) {
    tick.own_velocity = state.velocity - state.ground_velocity;
  } else if (state.velocity != Vec3{}) {
    // `place` could not know how the ground would move. A body that was given no velocity is at rest on it.
    tick.own_velocity = state.velocity - velocity_of_ground(mover, tick.carrier, 0) - tick.belt;
  }
  tick.motion.velocity = mover.velocity_to_local(tick.own_velocity);

  PlatformMotion& platform = tick.platform;
  platform.carrier = mover.world.motion_of(state.ground.object);
  platform.up_is_turning = state.up != state.memory.last_up;
  platform.was_crushed = state.crushed;
  // A crush can leave the body inside a closed mesh, even while it stands on that mesh.
  if (!state.crushed) platform.outside_of = state.ground.object;
  if (!state.grounded) platform.drift = mover.velocity_to_local(state.ground_velocity * mover.tick_length());
  load_motion(tick);
}

/// Makes the motion relative to the ground that the tick ends on, keeping the body's velocity in the world.
template <CharacterBody Mover>
void change_carrier(CharacterTick<Mover>& tick) {
  const Mover& mover = tick.mover;
  CharacterState& state = tick.state;
  auto& motion = tick.motion;
  if (mover.world.moved.empty() && !mover.world.has_surfaces() && state.ground_velocity == Vec3{}) return;
  const Vec3 before = tick.platform.drift / mover.tick_length() +
                      mover.velocity_to_local(velocity_of_ground(mover, tick.carrier, 1) + tick.belt);
  Vec3 after = before;
  if (motion.support) {
    const ObjectId ground = mover.object_at(motion.support->contact.id);
    const Vec3 normal = mover.frame.vector_to_world(walked_normal(*motion.support));
    after = mover.velocity_to_local(velocity_of_ground(mover, ground, 1) +
                                    belt_velocity(mover.world.surface_of(ground), normal));
    motion.velocity += horizontal(before - after);
  } else if (mover.has_probes ? !state.stuck : tick.scratch.output.has_static_contact(mover.world)) {
    // Only the body's own move lands or hits ceilings, so it takes over the vertical part of the drift.
    motion.velocity.y += std::exchange(after.y, 0);
  }
  state.ground_velocity = state.stuck ? Vec3{} : mover.velocity_to_world(after);
}

template <CharacterBody Mover>
void store_state(CharacterTick<Mover>& tick) {
  CharacterState& state = tick.state;
  state.position = tick.mover.to_world(tick.mover.position());
  state.height = tick.mover.height();
  state.grounded = tick.motion.support.has_value();
  if (!state.grounded) {
    state.ground = {};
    state.memory.step_base = {};
    state.memory.perched = false;
  }
  store_motion(tick);
  state.velocity += state.ground_velocity;
  state.memory.last_velocity = state.velocity;
  state.memory.last_up = state.up;
  state.memory.just_placed = false;
  state.memory.anchor = tick.anchor;
  state.pushed_by = tick.platform.pusher;
}

/// `place`, for arguments that have been checked. It leaves the scratch's last result as it was.
template <CharacterBody Mover>
CharacterState place_character(const WorldData& world, const CharacterSettings& settings, const Vec3& position,
                               const Vec3& up, const Vec3& forward, ScratchData& scratch) {
  CharacterState state{.position = position,
                       .up = up,
                       .forward = forward,
                       .spawn = position,
                       .spawn_forward = forward,
                       .height = settings.height,
                       .kill_axis = up};
  CharacterTick<Mover> tick(world, settings, state, 1, scratch);
  MoverCheckpoint start = tick.mover.checkpoint();
  state.stuck = !place_body(tick);
  store_state(tick);
  state.memory.just_placed = true;
  start.notes = scratch.trace.count();
  tick.mover.rewind(start);
  return state;
}

}  // namespace surefoot
