#pragma once

#include <algorithm>
#include <optional>

#include "character/capsule/support.hpp"

namespace surefoot {

/// Obstacles met in a row without getting any further. The body is then in a corner.
inline constexpr int max_capsule_hits = 8;

/// How a body is moving, in its own frame. On the ground both vectors are level, and their lengths are measured along
/// the ground.
struct CapsuleMotion {
  /// The displacement that the mean velocity would give in a whole tick.
  Vec3 travel;
  /// At the end of the tick.
  Vec3 velocity;
  /// Nothing while in the air.
  std::optional<CapsuleSupport> support;
  /// The steep surface that the body is sliding down, or zero.
  Vec3 slide_normal;
  /// Whether the body is known to be resting on its support.
  bool settled = false;
  /// Where in this tick the body last left the ground or landed, if it did.
  std::optional<Vec3> changed_at;
  /// The upright wall that the body last pressed on, as a point of it and its normal. The normal is zero if none.
  Vec3 wall_point;
  Vec3 wall_normal;
  /// The normal of a solid that the body last pressed on and that draws back from it, or zero.
  Vec3 followed_normal;
  /// The part of the upward speed that letting go of the jump button cuts.
  double jump_speed = 0;
  /// What both vectors are relative to: the moving ground that the tick began on, or else this far in a tick.
  const RigidMotion* carrier = nullptr;
  Vec3 drift;
  /// The gravity that acts on the present airborne move, or 0. With it, a step up does not raise the apex of a jump.
  double gravity = 0;
};

/// Whatever slows a rise takes from the jump's part of it first.
inline void set_rise(CapsuleMotion& motion, double speed) {
  motion.jump_speed = std::max(motion.jump_speed - std::max(motion.velocity.y - speed, 0.0), 0.0);
  motion.velocity.y = speed;
}

/// How fast a touched surface draws back from the body, or 0. A body that presses on it keeps so much of its speed.
[[nodiscard]] double retreat_speed(const CapsuleMover& mover, const CapsuleMotion& motion, const ContactPoint& contact);

/// Tilts a level vector into a plane, keeping its length and its heading.
[[nodiscard]] Vec3 along_surface(const Vec3& level, const Vec3& normal);

/// Follows the ground until the tick ends or the ground does. `gravity` tells when a fast body flies off an edge.
void move_on_ground(CapsuleMover& mover, CapsuleMotion& motion);

/// Ends a flight. `settled` says that the body is already resting on the support.
void land(CapsuleMover& mover, CapsuleMotion& motion, const CapsuleSupport& support, bool settled);

/// Moves through the air until the tick ends or the body lands. `gravity` keeps a step from raising a jump's apex.
void move_in_air(CapsuleMover& mover, CapsuleMotion& motion);

}  // namespace surefoot
