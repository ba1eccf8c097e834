#pragma once

#include <algorithm>
#include <optional>

#include "character/common/character_tick.hpp"

// The velocity of a body that walks and falls, and what the surfaces that it meets do to it. It is the same for the
// capsule and the box.

namespace surefoot {

/// How a body is moving, in its own frame. On the ground `travel` and `velocity` are horizontal, and their lengths are
/// measured along the ground.
struct BodyMotion {
  /// The displacement that the mean velocity would give in a whole tick.
  Vec3 travel;
  /// Per second, at the end of the tick.
  Vec3 velocity;
  /// The steep surface that the body is sliding down, or zero.
  Vec3 slide_normal;
  /// Whether the body is known to be resting on its support.
  bool settled = false;
  /// Where in this tick the body last left the ground or landed, if it did.
  std::optional<Vec3> changed_at;
  /// The part of the upward speed that letting go of the jump button cuts.
  double jump_speed = 0;
  /// What `travel` and `velocity` are relative to: the moving ground that the tick began on, or else the drift.
  const RigidMotion* carrier = nullptr;
  Vec3 drift;
  /// The gravity that acts on the present airborne move, or 0. With it, a step up does not raise the apex of a jump.
  double gravity = 0;
};

/// A velocity along the ground as `BodyMotion` holds it.
inline Vec3 measured_along(const Vec3& velocity, const Vec3& ground_normal) {
  const Vec3 along = velocity - ground_normal * dot(velocity, ground_normal);
  return along.y == 0 ? along : normalized(horizontal(along)) * length(along);
}

/// Sets the upward speed. Any loss comes out of the jump's part of it first.
inline void set_rise(BodyMotion& motion, double speed) {
  motion.jump_speed = std::max(motion.jump_speed - std::max(motion.velocity.y - speed, 0.0), 0.0);
  motion.velocity.y = speed;
}

template <class Mover>
void begin_relative_move(CharacterTick<Mover>& tick) {
  tick.motion.carrier = tick.platform.carrier;
  tick.motion.drift = tick.platform.drift;
}

/// How far a touched surface goes in a tick, relative to what the motion is.
template <class Mover, class ContactType>
Vec3 relative_travel_of(const Mover& mover, const BodyMotion& motion, const ContactType& contact) {
  const RigidMotion* moving = mover.world.motion_of(mover.object_at(contact.id));
  const Vec3 point = moving != nullptr || motion.carrier != nullptr ? mover.world_point(contact) : Vec3{};
  Vec3 travel = mover.world.own_velocities[object_of(contact.id)] * mover.dt;
  if (moving != nullptr) travel += moving->velocity_at(point, 1);
  if (motion.carrier != nullptr) travel -= motion.carrier->velocity_at(point, 1);
  return mover.frame.vector_to_local(travel) - motion.drift;
}

/// How fast a touched surface moves away, or 0. A body that presses on it keeps that much of its speed.
template <class Mover, class ContactType>
double retreat_speed(const Mover& mover, const BodyMotion& motion, const ContactType& contact) {
  const double retreat = -dot(relative_travel_of(mover, motion, contact), contact.normal);
  return retreat > mover.tolerances.least_move ? retreat / mover.dt : 0;
}

/// Ends an airborne move. `settled` says that the body is already resting on the support.
template <class Mover, class Support>
void land(Mover& mover, typename Mover::Motion& motion, const Support& support, bool settled) {
  const bool was_airborne = !motion.changed_at || length(mover.position() - *motion.changed_at) > mover.tolerances.skin;
  if (was_airborne) {
    // The velocity is that at the tick's end. The body has gained less since its middle, or nothing at its top speed.
    const double gain =
        motion.gravity > 0 ? 2 * (motion.travel.y / mover.dt - motion.velocity.y) * mover.time_left() : 0;
    const double ground_rise = relative_travel_of(mover, motion, support.contact).y / mover.dt;
    mover.report_landing(mover.object_at(support.contact.id), ground_rise - motion.velocity.y - gain);
  }
  motion = {{.travel = horizontal(motion.travel),
             .velocity = horizontal(motion.velocity),
             .settled = settled,
             .changed_at = mover.position(),
             .carrier = motion.carrier,
             .drift = motion.drift},
            support};
}

/// If a static solid has blocked the drift, the own move takes over its vertical part, to land or hit the ceiling.
template <class Mover>
void take_over_blocked_drift(CharacterTick<Mover>& tick, const Vec3& old_drift) {
  if (tick.platform.drift == old_drift) return;
  tick.motion.velocity.y += old_drift.y / tick.dt;
  tick.platform.drift.y = 0;
}

/// A platform that has caught up with an airborne body from below becomes its ground.
template <class Mover>
void land_on_lift(CharacterTick<Mover>& tick) {
  const PlatformMotion& platform = tick.platform;
  if (tick.motion.support || !platform.lift_normal) return;
  if (dot(tick.motion.velocity * tick.dt + platform.drift, *platform.lift_normal) > platform.lift) return;
  begin_relative_move(tick);
  if (const auto support = snap_to_ground(tick.mover)) land(tick.mover, tick.motion, *support, true);
}

}  // namespace surefoot
