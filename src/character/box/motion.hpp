#pragma once

#include <optional>

#include "character/box/grounding.hpp"

namespace surefoot {

/// After so many hits in one move, the box is in a corner.
inline constexpr int max_box_hits = 12;

/// How a box is moving, in its own frame.
struct BoxMotion {
  /// The displacement that is still to be made in this tick.
  Vec3 travel;
  /// As a length per tick. Walls take nothing from it.
  Vec3 velocity;
  /// Nothing while in the air. Its contact is set only once the box has moved.
  std::optional<BoxSupport> support;
  /// How far the box began the tick up the steep side of a step.
  double climbed = 0;
  /// How far the box was pushed up to make room for its turn.
  double turn_rise = 0;
  /// Set if the box or its ground has turned, so that it may no longer rest on its slope.
  bool may_be_off_slope = false;
  /// How far moving solids have pushed an airborne box.
  Vec3 pushed;
  /// What the move through the air came to.
  bool landed = false;
  bool hit_ceiling = false;
};

/// Follows the ground until the tick ends or the ground does. A box that has landed goes no further in that tick.
void move_on_ground(BoxMover& mover, BoxMotion& motion);

/// Makes the rest of the move in a straight line if that is free, and otherwise its horizontal and vertical parts
/// apart.
void move_in_air(BoxMover& mover, BoxMotion& motion);

}  // namespace surefoot
