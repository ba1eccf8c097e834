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

  /// A region along the axes of `frame` that holds this one.
  [[nodiscard]] Region in(const Frame& frame) const {
    return {around(frame.to_local(center_of(core)), absolute(transposed(frame.axes)) * half_size_of(core)), reach};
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

  /// Bits 0, 1 and 2 of the index choose the positive side of X, Y and Z.
  [[nodiscard]] Vec3 corner(unsigned index) const {
    const auto side = [index](unsigned bit) { return (index & bit) != 0 ? 1.0 : -1.0; };
    return frame.to_world(product(half_size, {side(1), side(2), side(4)}));
  }

  /// The two triangles of the face -X, +X, -Y, +Y, -Z or +Z.
  [[nodiscard]] std::array<Triangle, 2> face(unsigned index) const {
    static constexpr std::array<std::array<unsigned, 4>, 6> corners{
        {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}}};
    const Vec3 a = corner(corners[index][0]);
    const Vec3 c = corner(corners[index][2]);
    return {Triangle{a, corner(corners[index][1]), c}, Triangle{a, c, corner(corners[index][3])}};
  }

  /// The triangle that holds a point of the surface, where the outward normal is `normal`.
  [[nodiscard]] std::uint32_t triangle_at(const Vec3& point, const Vec3& normal) const;
};

/// Emits the faces that a body in the region could touch from outside: those that are near it and turned towards it.
template <class Emit>
void for_each_facet_near(const FramedBox& box, std::uint32_t object, const Region& region, const Emit& emit) {
  const Bounds core = region.in(box.frame).core;
  const Vec3 gaps = gaps_between(core, around({}, box.half_size));
  if (length_squared(gaps) > square(region.reach)) return;
  for (unsigned face = 0; face < 6; ++face) {
    const int axis = static_cast<int>(face / 2);
    const double farthest_out = face % 2 == 0 ? -component(core.low, axis) : component(core.high, axis);
    if (farthest_out < component(box.half_size, axis)) continue;
    const auto triangles = box.face(face);
    emit(Facet{triangles[0], 0, facet_id(object, 2 * face)});
    emit(Facet{triangles[1], 0, facet_id(object, 2 * face + 1)});
  }
}

/// The shortest way out for a capsule whose axis reaches into the box, or nothing if it does not.
[[nodiscard]] std::optional<Separation> deep_overlap(const Capsule& capsule, const FramedBox& box);

}  // namespace surefoot
