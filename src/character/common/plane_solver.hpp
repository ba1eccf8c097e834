#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <optional>
#include <span>

#include "base/linear.hpp"

namespace surefoot {

/// How far a horizontal vector must rise to lie in a plane.
inline double rise_in_plane(const Vec3& level, const Vec3& normal) { return -dot(level, normal) / normal.y; }

/// Tilts a horizontal vector into a plane, keeping its horizontal part.
inline Vec3 tilted_into(const Vec3& level, const Vec3& normal) {
  return {level.x, rise_in_plane(level, normal), level.z};
}

/// The same, keeping its length and its heading.
inline Vec3 along_surface(const Vec3& level, const Vec3& normal) {
  const double rise = rise_in_plane(level, normal);
  if (rise == 0) return level;
  const double size = length_squared(level);
  return Vec3{level.x, rise, level.z} * std::sqrt(size / (size + square(rise)));
}

/// A half-space: the moves whose dot product with `normal` is at least `offset`.
struct CollisionPlane {
  Vec3 normal;
  double offset = 0;
};

/// The shortest move that lies in all the half-spaces, if there is one. Their normals have length 1.
[[nodiscard]] std::optional<Vec3> solve_planes(std::span<const CollisionPlane> planes);

/// The planes that a body is sliding on. A wished move is clipped against all of them together. Clipping against one
/// after another would bounce it between the sides of a corner.
class PlaneSolver {
 public:
  static constexpr std::size_t capacity = 6;

  /// When full it forgets the oldest plane, which is safe: a sweep would hit that surface again. `retreat_speed` is how
  /// fast the surface moves away from the body.
  void add(const Vec3& normal, double retreat_speed = 0);
  void clear() { size_ = 0; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] std::span<const Vec3> normals() const { return {normals_.data(), size_}; }

  /// The move nearest to the wish that goes into no plane. A velocity may follow a plane that retreats: it goes towards
  /// each by up to `retreat_scale` times the retreat speed.
  [[nodiscard]] Vec3 slide(const Vec3& wish, double retreat_scale = 0) const;
  /// The same for a horizontal wish that will then be tilted into the plane of the ground. The result is horizontal.
  [[nodiscard]] Vec3 slide_on_ground(const Vec3& wish, const Vec3& ground_normal, double retreat_scale = 0) const;
  /// The same for an airborne body, whose horizontal motion must never turn into a rise or a fall.
  [[nodiscard]] Vec3 slide_in_air(const Vec3& wish, double retreat_scale = 0) const;
  /// `slide_on_ground` for a velocity, which keeps up with the planes that retreat.
  [[nodiscard]] Vec3 follow_on_ground(const Vec3& velocity, const Vec3& ground_normal) const;

 private:
  std::array<Vec3, capacity> normals_;
  std::array<double, capacity> retreat_speeds_;
  std::size_t size_ = 0;
};

}  // namespace surefoot
