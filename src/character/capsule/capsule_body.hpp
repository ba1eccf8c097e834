#pragma once

#include <optional>

#include "character/capsule/support.hpp"
#include "character/common/body_motion.hpp"
#include "character/common/character_tick.hpp"

// With `CapsuleMover`, this is the capsule's side of the concept in controller/character_body.hpp.

namespace surefoot {

/// After so many hits in a row with no progress, the capsule is in a corner.
inline constexpr int max_capsule_hits = 8;

struct CapsuleMotion : BodyMotion {
  /// Nothing while in the air.
  std::optional<CapsuleSupport> support;
  /// The vertical wall that the body last pressed on, as a point of it and its normal. The normal is zero if none.
  Vec3 wall_point;
  Vec3 wall_normal;
  /// The normal of the leader (see `CapsuleMover::leader`), or zero.
  Vec3 followed_normal;
};

/// Collide and slide along the ground, with steps up and down, until the tick ends or the ground does.
void move_on_ground(CapsuleMover& mover, CapsuleMotion& motion);

void move_in_air(CapsuleMover& mover, CapsuleMotion& motion);

using CapsuleTick = CharacterTick<CapsuleMover>;

void load_motion(CapsuleTick& tick);
void store_motion(CapsuleTick& tick);
[[nodiscard]] bool place_body(CapsuleTick& tick);
[[nodiscard]] bool before_platforms(CapsuleTick& tick);
void after_platforms(CapsuleTick& tick, const Vec3& old_position, const Vec3& old_drift);
[[nodiscard]] bool depenetrate(CapsuleMover& mover, CapsuleMotion& motion);

inline void begin_move(CapsuleTick& tick) { begin_relative_move(tick); }

}  // namespace surefoot
