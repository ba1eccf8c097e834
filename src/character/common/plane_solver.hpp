#pragma once

#include <array>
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

/// Allows the moves whose product with `normal` is at least `offset`.
struct CollisionPlane {
  Vec3 normal;
  double offset = 0;
};

/// The shortest move that all the limits allow, if there is one. Their normals have length 1.
[[nodiscard]] std::optional<Vec3> solve_planes(std::span<const CollisionPlane> planes);

/// The surfaces that a body is sliding on. A wish is fitted to all of them together, never to one after another, since
/// that would bounce it between the sides of a corner.
class PlaneSolver {
 public:
  static constexpr std::size_t capacity = 6;

  /// When full it forgets the oldest. That costs no safety: a sweep would meet that surface again.
  /// `retreat_speed` is the speed at which the surface draws back.
  void add(const Vec3& normal, double retreat_speed = 0);
  void clear() { size_ = 0; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] std::span<const Vec3> normals() const { return {normals_.data(), size_}; }

  /// The move nearest to the wish that closes on no plane.
  [[nodiscard]] Vec3 slide(const Vec3& wish) const { return slide(wish, 0); }

  /// The same for a level wish whose move will be tilted to lie in the plane across `ground_normal`. The result is
  /// level.
  [[nodiscard]] Vec3 slide_on_ground(const Vec3& wish, const Vec3& ground_normal) const {
    return slide_on_ground(wish, ground_normal, 0);
  }

  /// The same for a body in the air, whose level motion never turns into a rise or a fall.
  [[nodiscard]] Vec3 slide_in_air(const Vec3& wish) const { return slide_in_air(wish, 0); }

  /// The last two for a velocity, which may close on each plane as fast as that draws back.
  [[nodiscard]] Vec3 follow_on_ground(const Vec3& velocity, const Vec3& ground_normal) const;
  [[nodiscard]] Vec3 follow_in_air(const Vec3& velocity) const { return slide_in_air(velocity, 1); }

 private:
  /// A wish may close on each plane by `retreat_scale` times its retreat.
  [[nodiscard]] Vec3 slide(const Vec3& wish, double retreat_scale) const;
  [[nodiscard]] Vec3 slide_on_ground(const Vec3& wish, const Vec3& ground_normal, double retreat_scale) const;
  [[nodiscard]] Vec3 slide_in_air(const Vec3& wish, double retreat_scale) const;

  std::array<Vec3, capacity> normals_;
  std::array<double, capacity> retreat_speeds_;
  std::size_t size_ = 0;
};

}  // namespace surefoot
