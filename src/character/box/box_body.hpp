#pragma once

#include <optional>

#include "character/box/grounding.hpp"
#include "character/common/body_motion.hpp"

// With `BoxMover`, this is the box's side of the concept in controller/character_body.hpp.

namespace surefoot {

/// After so many hits in one move, the box is in a corner.
inline constexpr int max_box_hits = 12;

/// With probes, `travel` is the level displacement that is still to be made in this tick. `velocity` is then a length
/// per tick, and walls take nothing from it.
struct BoxMotion : BodyMotion {
  /// Nothing while in the air. Its contact is set only once the box has moved.
  std::optional<BoxSupport> support;
  /// How far the box began the tick up the steep side of a step.
  double climbed = 0;
  /// How far the box was pushed up to make room for its turn.
  double turn_rise = 0;
  /// Set if the box or its ground has turned, so that it may no longer rest on its slope.
  bool may_be_off_slope = false;
  /// The rest is for probes. How far moving solids have pushed an airborne box.
  Vec3 pushed;
  /// What the move through the air came to.
  bool landed = false;
  bool hit_ceiling = false;
};

/// Follows the ground until the tick ends or the ground does. With probes, it goes no further once it has landed.
void move_on_ground(BoxMover& mover, BoxMotion& motion);

void move_in_air(BoxMover& mover, BoxMotion& motion);
/// Its form for probes: a straight line if that is free, and otherwise the horizontal and vertical parts separately.
void move_in_air_with_probes(BoxMover& mover, BoxMotion& motion);

using BoxTick = CharacterTick<BoxMover>;

void load_motion(BoxTick& tick);
void store_motion(BoxTick& tick);
[[nodiscard]] bool place_body(BoxTick& tick);
/// `heading` is in world axes. `is_steered` says that it is the way that the body is asked to move.
void turn_body(BoxTick& tick, const Vec3& heading, bool is_steered);
[[nodiscard]] bool before_platforms(BoxTick& tick);
void after_platforms(BoxTick& tick, const Vec3& old_position, const Vec3& old_drift);
[[nodiscard]] inline bool depenetrate(BoxMover& mover, BoxMotion& /*motion*/) { return mover.move_to_free_place(); }
void begin_move(BoxTick& tick);

}  // namespace surefoot
