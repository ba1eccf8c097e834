#include "character/box/convex_sweep.hpp"

#include <algorithm>

#include "base/tolerances.hpp"

namespace surefoot {
namespace {

bool is_clear(double gap, const BoxTolerances& tolerances) { return gap >= -2 * tolerances.slack; }

bool leaves_core_clear(const BoxWithCore& body, const SeparatingPlane& plane, const BoxTolerances& tolerances) {
  const double inset =
      project(body.core, body.box.frame.origin(), plane.normal).low + radius_along(body.box, plane.normal);
  return is_clear(plane.gap + inset, tolerances);
}

template <class Polytope>
std::optional<BoxOverlap> overlap_against(const BoxWithCore& body, const Polytope& shape,
                                          const BoxTolerances& tolerances, double max_gap) {
  SeparatingPlanes planes;
  if (!cross_planes(body.box, shape, {}, tolerances.slack, planes)) return std::nullopt;
  SeparatingPlane any;
  SeparatingPlane beside_core;
  planes.for_each([&](const SeparatingPlane& plane) {
    if (plane.gap > any.gap + tolerances.least_move) any = plane;
    if (plane.gap > beside_core.gap + tolerances.least_move && leaves_core_clear(body, plane, tolerances))
      beside_core = plane;
  });
  if (beside_core.gap > max_gap) return std::nullopt;
  return beside_core.gap > -infinity ? BoxOverlap{beside_core, false} : BoxOverlap{any, true};
}

std::optional<BoxOverlap> overlap_against(const BoxWithCore& body, const Capsule& capsule,
                                          const BoxTolerances& tolerances, double /*max_gap*/) {
  const SeparatingPlane plane = plane_between(body.box, capsule);
  if (is_clear(plane.gap, tolerances)) return std::nullopt;
  if (leaves_core_clear(body, plane, tolerances)) return BoxOverlap{plane, false};
  const SeparatingPlane from_core = plane_between(body.core, capsule);
  if (!is_clear(from_core.gap, tolerances)) return BoxOverlap{plane, true};
  const Vec3& normal = from_core.normal;
  const double inset = project(body.core, body.box.frame.origin(), normal).low + radius_along(body.box, normal);
  return BoxOverlap{{normal, from_core.gap - inset}, false};
}

bool closes_on(const SeparatingPlane& plane, const Vec3& move) {
  return -dot(move, plane.normal) > tolerance::parallel * length(move);
}

BoxImpact stopped_by(const SeparatingPlane& plane, double entry, const Vec3& move, const BoxTolerances& tolerances,
                     bool is_on_face = false) {
  const double closing = -dot(move, plane.normal);
  // After a graze, backing off to the skin would be a long way, so it is capped.
  const double back = std::min(tolerances.rest_gap(plane.normal) / closing, 4 * tolerances.skin / length(move));
  return {plane, entry, std::min(plane.gap / closing - back, entry), false, false, is_on_face};
}

template <class Kind>
std::optional<BoxImpact> going_deeper(const BoxWithCore& body, const Kind& shape, const Vec3& move,
                                      const BoxTolerances& tolerances) {
  const auto found = overlap_against(body, shape, tolerances, infinity);
  if (!found || !closes_on(found->plane, move)) return std::nullopt;
  return BoxImpact{found->plane, 0, 0, true, found->holds_core};
}

template <class Polytope>
std::optional<BoxImpact> sweep_against(const BoxWithCore& body, const Polytope& shape, const Vec3& move,
                                       const BoxTolerances& tolerances) {
  SeparatingPlanes planes;
  if (!cross_planes(body.box, shape, move, tolerances.slack, planes)) return std::nullopt;
  const SeparatingPlanes::Crossing& last = planes.last;
  const SeparatingPlanes::Crossing& last_face = planes.last_face;
  if (last.fraction < 0) return going_deeper(body, shape, move, tolerances);
  // A face wins over an edge that is met at much the same place, so the seams of a surface are never what blocks.
  const SeparatingPlane& face = last_face.plane;
  const bool is_on_face =
      last_face.fraction >= 0 && face.gap + dot(move, face.normal) * last.fraction >= -tolerances.lip;
  return stopped_by(is_on_face ? face : last.plane, last.fraction, move, tolerances, is_on_face);
}

// Conservative advancement. The gap is a convex function of the distance moved, so its tangents never overstate it.
std::optional<BoxImpact> sweep_against(const BoxWithCore& body, const Capsule& capsule, const Vec3& move,
                                       const BoxTolerances& tolerances) {
  constexpr int max_rounds = 64;
  SeparatingPlane plane = plane_between(body.box, capsule);
  if (!is_clear(plane.gap, tolerances)) return going_deeper(body, capsule, move, tolerances);
  double share = 0;
  for (int round = 0; round < max_rounds; ++round) {
    const double closing = -dot(move, plane.normal);
    if (!closes_on(plane, move) || plane.gap + tolerances.slack >= closing * (1 - share)) return std::nullopt;
    if (plane.gap <= tolerances.slack) break;
    share += plane.gap / closing;
    plane = plane_between(body.moved(move * share).box, capsule);
  }
  if (!closes_on(plane, move)) return std::nullopt;
  return stopped_by({plane.normal, plane.gap - dot(move, plane.normal) * share}, share, move, tolerances);
}

template <class Polytope>
std::optional<Vec3> polytope_lip_offset(const Obb& box, const Polytope& shape, const Vec3& way,
                                        const BoxTolerances& tolerances) {
  // Seen along the move, the outline of the Minkowski difference is made of the edges of the two shapes.
  SeparatingPlane best;
  for (const AxisTriple& edges : {edges_of(box), edges_of(shape)}) {
    for (const Vec3& edge : edges) {
      const Vec3 axis = cross_axis(way, edge);
      if (axis == Vec3{}) continue;
      for (const SeparatingPlane& plane : planes_across(box, shape, axis)) {
        if (plane.gap > best.gap) best = plane;
      }
    }
  }
  if (best.gap < -tolerances.lip) return std::nullopt;
  return best.normal * (tolerances.rest_gap(best.normal) - best.gap);
}

}  // namespace

BoxWithCore BoxWithCore::with_short_core(const BoxTolerances& tolerances) const {
  return {box, {core.frame, core.half_size - Vec3{0, tolerances.size / 2, 0}}};
}

std::optional<BoxOverlap> overlap_box(const BoxWithCore& body, const ConvexPiece& shape,
                                      const BoxTolerances& tolerances, double max_gap) {
  return std::visit([&](const auto& kind) { return overlap_against(body, kind, tolerances, max_gap); }, shape);
}

std::optional<BoxImpact> sweep_box(const BoxWithCore& body, const ConvexPiece& shape, const Vec3& move,
                                   const BoxTolerances& tolerances) {
  // Most sweeps look for a level floor under the box. All of its other axes would give the same or nothing.
  if (move.y < 0 && horizontal(move) == Vec3{} && is_over_level_face(body.box.frame.origin(), shape)) {
    const double gap = -body.box.half_size.y - (std::get<Triangle>(shape).a.y - body.box.frame.origin().y);
    const double room = gap + tolerances.slack;
    if (room >= -move.y) return std::nullopt;
    if (is_clear(gap, tolerances))
      return stopped_by({unit_y, gap}, std::max(room, 0.0) / -move.y, move, tolerances, true);
  }
  return std::visit([&](const auto& kind) { return sweep_against(body, kind, move, tolerances); }, shape);
}

bool is_over_level_face(const Vec3& point, const ConvexPiece& shape) {
  const auto* face = std::get_if<Triangle>(&shape);
  if (face == nullptr || face->a.y != face->b.y || face->a.y != face->c.y) return false;
  const Vec3 sides{cross(face->b - face->a, point - face->a).y, cross(face->c - face->b, point - face->b).y,
                   cross(face->a - face->c, point - face->c).y};
  return smallest(sides) > 0 || largest(sides) < 0;
}

std::optional<Vec3> lip_offset(const Obb& box, const ConvexPiece& shape, const Vec3& way,
                               const BoxTolerances& tolerances) {
  if (const auto* triangle = std::get_if<Triangle>(&shape)) return polytope_lip_offset(box, *triangle, way, tolerances);
  if (const auto* other = std::get_if<Obb>(&shape)) return polytope_lip_offset(box, *other, way, tolerances);
  return std::nullopt;
}

}  // namespace surefoot
