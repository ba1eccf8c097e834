#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <variant>

#include "base/tolerances.hpp"
#include "collision/boxes.hpp"

// An oriented box against one convex shape, by the separating axis theorem. A straight move changes the gap along each
// axis linearly, so a sweep is exact at any speed.

namespace surefoot {

using ConvexPiece = std::variant<Triangle, Obb, Capsule>;

struct SeparatingPlane {
  /// From the shape towards the box.
  Vec3 normal;
  double gap = -infinity;
};

using AxisTriple = std::array<Vec3, 3>;

struct AxisInterval {
  double low;
  double high;
};

inline double radius_along(const Obb& box, const Vec3& axis) {
  return dot(box.half_size, absolute(box.frame.vector_to_local(axis)));
}

inline AxisInterval project(const Triangle& triangle, const Vec3& origin, const Vec3& axis) {
  const auto [low, high] =
      std::minmax({dot(triangle.a - origin, axis), dot(triangle.b - origin, axis), dot(triangle.c - origin, axis)});
  return {low, high};
}

inline AxisInterval project(const Obb& box, const Vec3& origin, const Vec3& axis) {
  const double middle = dot(box.frame.origin() - origin, axis);
  const double radius = radius_along(box, axis);
  return {middle - radius, middle + radius};
}

inline AxisTriple edges_of(const Triangle& t) { return {t.b - t.a, t.c - t.b, t.a - t.c}; }
inline AxisTriple edges_of(const Obb& box) { return {box.frame.axes().y, box.frame.axes().x, box.frame.axes().z}; }

/// Of length 1, or zero for directions that are parallel.
inline Vec3 cross_axis(const Vec3& a, const Vec3& b) {
  const Vec3 axis = cross(a, b);
  return length_squared(axis) > tolerance::same_plane * length_squared(a) * length_squared(b) ? normalized(axis)
                                                                                              : Vec3{};
}

template <class Polytope>
std::array<SeparatingPlane, 2> planes_across(const Obb& box, const Polytope& shape, const Vec3& axis) {
  const auto [low, high] = project(shape, box.frame.origin(), axis);
  const double radius = radius_along(box, axis);
  return {SeparatingPlane{axis, -radius - high}, SeparatingPlane{Vec3{} - axis, low - radius}};
}

/// The planes across all the separating axes of a box and a triangle or another box, and when a move crosses them.
struct SeparatingPlanes {
  /// The shape's own faces come first, then the box's, and then the cross products of their edges.
  static constexpr std::size_t axis_count = 16;
  static constexpr std::size_t face_count = 3;
  using Column = std::array<double, axis_count>;

  struct Crossing {
    SeparatingPlane plane;
    /// Below 0 if there is no such plane.
    double fraction = -1;
  };

  /// These are left uninitialised until `cross_planes` fills them. Each axis has a plane on either side of the shape.
  /// One that does not exist has gaps of minus infinity.
  alignas(64) std::array<Column, 3> axes;
  std::array<Column, 2> gaps;
  /// Of the planes that are clear at the start, the last to be crossed, and the last such of the shape's own faces.
  Crossing last;
  Crossing last_face;

  [[nodiscard]] SeparatingPlane plane(std::size_t axis, std::size_t side) const {
    const Vec3 normal{axes[0][axis], axes[1][axis], axes[2][axis]};
    return {side == 0 ? normal : Vec3{} - normal, gaps[side][axis]};
  }

  template <class Visit>
  void for_each(const Visit& visit) const {
    for (std::size_t axis = 0; axis < axis_count; ++axis) {
      for (std::size_t side = 0; side < 2 && gaps[0][axis] > -infinity; ++side) visit(plane(axis, side));
    }
  }
};

/// Returns false if the two never overlap by more than `slack` during the move. A plane is clear at the start unless it
/// is overlapped by more than twice that.
[[nodiscard]] bool cross_planes(const Obb& box, const Triangle& shape, const Vec3& move, double slack,
                                SeparatingPlanes& planes);
[[nodiscard]] bool cross_planes(const Obb& box, const Obb& shape, const Vec3& move, double slack,
                                SeparatingPlanes& planes);

inline Bounds bounds_of(const Obb& box) { return box.frame.to_world(around({}, box.half_size)); }

/// A facet is round only as a sphere or a capsule.
inline ConvexPiece piece_of(const Facet& facet, bool is_round) {
  return is_round ? ConvexPiece(Capsule{facet.corners.a, facet.corners.b, facet.rounding}) : ConvexPiece(facet.corners);
}

/// The plane across the line between the nearest points.
[[nodiscard]] SeparatingPlane plane_between(const Obb& box, const Capsule& capsule);

/// The plane with the widest gap. In overlap that is the shortest way out.
[[nodiscard]] SeparatingPlane widest_plane(const Obb& box, const ConvexPiece& shape);

struct TimeOfImpact {
  double fraction = 0;
  /// From the shape towards the box. It is zero if they start in overlap.
  Vec3 normal;
};

/// An overlap that is shallower than `slack` is a touch, and no hit. A deeper one at the start is a hit at fraction 0.
[[nodiscard]] std::optional<TimeOfImpact> time_of_impact(const Obb& box, const ConvexPiece& shape, const Vec3& move,
                                                         double slack);

/// The middle of the part of the shape that is within `margin` of the box.
[[nodiscard]] Vec3 contact_point(const Obb& box, const ConvexPiece& shape, const Vec3& normal, double margin);

}  // namespace surefoot
