#pragma once

#include <numbers>

#include "math/linear.hpp"
#include "surefoot/math.hpp"

namespace surefoot {

/// An object's movement during the tick, as a map of space. Fractions are of the tick.
struct RigidMotion {
  /// The object's position at the end, about which it turns.
  Vec3 pivot;
  Vec3 shift;
  /// Degrees, along the axis.
  Vec3 turn;

  [[nodiscard]] Vec3 pivot_at(double fraction) const { return pivot - shift * (1 - fraction); }
  [[nodiscard]] Vec3 radians() const { return turn * (std::numbers::pi / 180); }

  /// How the object's axes turn from one fraction to another.
  [[nodiscard]] Matrix turning(double from, double to) const {
    return turn == Vec3{} || from == to ? Matrix{} : matrix_of(Rotation::about(turn, length(turn) * (to - from)));
  }

  /// How far the point of the object that is at `point` at one fraction has gone by another.
  [[nodiscard]] Vec3 displacement(const Vec3& point, double from, double to) const {
    const Vec3 arm = point - pivot_at(from);
    return shift * (to - from) + (turning(from, to) * arm - arm);
  }

  /// As a distance per tick.
  [[nodiscard]] Vec3 velocity_at(const Vec3& point, double fraction) const {
    return shift + cross(radians(), point - pivot_at(fraction));
  }
};

/// Holds an object throughout its motion, given its bounds at the end.
[[nodiscard]] Bounds swept_bounds(const Bounds& end, const RigidMotion& motion);

}  // namespace surefoot
