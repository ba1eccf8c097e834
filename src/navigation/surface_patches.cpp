#include "navigation/surface_patches.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include "collision/gather.hpp"

namespace surefoot::navigation {
namespace {

/// A triangle clipped by four planes has at most seven corners, but rounding can add some.
struct ClipPolygon {
  std::array<Vec3, 16> corners;
  std::size_t count = 0;

  void add(const Vec3& corner) {
    if (count < corners.size()) corners[count++] = corner;
  }
};

/// Sutherland-Hodgman clipping. It keeps the part where `dot(point, axis) <= limit`.
ClipPolygon clip_to_plane(const ClipPolygon& polygon, const Vec3& axis, double limit) {
  ClipPolygon kept;
  for (std::size_t i = 0; i < polygon.count; ++i) {
    const Vec3& from = polygon.corners[i];
    const Vec3& to = polygon.corners[(i + 1) % polygon.count];
    const double before = dot(from, axis) - limit;
    const double after = dot(to, axis) - limit;
    if (before <= 0) kept.add(from);
    if (before * after < 0) kept.add(from + (to - from) * (before / (before - after)));
  }
  return kept;
}

std::optional<SurfacePatch> triangle_patch(const Triangle& triangle, const Bounds& prism) {
  ClipPolygon polygon{{triangle.a, triangle.b, triangle.c}, 3};
  for (const Vec3& axis : {Vec3{1, 0, 0}, Vec3{0, 0, 1}}) {
    polygon = clip_to_plane(clip_to_plane(polygon, axis, dot(prism.high, axis)), -axis, -dot(prism.low, axis));
  }
  if (polygon.count == 0) return std::nullopt;
  SurfacePatch patch{.low = infinity, .high = -infinity};
  const Vec3& first = polygon.corners[0];
  for (std::size_t i = 0; i < polygon.count; ++i) {
    const Vec3& corner = polygon.corners[i];
    patch.middle += corner / static_cast<double>(polygon.count);
    patch.low = std::min(patch.low, corner.y);
    patch.high = std::max(patch.high, corner.y);
    if (i > 0) patch.area += std::abs(cross(polygon.corners[i - 1] - first, corner - first).y) / 2;
  }
  patch.normal_y = normalized(cross(triangle.b - triangle.a, triangle.c - triangle.a)).y;
  return patch;
}

std::optional<SurfacePatch> rounded_patch(const Facet& facet, const Bounds& prism) {
  const auto& [a, b, unused] = facet.corners;
  const Bounds bounds = grown(spanning(a, b), splat(facet.rounding));
  if (distance_between(bounds, prism) > 0) return std::nullopt;
  const Vec3 span = horizontal(b - a);
  const double share = span == Vec3{} ? (b.y > a.y ? 1 : 0) : dot(center_of(prism) - a, span) / length_squared(span);
  const Vec3 top = a + (b - a) * std::clamp(share, 0.0, 1.0) + unit_y * facet.rounding;
  return SurfacePatch{.middle = top, .low = bounds.low.y, .high = bounds.high.y, .is_round = true};
}

bool is_mirrored(const Collider& collider) {
  const auto& [x, y, z] = collider.frame.axes();
  return dot(cross(x, y), z) * collider.extent.x * collider.extent.y * collider.extent.z < 0;
}

}  // namespace

void for_each_surface_patch(const NavLevel& level, const Filter& filter, const Bounds& prism,
                            FunctionRef<void(const SurfacePatch&)> visit) {
  const double reach = (prism.high.x - prism.low.x) / 64;
  const QueryRegion in_world{level.frame.to_world(prism), reach};
  for_each_collider_near(level.static_world.data(), filter, in_world, [&](const Collider& collider) {
    const bool is_solid = collider.kind == Collider::Kind::box || collider.is_solid_mesh();
    const double side = is_mirrored(collider) ? -1 : 1;
    for_each_facet_near(collider, level.frame, {prism, reach}, [&](const Facet& facet) {
      auto patch = facet.rounding > 0 ? rounded_patch(facet, prism) : triangle_patch(facet.corners, prism);
      if (!patch || patch->high < prism.low.y || patch->low > prism.high.y) return;
      patch->normal_y *= side;
      patch->is_underside = is_solid && patch->normal_y < 0;
      visit(*patch);
    });
  });
}

}  // namespace surefoot::navigation
