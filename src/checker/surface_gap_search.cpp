#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <utility>
#include <vector>

#include "base/linear.hpp"
#include "checker/surface_gaps.hpp"
#include "level/shapes.hpp"

// A branch-and-bound search for the points of one surface that are far from another. Each triangle is split until the
// distances at its corners bound the distance all over it.

namespace surefoot::checker {
namespace {

/// In tolerances: a gap this wide is always found. The closer it is to 1, the more triangles must be split.
constexpr double guaranteed_gap = 1.5;
/// In body heights: the spacing of samples on a triangle that is wholly out of tolerance.
constexpr double far_spacing = 0.25;
/// In tolerances: how far each corner is moved towards its triangle's centroid, so that it lies on one face only.
constexpr double corner_inset = 1.0 / 256;
/// Once this many points have a gap, no more triangles are split, and only their corners are measured.
constexpr std::size_t max_gap_points = 4096;

struct GapSample {
  /// In the sub-shape's local space.
  Vec3 local;
  SurfacePoint point;
  /// The nearest point of the other surface. The distance is unsigned.
  WorldSeparation nearest;
};

using SampleTriangle = std::array<GapSample, 3>;

struct SurfaceGapSearch {
  CheckContext& context;
  ObjectIndex object;
  const Transform& transform;
  /// Set if the surface is a sphere or a capsule, onto which the samples are then projected.
  std::optional<Capsule> capsule;
  const World& other;
  double tolerance;
  const std::function<bool(const SurfacePoint&)>& matters;
  std::vector<SampleTriangle> open;
  SurfaceGaps gaps;

  void search(const std::vector<Triangle>& triangles) {
    for (const Triangle& triangle : triangles) {
      if (context.queries_left == 0) return;
      search(triangle);
    }
  }

  void search(const Triangle& triangle) {
    const Vec3 normal = cross(triangle.b - triangle.a, triangle.c - triangle.a);
    if (normal == Vec3{}) return;
    const Vec3 middle = (triangle.a + triangle.b + triangle.c) / 3;
    const auto corner = [&](const Vec3& at) {
      const double share = corner_inset * tolerance / length(product(middle - at, transform.scale));
      return measure(at + (middle - at) * std::min(share, 1.0), normal);
    };
    open.assign(1, {corner(triangle.a), corner(triangle.b), corner(triangle.c)});
    while (!open.empty() && context.queries_left > 0 && gaps.points.size() < max_gap_points) {
      const SampleTriangle corners = longest_side_first(open.back());
      open.pop_back();
      if (is_settled(corners)) continue;
      const GapSample half = measure((corners[0].local + corners[1].local) / 2, normal);
      open.push_back({corners[0], half, corners[2]});
      open.push_back({half, corners[1], corners[2]});
    }
  }

  /// Measures one point, and records it if it has a gap.
  GapSample measure(Vec3 local, Vec3 normal) {
    if (capsule) {
      const Vec3 axis{capsule->a.x, std::clamp(local.y, capsule->a.y, capsule->b.y), capsule->a.z};
      normal = normalized(local - axis);
      local = axis + normal * capsule->radius;
    }
    const SurfacePoint point{transform_point(transform, local),
                             normalized(rotate(transform.rotation, quotient(normal, transform.scale)))};
    ++context.work_done;
    if (context.queries_left > 0) --context.queries_left;
    WorldSeparation nearest = other.closest_point(point.position).value_or(WorldSeparation{});
    nearest.distance = std::abs(nearest.distance);
    if (nearest.distance > tolerance && matters(point) && !is_buried(context, object, point.position, nearest)) {
      gaps.add(point.position, nearest.distance);
    }
    return {local, point, nearest};
  }

  static double side_of(const SampleTriangle& corners, std::size_t from) {
    return length(corners.at((from + 1) % 3).point.position - corners.at(from).point.position);
  }

  static SampleTriangle longest_side_first(SampleTriangle corners) {
    const std::array sides{side_of(corners, 0), side_of(corners, 1), side_of(corners, 2)};
    std::rotate(corners.begin(), corners.begin() + (std::max_element(sides.begin(), sides.end()) - sides.begin()),
                corners.end());
    return corners;
  }

  /// An upper bound on how far a curved surface with these normals bulges between three points that are `side` apart.
  static double bulge(double side, const Vec3& a, const Vec3& b, const Vec3& c) {
    return side * std::max({length(a - b), length(b - c), length(c - a)}) / 4;
  }

  /// Whether splitting the triangle could show nothing new.
  [[nodiscard]] bool is_settled(const SampleTriangle& corners) const {
    const auto& [a, b, c] = corners;
    const double side = side_of(corners, 0);
    // Every point of the triangle is within `reach` of a corner, so its distance differs from that corner's by no more.
    const double reach = side * std::numbers::inv_sqrt3;
    const auto [least, most] = std::minmax({a.nearest.distance, b.nearest.distance, c.nearest.distance});
    if (reach <= (guaranteed_gap - 1) * tolerance || most + reach <= guaranteed_gap * tolerance) return true;
    if (least - reach > tolerance) return reach <= far_spacing * context.height();

    // If all three corners are nearest to the same triangle or convex shape, the distance is convex here, and so is
    // greatest at a corner.
    const Part& part = a.nearest;
    if (most > tolerance || part != static_cast<const Part&>(b.nearest) ||
        part != static_cast<const Part&>(c.nearest)) {
      return false;
    }
    const Object* solid = other.find(part.object);
    if (solid == nullptr) return true;
    const bool is_sheet = std::holds_alternative<Mesh>(solid->shape) || std::holds_alternative<Terrain>(solid->shape);
    const double own = capsule ? bulge(side, a.point.normal, b.point.normal, c.point.normal) : 0;
    const double its = is_sheet ? 0 : bulge(side, a.nearest.normal, b.nearest.normal, c.nearest.normal);
    return most + own + its <= guaranteed_gap * tolerance;
  }
};

}  // namespace

SurfaceGaps find_gaps(CheckContext& context, ObjectIndex object, const PlacedShape& side, const SubShape& sub_shape,
                      const PlacedShape& other, double tolerance,
                      const std::function<bool(const SurfacePoint&)>& matters) {
  if (context.queries_left == 0) return {};
  SurfaceGapSearch search{context,       object,    side.transform(), level::as_capsule(sub_shape.shape),
                          other.world(), tolerance, matters};
  const auto* terrain = std::get_if<Terrain>(&sub_shape.shape);
  if (terrain != nullptr && !terrain->is_flat()) {
    // The triangles of a large terrain would take gigabytes at once.
    const CellRange cells = terrain->cells();
    for (std::uint32_t row = 0; row < cells.rows && context.queries_left > 0; ++row) {
      search.search(terrain->triangles({0, row, cells.columns, 1}));
    }
  } else {
    search.search(level::triangulate(sub_shape.shape));
  }
  return std::move(search.gaps);
}

}  // namespace surefoot::checker
