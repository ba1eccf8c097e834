#pragma once

#include <array>

#include "base/linear.hpp"
#include "import/looks.hpp"

namespace surefoot::import {

/// A 3x3 matrix and a translation. Nested nodes can shear, which a `Transform` cannot hold.
struct Affine {
  Matrix linear;
  Vec3 offset;

  [[nodiscard]] static Affine from(const Transform& transform) {
    const Matrix axes = matrix_of(transform.rotation);
    const Vec3& scale = transform.scale;
    return {{axes.x * scale.x, axes.y * scale.y, axes.z * scale.z}, transform.position};
  }

  [[nodiscard]] bool mirrors() const { return dot(cross(linear.x, linear.y), linear.z) < 0; }

  /// Transforms a normal, by the inverse transpose.
  [[nodiscard]] std::array<float, 3> normal_for(const std::array<float, 3>& normal) const {
    const auto& [x, y, z] = linear;
    const Matrix cofactors{cross(y, z), cross(z, x), cross(x, y)};
    return as_normal(cofactors * Vec3{normal[0], normal[1], normal[2]} * (mirrors() ? -1 : 1));
  }
};

inline Vec3 operator*(const Affine& affine, const Vec3& point) { return affine.linear * point + affine.offset; }
inline Affine operator*(const Affine& outer, const Affine& inner) {
  return {outer.linear * inner.linear, outer * inner.offset};
}

}  // namespace surefoot::import
