#pragma once

#include <optional>

#include "surefoot/modes.hpp"

// Finds the floors and ledges that a body can climb onto.

namespace surefoot {

/// A way onto a ledge, in three straight parts: back from under an overhang, up, and forward over the edge.
struct Climb {
  ObjectId ledge;
  /// Level, towards the ledge, and of length 1.
  Vec3 direction;
  double back = 0;
  double rise = 0;
  /// How far the body goes forward for each unit of the rise, to follow a face that leans back.
  double lean = 0;
  double forward = 0;
  /// The height at which the body fits.
  double height = 0;
};

/// Casts down from `top` by `depth`: a ray, or a sphere if `radius` is above 0. If that meets walkable ground, returns
/// the part that it met, and as the point a place for the feet that is just clear of it.
[[nodiscard]] std::optional<WorldHit> find_floor(const ModeTick& tick, const Vec3& top, double depth,
                                                 double radius = 0);

/// A ledge that the stick is held towards, and that the body can reach from the air or the water and fits on.
[[nodiscard]] std::optional<Climb> find_ledge(const ModeTick& tick);

}  // namespace surefoot
