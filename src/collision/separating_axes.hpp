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

inline AxisTriple faces_of(const Triangle& triangle) {
  return {normalized(cross(triangle.b - triangle.a, triangle.c - triangle.a))};
}
inline AxisTriple faces_of(const Obb& box) { return edges_of(box); }

template <class Polytope>
std::array<SeparatingPlane, 2> planes_across(const Obb& box, const Polytope& shape, const Vec3& axis) {
  const auto [low, high] = project(shape, box.frame.origin(), axis);
  const double radius = radius_along(box, axis);
  return {SeparatingPlane{axis, -radius - high}, SeparatingPlane{Vec3{} - axis, low - radius}};
}

/// Calls `visit(plane, is_face)`, for the shape's own faces first, until it returns false. Returns false if it did.
template <class Polytope, class Visit>
bool for_each_plane(const Obb& box, const Polytope& shape, const Visit& visit) {
  const auto try_axis = [&](const Vec3& axis, bool is_face) {
    if (axis == Vec3{}) return true;
    const auto [ahead, behind] = planes_across(box, shape, axis);
    return visit(ahead, is_face) && visit(behind, is_face);
  };
  for (const Vec3& face : faces_of(shape)) {
    if (!try_axis(face, true)) return false;
  }
  for (const Vec3& face : faces_of(box)) {
    if (!try_axis(face, false)) return false;
  }
  for (const Vec3& own : edges_of(box)) {
    for (const Vec3& edge : edges_of(shape)) {
      if (!try_axis(cross_axis(own, edge), false)) return false;
    }
  }
  return true;
}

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
  /// From the shape towards the box.
  Vec3 normal;
};

/// An overlap that is shallower than `slack` is a touch, and no hit. A deeper one at the start is a hit at fraction 0.
[[nodiscard]] std::optional<TimeOfImpact> time_of_impact(const Obb& box, const ConvexPiece& shape, const Vec3& move,
                                                         double slack);

/// The middle of the part of the shape that is within `margin` of the box.
[[nodiscard]] Vec3 contact_point(const Obb& box, const ConvexPiece& shape, const Vec3& normal, double margin);

}  // namespace surefoot
