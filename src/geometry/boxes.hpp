#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "geometry/facets.hpp"
#include "math/linear.hpp"
#include "surefoot/shapes.hpp"

namespace surefoot {

/// Every point within `reach` of a box.
struct Region {
  Bounds core;
  double reach = 0;
};

/// The axes of a face of a box. Turning from `first` to `second` is counter-clockwise as seen from outside.
struct FaceAxes {
  int outward;
  double side;
  int first;
  int second;

  [[nodiscard]] static constexpr FaceAxes of(unsigned face) {
    const int axis = static_cast<int>(face / 2);
    const int next = (axis + 1) % 3;
    const int last = (axis + 2) % 3;
    return face % 2 == 1 ? FaceAxes{axis, 1, next, last} : FaceAxes{axis, -1, last, next};
  }
};

/// A box about the origin of its own frame.
struct FramedBox {
  Frame frame;
  Vec3 half_size;

  [[nodiscard]] static FramedBox of(const Box& box) { return {{box.center, matrix_of(box.rotation)}, box.size * 0.5}; }

  [[nodiscard]] bool contains(const Vec3& point) const {
    const Vec3 p = absolute(frame.to_local(point));
    return p.x < half_size.x && p.y < half_size.y && p.z < half_size.z;
  }

  /// The two triangles of the face -X, +X, -Y, +Y, -Z or +Z. They share their first corner and a diagonal.
  [[nodiscard]] SUREFOOT_INLINE std::array<Triangle, 2> face(unsigned index) const {
    const auto edge = [&](int axis) {
      const Matrix& axes = frame.axes();
      return axis == 0 ? axes.x * half_size.x : axis == 1 ? axes.y * half_size.y : axes.z * half_size.z;
    };
    const FaceAxes axes = FaceAxes::of(index);
    const Vec3 middle = frame.origin() + edge(axes.outward) * axes.side;
    const Vec3 diagonal = edge(axes.first) + edge(axes.second);
    const Vec3 across = edge(axes.first) - edge(axes.second);
    return {Triangle{middle - diagonal, middle + across, middle + diagonal},
            Triangle{middle - diagonal, middle + diagonal, middle - across}};
  }

  /// The triangle that holds a point of the surface, where the outward normal is `normal`.
  [[nodiscard]] std::uint32_t triangle_at(const Vec3& point, const Vec3& normal) const;
};

/// Emits the triangles that a body in the region could touch from outside: those that are near it and turned towards
/// it. Returns whether the region's core reaches into the box.
template <class Emit>
bool for_each_facet_near(const FramedBox& box, std::uint32_t object, const Region& region, const Emit& emit) {
  const Bounds core = box.frame.to_local(region.core);
  const double squared_distance = length_squared(gaps_between(core, around({}, box.half_size)));
  if (squared_distance > square(region.reach)) return false;
#pragma GCC unroll 6
  for (unsigned face = 0; face < 6; ++face) {
    const auto [outward, side, first, second] = FaceAxes::of(face);
    const double farthest_out = side < 0 ? -component(core.low, outward) : component(core.high, outward);
    if (farthest_out < component(box.half_size, outward)) continue;
    // How far the core gets to each side of the diagonal, times the diagonal's length.
    const double u = component(box.half_size, first);
    const double v = component(box.half_size, second);
    const double towards_first = component(core.high, first) * v - component(core.low, second) * u;
    const double towards_second = component(core.high, second) * u - component(core.low, first) * v;
    const auto is_near = [&](double t) {
      return t >= 0 || square(t) <= square(region.reach) * (square(u) + square(v));
    };
    const auto triangles = box.face(face);
    if (is_near(towards_first)) emit(Facet{triangles[0], 0, facet_id(object, 2 * face)});
    if (is_near(towards_second)) emit(Facet{triangles[1], 0, facet_id(object, 2 * face + 1)});
  }
  return squared_distance == 0;
}

/// To a point from the nearest point of a box about the origin.
inline Vec3 way_out(const Vec3& point, const Vec3& half_size) {
  return point - lesser(greater(point, -half_size), half_size);
}

/// The share of a segment at which it is nearest to a box about the origin.
[[nodiscard]] double nearest_share(const Vec3& start, const Vec3& span, const Vec3& half_size);

/// The shortest way out for a capsule whose axis reaches into the box, or nothing if it does not.
[[nodiscard]] std::optional<Separation> deep_overlap(const Capsule& capsule, const FramedBox& box);

}  // namespace surefoot
