#include "character/locomotion/driving.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/tolerances.hpp"
#include "character/capsule/grounding.hpp"
#include "character/locomotion/probe_walking.hpp"
#include "character/locomotion/walking.hpp"

namespace surefoot {
namespace {

/// In heights a second. A faster rise is a jump, and leaves the ground at once however short the tick is.
constexpr double fastest_bob = 0.5;

/// On the ground a body's moves are horizontal. One that points up a slope keeps its whole length, and the ground
/// absorbs the part of one that points into it.
Vec3 laid_on_ground(const Vec3& move) {
  return move.y > 0 ? normalized(horizontal(move)) * length(move) : horizontal(move);
}

}  // namespace

bool is_usable(const DriveRequest& request) {
  return is_usable(request.velocity) && is_usable(request.forward) && request.gravity >= 0 &&
         request.gravity <= tolerance::largest_coordinate && std::isfinite(request.height.value_or(0)) &&
         request.relative_to <= RelativeTo::world && request.snap <= GroundSnap::never;
}

bool is_usable(const TimedMove& move) {
  return is_usable(move.velocity) && move.time >= 0 && move.time <= tolerance::largest_coordinate;
}

double DriveLocomotion::wanted_height(const CharacterSettings& settings, double present) const {
  return std::clamp(request_.height.value_or(present), settings.crouch_height, settings.height);
}

template <class Mover>
void DriveLocomotion::choose_ground(CharacterTick<Mover>& tick, const Vec3& ground_travel) {
  auto& motion = tick.motion;
  const double withheld = std::exchange(tick.state.memory.withheld_rise, 0);
  if (request_.snap == GroundSnap::never) motion.support.reset();
  if (!motion.support) return;
  const Vec3 relative = motion.travel - ground_travel;
  const double rise = std::min(relative.y, dot(relative, walked_normal(*motion.support)));
  if (request_.snap == GroundSnap::automatic) {
    const double total = withheld + rise;
    if (total > tolerance::bob * tick.settings.radius || rise > fastest_bob * tick.settings.height * tick.dt) {
      motion.support.reset();
      motion.travel.y += withheld;
      return;
    }
    tick.state.memory.withheld_rise = total > tick.mover.tolerances.least_move ? total : 0;
  }
  motion.travel.y -= std::max(rise, 0.0) + ground_travel.y;
}

template <class Mover>
void DriveLocomotion::begin_tick(CharacterTick<Mover>& tick) {
  Mover& mover = tick.mover;
  CharacterState::Memory& memory = tick.state.memory;
  memory.momentum = {};
  memory.jump_speed = memory.take_off_speed = memory.pending_jump = memory.excess_speed = 0;
  // It grows later, once the platforms have moved.
  if (const double height = wanted_height(tick.settings, mover.height()); height < mover.height()) mover.resize(height);

  Vec3 ground_travel;
  if (request_.anchor || request_.relative_to == RelativeTo::world) {
    if (!request_.anchor) ground_travel = mover.frame.vector_to_local(tick.state.ground_velocity * tick.dt);
    tick.carrier = tick.anchor = request_.anchor;
    tick.belt = tick.platform.drift = {};
    tick.platform.carrier = mover.world.motion_of(request_.anchor);
  }
  tick.motion.travel = mover.frame.vector_to_local(move_.travel);
  choose_ground(tick, ground_travel);
  // The platform pass needs it to tell whether a lift has caught up with the body.
  tick.motion.velocity = mover.frame.vector_to_local(move_.travel) / mover.tick_length();
}

template <class Mover>
void DriveLocomotion::request_move(CharacterTick<Mover>& tick) const {
  auto& motion = tick.motion;
  tick.mover.resize(wanted_height(tick.settings, tick.mover.height()));
  if constexpr (!Mover::is_round) {
    if (tick.mover.has_probes) return request_move_with_probes(tick);
  }
  if (motion.support) {
    motion.travel = laid_on_ground(motion.travel);
    motion.velocity = motion.travel / tick.dt;
  }
  if (!move_.end_velocity) return;
  const Vec3 end = tick.mover.velocity_to_local(*move_.end_velocity);
  motion.velocity = motion.support ? horizontal(end) : end;
}

void DriveLocomotion::request_move_with_probes(BoxTick& tick) const {
  BoxMotion& motion = tick.motion;
  const double gravity = motion.support ? 0 : request_.gravity * square(tick.dt);
  tick.mover.set_gravity(gravity);
  motion.velocity = motion.travel;
  request_probed_travel(tick, -gravity / 2);
  if (move_.end_velocity) motion.velocity = tick.mover.velocity_to_local(*move_.end_velocity);
  motion.velocity.y = motion.support ? 0 : motion.velocity.y - gravity;
}

template <class Mover>
void DriveLocomotion::begin_fall(CharacterTick<Mover>& tick) const {
  if (request_.gravity > 0 && !tick.mover.has_probes) apply_gravity(tick, request_.gravity);
}

void DriveLocomotion::hide_repeated_events(const CharacterState& state, StepOutput& output) const {
  // A body that does not snap to the ground begins each tick in the air. Coming back down is then no landing.
  const bool never_left = request_.snap == GroundSnap::never && state.grounded;
  // One that climbs or floats against a ceiling would bump it in every tick.
  const bool is_held = static_cast<bool>(request_.anchor);
  std::erase_if(output.events, [&](const Event& event) {
    return (never_left && event.type == EventType::landed) || (is_held && event.type == EventType::ceiling);
  });
}

template <class Mover>
void DriveLocomotion::end_move(CharacterTick<Mover>& tick) const {
  auto& motion = tick.motion;
  const bool may_touch = request_.snap == GroundSnap::never && tick.state.grounded && !tick.state.stuck;
  if (tick.mover.has_probes) {
    if constexpr (!Mover::is_round) end_probed_move(tick);
  } else if (may_touch && !motion.support && motion.travel.y <= 0) {
    if (const auto support = snap_to_ground(tick.mover)) land(tick.mover, motion, *support, true);
  }
  hide_repeated_events(tick.state, tick.scratch.output);
}

template void DriveLocomotion::begin_tick(CapsuleTick& tick);
template void DriveLocomotion::begin_tick(BoxTick& tick);
template void DriveLocomotion::request_move(CapsuleTick& tick) const;
template void DriveLocomotion::request_move(BoxTick& tick) const;
template void DriveLocomotion::begin_fall(CapsuleTick& tick) const;
template void DriveLocomotion::begin_fall(BoxTick& tick) const;
template void DriveLocomotion::end_move(CapsuleTick& tick) const;
template void DriveLocomotion::end_move(BoxTick& tick) const;

}  // namespace surefoot
