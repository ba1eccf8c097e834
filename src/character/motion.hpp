#pragma once

#include <optional>

#include "character/support.hpp"

namespace surefoot {

/// Obstacles met in a row without getting any further. The body is then in a corner.
inline constexpr int most_obstacles = 8;

/// How a body is moving, in its own frame. On the ground both vectors are level, and their lengths are measured along
/// the ground.
struct Motion {
  /// The displacement that the mean velocity would give in a whole tick.
  Vec3 travel;
  /// At the end of the tick.
  Vec3 velocity;
  /// Nothing while in the air.
  std::optional<Support> support;
  /// The steep surface that the body is sliding down, or zero.
  Vec3 slide_normal;
  /// Whether the body is known to be resting on its support.
  bool settled = false;
  /// Where in this tick the body last left the ground or landed, if it did.
  std::optional<Vec3> changed_at;
  /// The upright wall that the body last pressed on, as a point of it and its normal. The normal is zero if none.
  Vec3 wall_point;
  Vec3 wall_normal;
};

/// Tilts a level vector into a plane, keeping its length and its heading.
[[nodiscard]] Vec3 along_surface(const Vec3& level, const Vec3& normal);

/// Follows the ground until the tick ends or the ground does. `gravity` tells when a fast body flies off an edge.
void walk(Body& body, Motion& motion, double gravity);

/// Ends a flight. `settled` says that the body is already resting on the support.
void land(Body& body, Motion& motion, const Support& support, bool settled);

/// Moves through the air until the tick ends or the body lands.
void fly(Body& body, Motion& motion);

}  // namespace surefoot
