#pragma once

#include <cmath>
#include <limits>

#include "surefoot/platform.hpp"

namespace surefoot {

inline constexpr double infinity = std::numeric_limits<double>::infinity();

/// A point or a direction. Axes are right-handed with +Y up, as in glTF.
struct Vec3 {
  double x = 0;
  double y = 0;
  double z = 0;

  friend constexpr bool operator==(const Vec3&, const Vec3&) = default;
};

/// From any type with the fields `x`, `y` and `z`, such as an engine's own vector.
template <class Vector>
[[nodiscard]] constexpr Vec3 vec3_from(const Vector& vector) {
  return {static_cast<double>(vector.x), static_cast<double>(vector.y), static_cast<double>(vector.z)};
}

/// To any such type, as in `vec3_as<glm::vec3>(state.position)`.
template <class Vector>
[[nodiscard]] constexpr Vector vec3_as(const Vec3& vector) {
  Vector converted{};
  converted.x = static_cast<decltype(converted.x)>(vector.x);
  converted.y = static_cast<decltype(converted.y)>(vector.y);
  converted.z = static_cast<decltype(converted.z)>(vector.z);
  return converted;
}

SUREFOOT_INLINE constexpr Vec3 operator+(const Vec3& a, const Vec3& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
SUREFOOT_INLINE constexpr Vec3 operator-(const Vec3& a, const Vec3& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
SUREFOOT_INLINE constexpr Vec3 operator-(const Vec3& a) { return {-a.x, -a.y, -a.z}; }
SUREFOOT_INLINE constexpr Vec3 operator*(const Vec3& a, double k) { return {a.x * k, a.y * k, a.z * k}; }
SUREFOOT_INLINE constexpr Vec3 operator*(double k, const Vec3& a) { return a * k; }
SUREFOOT_INLINE constexpr Vec3 operator/(const Vec3& a, double k) { return {a.x / k, a.y / k, a.z / k}; }
SUREFOOT_INLINE constexpr Vec3& operator+=(Vec3& a, const Vec3& b) { return a = a + b; }
SUREFOOT_INLINE constexpr Vec3& operator-=(Vec3& a, const Vec3& b) { return a = a - b; }
SUREFOOT_INLINE constexpr double dot(const Vec3& a, const Vec3& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
SUREFOOT_INLINE constexpr Vec3 cross(const Vec3& a, const Vec3& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
SUREFOOT_INLINE double length(const Vec3& a) { return std::sqrt(dot(a, a)); }

/// The same direction with length 1, or zero for zero.
SUREFOOT_INLINE Vec3 normalized(const Vec3& a) {
  const double size = length(a);
  return size > 0 ? a / size : Vec3{};
}

/// False if any part is infinite or not a number.
[[nodiscard]] bool is_finite(const Vec3& a);

/// A box along the axes. The default one is empty.
struct Bounds {
  Vec3 low{infinity, infinity, infinity};
  Vec3 high{-infinity, -infinity, -infinity};

  [[nodiscard]] constexpr bool empty() const { return low.x > high.x; }
  friend constexpr bool operator==(const Bounds&, const Bounds&) = default;
};

[[nodiscard]] Bounds merged(const Bounds& bounds, const Vec3& point);
[[nodiscard]] Bounds merged(const Bounds& a, const Bounds& b);

/// A rotation as a quaternion, in glTF's order. It need not have length 1, but it must not be zero.
struct Rotation {
  double x = 0;
  double y = 0;
  double z = 0;
  double w = 1;

  /// A right-handed turn about an axis of any length.
  [[nodiscard]] static Rotation about(const Vec3& axis, double degrees);
  /// Turns about the fixed Z, X and Y axes, in that order.
  [[nodiscard]] static Rotation from_degrees(const Vec3& degrees);

  friend constexpr bool operator==(const Rotation&, const Rotation&) = default;
};

/// The rotation that does `first` and then `second`.
[[nodiscard]] Rotation operator*(const Rotation& second, const Rotation& first);
[[nodiscard]] Rotation inverse(const Rotation& rotation);
[[nodiscard]] Vec3 rotate(const Rotation& rotation, const Vec3& vector);

/// Scales, then turns, then moves. A negative scale mirrors.
struct Transform {
  Vec3 position;
  Rotation rotation;
  Vec3 scale{1, 1, 1};

  friend constexpr bool operator==(const Transform&, const Transform&) = default;
};

[[nodiscard]] Vec3 transform_point(const Transform& transform, const Vec3& point);

/// How something moves during one tick: its position in a straight line, while it turns steadily about that position.
struct Movement {
  Transform from;
  /// Its scale must be that of `from`.
  Transform to;
  /// The whole turn in world axes: its direction is the axis and its length the angle in degrees. It may be more than
  /// half a circle. It must take the one rotation to the other; zero stands for the shortest turn that does.
  Vec3 turn;

  friend constexpr bool operator==(const Movement&, const Movement&) = default;
};

/// The movement's turn, with the shortest one filled in for zero.
[[nodiscard]] Vec3 turn_of(const Movement& movement);
/// Exactly `from` at a fraction of 0, and `to` at 1.
[[nodiscard]] Transform pose_at(const Movement& movement, double fraction);

/// Trigonometry that gives the same bits on every platform, and exact answers at multiples of 90 degrees.
[[nodiscard]] double sin_degrees(double degrees);
[[nodiscard]] double cos_degrees(double degrees);
/// The angle of (x, y) from +x towards +y, from -180 to 180.
[[nodiscard]] double atan2_degrees(double y, double x);

}  // namespace surefoot
