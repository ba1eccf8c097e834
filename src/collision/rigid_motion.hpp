#pragma once

#include <numbers>

#include "base/linear.hpp"
#include "surefoot/math.hpp"

namespace surefoot {

/// The rigid motion of a kinematic object during the tick. Fractions are of the tick.
struct RigidMotion {
  RigidMotion() = default;
  /// `end` is the object's AABB at the end of the tick.
  RigidMotion(const Movement& movement, const Vec3& degrees, const Bounds& end);

  /// The object's position at the end, about which it turns.
  Vec3 pivot;
  Vec3 shift;
  /// Degrees, along the axis.
  Vec3 turn;
  /// The AABB of the object over the whole tick.
  Bounds swept;

  [[nodiscard]] Vec3 pivot_at(double fraction) const { return pivot - shift * (1 - fraction); }
  [[nodiscard]] Vec3 radians() const { return turn * (std::numbers::pi / 180); }

  /// How the object's axes turn from one fraction to another.
  [[nodiscard]] Matrix turning(double from, double to) const {
    if (to - from == 1) return whole_turning_;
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

 private:
  /// `turning(0, 1)`, kept because every rider asks for it several times a tick.
  Matrix whole_turning_;
};

}  // namespace surefoot
