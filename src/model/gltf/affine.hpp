#pragma once

#include "math/linear.hpp"

namespace surefoot::models {

/// A matrix and a move. Nested nodes can shear, which a `Transform` cannot hold.
struct Affine {
  Matrix linear;
  Vec3 offset;

  [[nodiscard]] static Affine from(const Transform& transform) {
    const Matrix axes = matrix_of(transform.rotation);
    const Vec3& scale = transform.scale;
    return {{axes.x * scale.x, axes.y * scale.y, axes.z * scale.z}, transform.position};
  }

  [[nodiscard]] bool mirrors() const { return dot(cross(linear.x, linear.y), linear.z) < 0; }
};

inline Vec3 operator*(const Affine& affine, const Vec3& point) { return affine.linear * point + affine.offset; }
inline Affine operator*(const Affine& outer, const Affine& inner) {
  return {outer.linear * inner.linear, outer * inner.offset};
}

}  // namespace surefoot::models
