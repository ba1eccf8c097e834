#pragma once

#include <cmath>

#include "base/linear.hpp"
#include "surefoot/level.hpp"

// Conversions between world space and that of a placed terrain.

namespace surefoot::level {

struct TerrainPose {
  Transform transform;

  /// The terrain's Y axis, whichever way it is mirrored.
  [[nodiscard]] Vec3 axis() const { return rotate(transform.rotation, unit_y); }
  /// Whether that is within a few degrees of a direction.
  [[nodiscard]] bool faces(const Vec3& up) const { return dot(axis(), up) > 0.995; }

  [[nodiscard]] Vec3 to_world(const Vec3& point) const { return transform_point(transform, point); }
  /// Along the terrain's axes from its origin, but in the world's unit of length.
  [[nodiscard]] Vec3 to_unscaled(const Vec3& point) const {
    return rotate(inverse(transform.rotation), point - transform.position);
  }
  [[nodiscard]] Vec3 to_local(const Vec3& point) const { return quotient(to_unscaled(point), transform.scale); }
  /// What a level length is multiplied by. Under an uneven scale it is a mean.
  [[nodiscard]] double width_scale() const { return std::sqrt(std::abs(transform.scale.x * transform.scale.z)); }

  [[nodiscard]] LevelStroke to_world(const LevelStroke& stroke) const {
    return converted(
        stroke, [&](const Vec3& point) { return to_world(point); }, width_scale(), transform.scale.y);
  }
  [[nodiscard]] LevelStroke to_local(const LevelStroke& stroke) const {
    return converted(
        stroke, [&](const Vec3& point) { return to_local(point); }, 1 / width_scale(), 1 / transform.scale.y);
  }

 private:
  static LevelStroke converted(LevelStroke stroke, const auto& convert, double widening, double stretching) {
    stroke.position = convert(stroke.position);
    if (stroke.end) stroke.end = convert(*stroke.end);
    stroke.radius *= widening;
    if (stroke.brush != Brush::raise && stroke.brush != Brush::lower) return stroke;
    stroke.strength = stroke.strength.value_or(Stroke().strength) * std::abs(stretching);
    if (stretching < 0) stroke.brush = stroke.brush == Brush::raise ? Brush::lower : Brush::raise;
    return stroke;
  }
};

}  // namespace surefoot::level
