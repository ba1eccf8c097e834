#pragma once

#include <optional>

#include "character/box/grounding.hpp"

// The body's own move, on the ground and in the air. Each takes what is left of the tick.

namespace surefoot::probes {

/// Makes a level move along the ground, and returns what the body ends on. If the ground ends, so does the walk, and
/// `move` is left as the part that is still to be made. `turn_rise` is given for a body that has turned, and so may be
/// off its slope already. It is how far the turn pushed it up.
[[nodiscard]] std::optional<BoxSupport> move_on_ground(BoxMover& mover, Vec3& move, BoxFooting footing,
                                                       std::optional<double> turn_rise);

struct Flight {
  std::optional<BoxSupport> landing;
  bool met_ceiling = false;
};

[[nodiscard]] Flight move_in_air(BoxMover& mover, const Vec3& move);

/// Tilts a level move into a plane. Its level part stays as it is.
inline Vec3 tilted(const Vec3& level, const Vec3& normal) { return {level.x, -dot(level, normal) / normal.y, level.z}; }

/// Obstacles met in one move. After so many the body is in a corner.
inline constexpr int max_hits = 12;

}  // namespace surefoot::probes
