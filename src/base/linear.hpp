#pragma once

#include <algorithm>
#include <cmath>

#include "base/tolerances.hpp"
#include "surefoot/math.hpp"

// Vector and matrix helpers for the library's own use.

namespace surefoot {

inline constexpr Vec3 unit_y{0, 1, 0};

inline double square(double x) { return x * x; }
inline double length_squared(const Vec3& a) { return dot(a, a); }
inline double component(const Vec3& a, int axis) { return axis == 0 ? a.x : axis == 1 ? a.y : a.z; }
inline Vec3 horizontal(const Vec3& a) { return {a.x, 0, a.z}; }

// Component-wise operations.
SUREFOOT_INLINE Vec3 lesser(const Vec3& a, const Vec3& b) {
  return {std::min(a.x, b.x), std::min(a.y, b.y), std::min(a.z, b.z)};
}
SUREFOOT_INLINE Vec3 greater(const Vec3& a, const Vec3& b) {
  return {std::max(a.x, b.x), std::max(a.y, b.y), std::max(a.z, b.z)};
}
inline Vec3 absolute(const Vec3& a) { return {std::abs(a.x), std::abs(a.y), std::abs(a.z)}; }
inline Vec3 product(const Vec3& a, const Vec3& b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
inline Vec3 quotient(const Vec3& a, const Vec3& b) { return {a.x / b.x, a.y / b.y, a.z / b.z}; }

inline Vec3 splat(double x) { return {x, x, x}; }
inline double largest(const Vec3& a) { return std::max({a.x, a.y, a.z}); }
inline double smallest(const Vec3& a) { return std::min({a.x, a.y, a.z}); }

/// Whether every coordinate is finite and within `tolerance::largest_coordinate`.
[[nodiscard]] SUREFOOT_INLINE bool is_usable(const Vec3& point) {
  const Vec3 size = absolute(point);
  const double limit = tolerance::largest_coordinate;
  return size.x <= limit && size.y <= limit && size.z <= limit;
}

inline Vec3 center_of(const Bounds& bounds) { return (bounds.low + bounds.high) * 0.5; }
inline Vec3 half_size_of(const Bounds& bounds) { return (bounds.high - bounds.low) * 0.5; }
inline Bounds around(const Vec3& center, const Vec3& half_size) { return {center - half_size, center + half_size}; }
inline Bounds spanning(const Vec3& a, const Vec3& b) { return {lesser(a, b), greater(a, b)}; }
inline Bounds grown(const Bounds& bounds, const Vec3& by) { return {bounds.low - by, bounds.high + by}; }

inline bool contains(const Bounds& outer, const Bounds& inner) {
  return outer.low.x <= inner.low.x && outer.low.y <= inner.low.y && outer.low.z <= inner.low.z &&
         outer.high.x >= inner.high.x && outer.high.y >= inner.high.y && outer.high.z >= inner.high.z;
}

/// The space between two boxes on each axis, or 0 where they overlap.
SUREFOOT_INLINE Vec3 gaps_between(const Bounds& a, const Bounds& b) {
  return greater(greater(a.low - b.high, b.low - a.high), {});
}

/// A 3 x 3 matrix, by columns.
struct Matrix {
  Vec3 x{1, 0, 0};
  Vec3 y{0, 1, 0};
  Vec3 z{0, 0, 1};
};

inline Vec3 operator*(const Matrix& m, const Vec3& v) { return m.x * v.x + m.y * v.y + m.z * v.z; }
inline Matrix operator*(const Matrix& a, const Matrix& b) { return {a * b.x, a * b.y, a * b.z}; }
inline Matrix absolute(const Matrix& m) { return {absolute(m.x), absolute(m.y), absolute(m.z)}; }
inline Matrix transposed(const Matrix& m) {
  return {{m.x.x, m.y.x, m.z.x}, {m.x.y, m.y.y, m.z.y}, {m.x.z, m.y.z, m.z.z}};
}

[[nodiscard]] Matrix matrix_of(const Rotation& rotation);
/// The axes must be orthonormal and right-handed.
[[nodiscard]] Rotation rotation_of(const Matrix& axes);

/// A coordinate frame: an origin and three orthonormal axes, which may be mirrored.
class Frame {
 public:
  Frame() = default;
  Frame(const Vec3& origin, const Matrix& axes)
      : origin_(origin), axes_(axes), aligned_(axes.x == Matrix{}.x && axes.y == Matrix{}.y && axes.z == Matrix{}.z) {}

  [[nodiscard]] const Vec3& origin() const { return origin_; }
  [[nodiscard]] const Matrix& axes() const { return axes_; }
  /// True only if its axes are those of the world.
  [[nodiscard]] bool is_aligned() const { return aligned_; }
  [[nodiscard]] Frame moved_to(const Vec3& origin) const {
    Frame moved = *this;
    moved.origin_ = origin;
    return moved;
  }

  [[nodiscard]] Vec3 vector_to_world(const Vec3& v) const { return aligned_ ? v : axes_ * v; }
  [[nodiscard]] Vec3 vector_to_local(const Vec3& v) const { return aligned_ ? v : transposed(axes_) * v; }
  [[nodiscard]] Vec3 to_world(const Vec3& p) const { return origin_ + vector_to_world(p); }
  [[nodiscard]] Vec3 to_local(const Vec3& p) const { return vector_to_local(p - origin_); }

  /// The AABB that encloses the transformed box.
  [[nodiscard]] Bounds to_world(const Bounds& b) const {
    if (aligned_) return {b.low + origin_, b.high + origin_};
    return around(to_world(center_of(b)), absolute(axes_) * half_size_of(b));
  }

  [[nodiscard]] SUREFOOT_INLINE Bounds to_local(const Bounds& b) const {
    if (aligned_) return {b.low - origin_, b.high - origin_};
    return around(to_local(center_of(b)), absolute(transposed(axes_)) * half_size_of(b));
  }

  /// `other`, relative to this frame.
  [[nodiscard]] SUREFOOT_INLINE Frame to_local(const Frame& other) const {
    Frame local = other;
    local.origin_ = to_local(other.origin_);
    if (aligned_) return local;
    local.axes_ = transposed(axes_) * other.axes_;
    local.aligned_ = false;
    return local;
  }

 private:
  Vec3 origin_;
  Matrix axes_;
  /// Most frames have the world's own axes, and skip the matrix products.
  bool aligned_ = true;
};

/// A frame whose Y axis is `up`, which has length 1. For +Y its axes are the world's.
[[nodiscard]] Frame upright_frame(const Vec3& origin, const Vec3& up);

}  // namespace surefoot
