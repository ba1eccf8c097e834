#pragma once

#include <cstdint>
#include <optional>

#include "base/linear.hpp"
#include "collision/convex_distance.hpp"
#include "surefoot/passes.hpp"
#include "surefoot/result.hpp"

namespace surefoot {

/// How far from the axis an arc hits, in tunnel radii. Without a limit it would hit bodies in the next tunnel.
inline constexpr double arc_reach = 2;

/// The greatest turn of one tick. Every turn is searched, so their number bounds the work.
inline constexpr double most_degrees = 100 * 360;

/// A sensor's shape at its true size, about the origin of its own axes. All but arcs and hulls are rounded boxes: a
/// capsule's box has only a height, and a sphere's is a point.
struct SensorCollider {
  enum class Kind : std::uint8_t { rounded_box, arc, hull };

  Kind kind = Kind::rounded_box;
  /// Both are measured in the sensor's axes, from its position.
  Vec3 center;
  Matrix axes;
  /// For an arc or a hull, a box that holds all that it can hit.
  Vec3 half_size;
  double rounding = 0;
  Arc arc;
  /// Borrowed from the shape that the collider was made from.
  ConvexCorners hull;
};

/// A sensor's collider and its movement during one tick.
struct MovingSensorCollider {
  SensorCollider collider;
  /// The point that it turns about, as the tick begins and ends.
  Vec3 from;
  Vec3 to;
  /// The collider's axes in the world as the tick begins, and its centre from the pivot along them.
  Matrix axes;
  Vec3 offset;
  /// In those axes. The turn is 0 if it would change nothing, as for a ball that spins on the spot.
  Vec3 turn_axis;
  double turn_degrees = 0;

  /// The AABB of the collider over the whole tick.
  [[nodiscard]] Bounds bounds() const;
};

/// The axis of a turn, in other axes. If those are mirrored, the same turn goes the other way round.
inline Vec3 local_turn_axis(const Matrix& to_local, const Vec3& turn) {
  return normalized(to_local * turn) * (dot(cross(to_local.x, to_local.y), to_local.z) < 0 ? -1 : 1);
}

[[nodiscard]] std::optional<Error> validate(const Arc& arc);

/// A collider that does not move in this tick. The transform's scale is ignored, since the collider has it already.
[[nodiscard]] MovingSensorCollider at_rest(const SensorCollider& collider, const Transform& transform);

/// The one place where a `SensorShape` is lowered. It validates its arguments, and an error names the field.
[[nodiscard]] Result<MovingSensorCollider> make_sensor_collider(const SensorShape& shape, const Movement& movement);

}  // namespace surefoot
