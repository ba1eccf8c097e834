#include "planner/ground_facets.hpp"

#include <array>

#include "collision/gather.hpp"
#include "collision/rays.hpp"
#include "planner/measures.hpp"

namespace surefoot::planner {
namespace {

/// A triangle that four planes have cut has at most seven corners, but rounding can add some.
struct Outline {
  std::array<Vec3, 16> corners;
  std::size_t count = 0;

  void add(const Vec3& corner) {
    if (count < corners.size()) corners[count++] = corner;
  }
};

Outline kept_below(const Outline& outline, const Vec3& axis, double limit) {
  Outline kept;
  for (std::size_t i = 0; i < outline.count; ++i) {
    const Vec3& from = outline.corners[i];
    const Vec3& to = outline.corners[(i + 1) % outline.count];
    const double before = dot(from, axis) - limit;
    const double after = dot(to, axis) - limit;
    if (before <= 0) kept.add(from);
    if (before * after < 0) kept.add(from + (to - from) * (before / (before - after)));
  }
  return kept;
}

std::optional<GroundFacet> flat_part(const Triangle& triangle, const Bounds& prism) {
  Outline outline{{triangle.a, triangle.b, triangle.c}, 3};
  for (const Vec3& axis : {Vec3{1, 0, 0}, Vec3{0, 0, 1}}) {
    outline = kept_below(kept_below(outline, axis, dot(prism.high, axis)), -axis, -dot(prism.low, axis));
  }
  if (outline.count == 0) return std::nullopt;
  GroundFacet part{.low = infinity, .high = -infinity};
  const Vec3& first = outline.corners[0];
  for (std::size_t i = 0; i < outline.count; ++i) {
    const Vec3& corner = outline.corners[i];
    part.middle += corner / static_cast<double>(outline.count);
    part.low = std::min(part.low, corner.y);
    part.high = std::max(part.high, corner.y);
    if (i > 0) part.area += std::abs(cross(outline.corners[i - 1] - first, corner - first).y) / 2;
  }
  part.flatness = normalized(cross(triangle.b - triangle.a, triangle.c - triangle.a)).y;
  return part;
}

std::optional<GroundFacet> round_part(const Facet& facet, const Bounds& prism) {
  const auto& [a, b, unused] = facet.corners;
  const Bounds bounds = grown(spanning(a, b), splat(facet.rounding));
  if (distance_between(bounds, prism) > 0) return std::nullopt;
  const Vec3 span = horizontal(b - a);
  const double share = span == Vec3{} ? (b.y > a.y ? 1 : 0) : dot(center_of(prism) - a, span) / length_squared(span);
  const Vec3 top = a + (b - a) * std::clamp(share, 0.0, 1.0) + unit_y * facet.rounding;
  return GroundFacet{.middle = top, .low = bounds.low.y, .high = bounds.high.y, .is_round = true};
}

bool is_mirrored(const Collider& collider) {
  const auto& [x, y, z] = collider.frame.axes();
  return dot(cross(x, y), z) * collider.extent.x * collider.extent.y * collider.extent.z < 0;
}

}  // namespace

void for_each_ground_facet(const Scenery& scenery, const Filter& filter, const Bounds& prism,
                           const std::function<void(const GroundFacet&)>& visit) {
  const double reach = (prism.high.x - prism.low.x) / 64;
  const QueryRegion in_world{scenery.frame.to_world(prism), reach};
  for_each_collider_near(scenery.still.data(), filter, in_world, [&](const Collider& collider) {
    const bool is_solid =
        collider.kind == Collider::Kind::box || (collider.mesh && collider.mesh->is_closed() && !collider.hollow);
    const double side = is_mirrored(collider) ? -1 : 1;
    for_each_facet_near(collider, scenery.frame, {prism, reach}, [&](const Facet& facet) {
      auto part = facet.rounding > 0 ? round_part(facet, prism) : flat_part(facet.corners, prism);
      if (!part || part->high < prism.low.y || part->low > prism.high.y) return;
      part->flatness *= side;
      part->is_underside = is_solid && part->flatness < 0;
      visit(*part);
    });
  });
}

}  // namespace surefoot::planner
