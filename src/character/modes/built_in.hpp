#pragma once

#include "surefoot/modes.hpp"

#include <cmath>

// The built-in modes. Each is written against surefoot/modes.hpp alone, as a game's own is.

namespace surefoot {

[[nodiscard]] const Mode& dash_mode();
[[nodiscard]] const Mode& ladder_mode();
[[nodiscard]] const Mode& mantle_mode();
[[nodiscard]] const Mode& swim_mode();
[[nodiscard]] const Mode& wall_mode();
[[nodiscard]] const Mode& air_jump_mode();
[[nodiscard]] const Mode& sprint_mode();

/// The velocity of the point of an object that is at the body's feet.
[[nodiscard]] inline Vec3 velocity_of(const ModeTick& tick, ObjectId object) {
  return (tick.carried(object, tick.body.position) - tick.body.position) / tick.dt;
}

/// Whether an earlier mode or a timed move has taken the body over for this tick.
[[nodiscard]] inline bool is_driven(const ModeTick& tick) {
  return tick.request.drive || tick.request.timed_move || tick.body.timed_move.time > 0;
}

/// Whether the body may catch a ladder or a ledge.
[[nodiscard]] inline bool can_take_hold(const ModeTick& tick) { return !is_driven(tick) && !tick.was_released(); }

/// From the body's axis to its front, once it faces a level direction.
[[nodiscard]] inline double front_of(const ModeTick& tick, const Vec3& direction) {
  const BoxSettings box = tick.settings.box_extents();
  if (!box.heading) return box.front;
  const Vec3 local = rotate(inverse(box_of(tick.settings, tick.body).rotation), direction);
  return std::abs(local.x) * box.half_width + local.z * (local.z > 0 ? box.front : -box.back);
}

/// Whether the stick is held towards a wall, and not merely along it.
[[nodiscard]] inline bool presses_on(const ModeTick& tick, const Vec3& wall_normal) {
  const Vec3 stick = tick.stick();
  return -dot(stick, wall_normal) > length(stick) / 4;
}

/// The water along the body's axis.
struct Immersion {
  ObjectId water;
  /// From the feet up to the surface, or 0 out of the water.
  double depth = 0;
};

[[nodiscard]] Immersion immersion_of(const ModeTick& tick);

}  // namespace surefoot
