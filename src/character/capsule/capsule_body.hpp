#pragma once

#include <algorithm>
#include <optional>

#include "character/capsule/support.hpp"
#include "character/common/character_tick.hpp"

// With `CapsuleMover`, this is the capsule's side of the concept in controller/character_body.hpp.

namespace surefoot {

/// After so many hits in a row with no progress, the capsule is in a corner.
inline constexpr int max_capsule_hits = 8;

/// How a capsule is moving, in its own frame. On the ground `travel` and `velocity` are horizontal, and their lengths
/// are measured along the ground.
struct CapsuleMotion {
  /// The displacement that the mean velocity would give in a whole tick.
  Vec3 travel;
  /// Per second, at the end of the tick.
  Vec3 velocity;
  /// Nothing while in the air.
  std::optional<CapsuleSupport> support;
  /// The steep surface that the body is sliding down, or zero.
  Vec3 slide_normal;
  /// Whether the body is known to be resting on its support.
  bool settled = false;
  /// Where in this tick the body last left the ground or landed, if it did.
  std::optional<Vec3> changed_at;
  /// The vertical wall that the body last pressed on, as a point of it and its normal. The normal is zero if none.
  Vec3 wall_point;
  Vec3 wall_normal;
  /// The normal of the leader (see `CapsuleMover::leader`), or zero.
  Vec3 followed_normal;
  /// The part of the upward speed that letting go of the jump button cuts.
  double jump_speed = 0;
  /// What `travel` and `velocity` are relative to: the moving ground that the tick began on, or else the drift.
  const RigidMotion* carrier = nullptr;
  Vec3 drift;
  /// The gravity that acts on the present airborne move, or 0. With it, a step up does not raise the apex of a jump.
  double gravity = 0;
};

/// Sets the upward speed. Any loss comes out of the jump's part of it first.
inline void set_rise(CapsuleMotion& motion, double speed) {
  motion.jump_speed = std::max(motion.jump_speed - std::max(motion.velocity.y - speed, 0.0), 0.0);
  motion.velocity.y = speed;
}

/// How far a touched surface goes in a tick, relative to what the motion is.
[[nodiscard]] Vec3 relative_travel_of(const CapsuleMover& mover, const CapsuleMotion& motion,
                                      const ContactPoint& contact);
/// How fast a touched surface moves away, or 0. A capsule that presses on it keeps that much of its speed.
[[nodiscard]] double retreat_speed(const CapsuleMover& mover, const CapsuleMotion& motion, const ContactPoint& contact);

/// Collide and slide along the ground, with steps up and down, until the tick ends or the ground does.
void move_on_ground(CapsuleMover& mover, CapsuleMotion& motion);

/// Ends an airborne move. `settled` says that the capsule is already resting on the support.
void land(CapsuleMover& mover, CapsuleMotion& motion, const CapsuleSupport& support, bool settled);

/// Collide and slide through the air, until the tick ends or the capsule lands.
void move_in_air(CapsuleMover& mover, CapsuleMotion& motion);

using CapsuleTick = CharacterTick<CapsuleMover>;

void load_motion(CapsuleTick& tick);
void store_motion(CapsuleTick& tick);
[[nodiscard]] bool place_body(CapsuleTick& tick);
[[nodiscard]] bool before_platforms(CapsuleTick& tick);
void after_platforms(CapsuleTick& tick, const Vec3& old_position, const Vec3& old_drift);
[[nodiscard]] bool depenetrate(CapsuleMover& mover, CapsuleMotion& motion);

inline void begin_move(CapsuleTick& tick) {
  tick.motion.carrier = tick.platform.carrier;
  tick.motion.drift = tick.platform.drift;
}

}  // namespace surefoot
