#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <optional>

#include "base/linear.hpp"
#include "collision/facets.hpp"
#include "surefoot/shapes.hpp"

namespace surefoot {

/// The volume that a query looks in: every point within `reach` of an AABB.
struct QueryRegion {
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

/// An oriented bounding box (OBB), centred on the origin of its frame.
struct Obb {
  Frame frame;
  Vec3 half_size;

  [[nodiscard]] static Obb of(const Box& box) { return {{box.center, matrix_of(box.rotation)}, box.size * 0.5}; }

  [[nodiscard]] Obb moved(const Vec3& by) const { return {frame.moved_to(frame.origin() + by), half_size}; }

  [[nodiscard]] bool contains(const Vec3& point) const {
    const Vec3 p = absolute(frame.to_local(point));
    return p.x < half_size.x && p.y < half_size.y && p.z < half_size.z;
  }

  /// The two triangles of the face -X, +X, -Y, +Y, -Z or +Z. They share their first corner and a diagonal.
  [[nodiscard]] SUREFOOT_INLINE std::array<Triangle, 2> face(unsigned index) const {
    return face(half_edges(), FaceAxes::of(index));
  }

  /// The vectors from the centre to the faces +X, +Y and +Z.
  [[nodiscard]] SUREFOOT_INLINE std::array<Vec3, 3> half_edges() const {
    return {frame.axes().x * half_size.x, frame.axes().y * half_size.y, frame.axes().z * half_size.z};
  }

  [[nodiscard]] SUREFOOT_INLINE std::array<Triangle, 2> face(const std::array<Vec3, 3>& edges,
                                                             const FaceAxes& axes) const {
    const Vec3 middle = frame.origin() + edges[axes.outward] * axes.side;
    const Vec3 diagonal = edges[axes.first] + edges[axes.second];
    const Vec3 across = edges[axes.first] - edges[axes.second];
    return {Triangle{middle - diagonal, middle + across, middle + diagonal},
            Triangle{middle - diagonal, middle + diagonal, middle - across}};
  }

  /// The triangle that holds a point of the surface, where the outward normal is `normal`.
  [[nodiscard]] std::uint32_t triangle_at(const Vec3& point, const Vec3& normal) const;
};

/// Emits the triangles that a body could touch from outside: those that are turned towards an AABB, given in the box's
/// own frame, and within `reach` of it. Returns whether the AABB reaches into the box. `wanted` has a bit for each
/// triangle to consider.
template <class Emit>
SUREFOOT_INLINE bool for_each_facet_near(const Obb& box, std::uint32_t object, const Bounds& core, double reach,
                                         const Emit& emit, unsigned wanted = ~0U) {
  static constexpr std::array<FaceAxes, 6> all_faces{FaceAxes::of(0), FaceAxes::of(1), FaceAxes::of(2),
                                                     FaceAxes::of(3), FaceAxes::of(4), FaceAxes::of(5)};
  const double squared_distance = length_squared(gaps_between(core, around({}, box.half_size)));
  if (squared_distance > square(reach)) return false;
  const std::array<double, 3> low{core.low.x, core.low.y, core.low.z};
  const std::array<double, 3> high{core.high.x, core.high.y, core.high.z};
  const std::array<double, 3> half{box.half_size.x, box.half_size.y, box.half_size.z};
  // Which faces point at the core is hard to predict, so they are found without a branch.
  unsigned faces = 0;
  const auto is_wanted = [wanted](unsigned face) { return (wanted >> 2 * face & 3) != 0; };
  SUREFOOT_UNROLL(3)
  for (unsigned axis = 0; axis < 3; ++axis) {
    faces |= (unsigned{-low[axis] >= half[axis]} & unsigned{is_wanted(2 * axis)}) << 2 * axis;
    faces |= (unsigned{high[axis] >= half[axis]} & unsigned{is_wanted(2 * axis + 1)}) << (2 * axis + 1);
  }
  const std::array<Vec3, 3> edges = box.half_edges();
  for (; faces != 0; faces &= faces - 1) {
    const unsigned face = std::countr_zero(faces);
    const FaceAxes& axes = all_faces[face];
    // How far the core gets to each side of the diagonal, times the diagonal's length.
    const double u = half[axes.first];
    const double v = half[axes.second];
    const double towards_first = high[axes.first] * v - low[axes.second] * u;
    const double towards_second = high[axes.second] * u - low[axes.first] * v;
    // An infinite reach times a face of no size is NaN, and that face counts as near.
    const auto is_near = [&](double t) { return !(-t * std::abs(t) > square(reach) * (square(u) + square(v))); };
    const auto triangles = box.face(edges, axes);
    const unsigned halves = wanted >> 2 * face;
    if ((halves & 1) != 0 && is_near(towards_first)) emit(Facet{triangles[0], 0, facet_id(object, 2 * face)});
    if ((halves & 2) != 0 && is_near(towards_second)) emit(Facet{triangles[1], 0, facet_id(object, 2 * face + 1)});
  }
  return squared_distance == 0;
}

/// The same for a region in the frame that the box is given in.
template <class Emit>
SUREFOOT_INLINE bool for_each_facet_near(const Obb& box, std::uint32_t object, const QueryRegion& region,
                                         const Emit& emit, unsigned wanted = ~0U) {
  return for_each_facet_near(box, object, box.frame.to_local(region.core), region.reach, emit, wanted);
}

/// The vector to a point from the closest point of a box that is centred on the origin.
inline Vec3 offset_from_box(const Vec3& point, const Vec3& half_size) {
  return point - lesser(greater(point, -half_size), half_size);
}

/// The fraction along a segment at which it is closest to a box that is centred on the origin.
[[nodiscard]] double closest_fraction_to_box(const Vec3& start, const Vec3& span, const Vec3& half_size);

/// The least translation that depenetrates a capsule whose axis reaches into the box. Nothing if the axis is outside.
[[nodiscard]] std::optional<Separation> deep_overlap(const Capsule& capsule, const Obb& box);

}  // namespace surefoot
