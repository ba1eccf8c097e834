#include "character/box/convex_sweep.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "base/tolerances.hpp"

namespace surefoot {
namespace {

using AxisTriple = std::array<Vec3, 3>;

struct AxisInterval {
  double low;
  double high;
};

double radius_along(const Obb& box, const Vec3& axis) {
  return dot(box.half_size, absolute(box.frame.vector_to_local(axis)));
}

AxisInterval project(const Triangle& triangle, const Vec3& origin, const Vec3& axis) {
  const auto [low, high] =
      std::minmax({dot(triangle.a - origin, axis), dot(triangle.b - origin, axis), dot(triangle.c - origin, axis)});
  return {low, high};
}

AxisInterval project(const Obb& box, const Vec3& origin, const Vec3& axis) {
  const double middle = dot(box.frame.origin() - origin, axis);
  const double radius = radius_along(box, axis);
  return {middle - radius, middle + radius};
}

AxisTriple edges_of(const Triangle& t) { return {t.b - t.a, t.c - t.b, t.a - t.c}; }
AxisTriple edges_of(const Obb& box) { return {box.frame.axes().y, box.frame.axes().x, box.frame.axes().z}; }

/// Of length 1, or zero for directions that are parallel.
Vec3 cross_axis(const Vec3& a, const Vec3& b) {
  const Vec3 axis = cross(a, b);
  return length_squared(axis) > tolerance::same_plane * length_squared(a) * length_squared(b) ? normalized(axis)
                                                                                              : Vec3{};
}

AxisTriple faces_of(const Triangle& triangle) {
  return {normalized(cross(triangle.b - triangle.a, triangle.c - triangle.a))};
}
AxisTriple faces_of(const Obb& box) { return edges_of(box); }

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

bool is_clear(double gap, const BoxTolerances& tolerances) { return gap >= -2 * tolerances.slack; }

bool leaves_core_clear(const BoxWithCore& body, const SeparatingPlane& plane, const BoxTolerances& tolerances) {
  const double inset =
      project(body.core, body.box.frame.origin(), plane.normal).low + radius_along(body.box, plane.normal);
  return is_clear(plane.gap + inset, tolerances);
}

/// The plane across the line between the nearest points.
SeparatingPlane plane_between(const Obb& box, const Capsule& capsule) {
  const Vec3 start = box.frame.to_local(capsule.a);
  const Vec3 span = box.frame.vector_to_local(capsule.b - capsule.a);
  const Vec3 out = offset_from_box(start + span * closest_fraction_to_box(start, span, box.half_size), box.half_size);
  const double distance = length(out);
  if (distance <= tolerance::least_move * capsule.radius) {
    if (const auto deep = deep_overlap(capsule, box)) return {Vec3{} - deep->normal, deep->distance};
  }
  return {distance > 0 ? box.frame.vector_to_world(out / -distance) : unit_y, distance - capsule.radius};
}

template <class Polytope>
std::optional<BoxOverlap> overlap_against(const BoxWithCore& body, const Polytope& shape,
                                          const BoxTolerances& tolerances, double max_gap) {
  SeparatingPlane any;
  SeparatingPlane beside_core;
  const bool overlaps = for_each_plane(body.box, shape, [&](const SeparatingPlane& plane, bool /*is_face*/) {
    if (plane.gap > any.gap + tolerances.least_move) any = plane;
    if (plane.gap > beside_core.gap + tolerances.least_move && leaves_core_clear(body, plane, tolerances))
      beside_core = plane;
    return !is_clear(plane.gap, tolerances) && beside_core.gap <= max_gap;
  });
  if (!overlaps) return std::nullopt;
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

BoxImpact stopped_by(const SeparatingPlane& plane, double entry, const Vec3& move, const BoxTolerances& tolerances) {
  const double closing = -dot(move, plane.normal);
  // After a graze, backing off to the skin would be a long way, so it is capped.
  const double back = std::min(tolerances.rest_gap(plane.normal) / closing, 4 * tolerances.skin / length(move));
  return {plane, entry, std::min(plane.gap / closing - back, entry)};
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
  const double parallel = tolerance::parallel * length(move);
  struct PlaneCrossing {
    SeparatingPlane plane;
    double share = -1;
  };
  PlaneCrossing last;
  PlaneCrossing last_face;
  double exit = 1;
  const bool may_meet = for_each_plane(body.box, shape, [&](const SeparatingPlane& plane, bool is_face) {
    const double closing = -dot(move, plane.normal);
    const double room = plane.gap + tolerances.slack;
    if (!is_clear(plane.gap, tolerances)) {
      if (closing < 0) exit = std::min(exit, room / closing);
      return true;
    }
    if (closing <= parallel || room >= closing) return false;
    const PlaneCrossing crossing{plane, std::max(room, 0.0) / closing};
    if (crossing.share > last.share) last = crossing;
    if (is_face && crossing.share > last_face.share) last_face = crossing;
    return true;
  });
  if (!may_meet || last.share >= exit) return std::nullopt;
  if (last.share < 0) return going_deeper(body, shape, move, tolerances);
  // A face wins over an edge that is met at much the same place, so the seams of a surface are never what blocks.
  const SeparatingPlane& face = last_face.plane;
  const bool is_on_face = last_face.share >= 0 && face.gap + dot(move, face.normal) * last.share >= -tolerances.lip;
  return stopped_by(is_on_face ? face : last.plane, last.share, move, tolerances);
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

/// A triangle clipped to a box about the origin, by Sutherland-Hodgman.
class ClippedTriangle {
 public:
  ClippedTriangle(const Triangle& triangle, const Vec3& half_size) : corners_{triangle.a, triangle.b, triangle.c} {
    for (int axis = 0; axis < 3; ++axis) {
      for (const double side : {-1.0, 1.0}) cut(axis, side, component(half_size, axis));
    }
  }

  [[nodiscard]] std::span<const Vec3> corners() const { return std::span(corners_).first(count_); }

 private:
  void cut(int axis, double side, double limit) {
    const auto before = corners_;
    const std::size_t count = count_;
    count_ = 0;
    for (std::size_t i = 0; i < count && count_ + 2 <= corners_.size(); ++i) {
      const Vec3& from = before[i];
      const Vec3& to = before[(i + 1) % count];
      const double from_out = component(from, axis) * side - limit;
      const double to_out = component(to, axis) * side - limit;
      if (from_out <= 0) corners_[count_++] = from;
      if ((from_out <= 0) != (to_out <= 0)) corners_[count_++] = from + (to - from) * (from_out / (from_out - to_out));
    }
  }

  std::array<Vec3, 12> corners_;
  std::size_t count_ = 3;
};

Vec3 middle_within(const Obb& box, std::span<const Triangle> triangles, double margin) {
  const Frame& frame = box.frame;
  Bounds outline;
  Vec3 sum;
  double count = 0;
  for (const auto& [a, b, c] : triangles) {
    const ClippedTriangle part({frame.to_local(a), frame.to_local(b), frame.to_local(c)},
                               box.half_size + splat(margin));
    for (const Vec3& corner : part.corners()) {
      outline = merged(outline, corner);
      sum += corner;
      ++count;
    }
  }
  if (count == 0) return closest_point(frame.origin(), triangles.front());
  // A patch that lies flat on a face of the box has a middle that does not depend on how it is cut into triangles.
  const bool is_flat = -largest(-half_size_of(outline)) <= margin * tolerance::least_move;
  const Vec3 middle = frame.to_world(is_flat ? center_of(outline) : sum / count);
  return triangles.size() == 1 ? closest_point(middle, triangles.front()) : middle;
}

}  // namespace

BoxWithCore BoxWithCore::moved(const Vec3& by) const {
  return {{{box.frame.origin() + by, box.frame.axes()}, box.half_size},
          {{core.frame.origin() + by, core.frame.axes()}, core.half_size}};
}

BoxWithCore BoxWithCore::with_short_core(const BoxTolerances& tolerances) const {
  return {box, {core.frame, core.half_size - Vec3{0, tolerances.size / 2, 0}}};
}

Bounds bounds_of(const Obb& box) { return box.frame.to_world(around({}, box.half_size)); }

std::optional<BoxOverlap> overlap_box(const BoxWithCore& body, const ConvexPiece& shape,
                                      const BoxTolerances& tolerances, double max_gap) {
  return std::visit([&](const auto& kind) { return overlap_against(body, kind, tolerances, max_gap); }, shape);
}

std::optional<BoxImpact> sweep_box(const BoxWithCore& body, const ConvexPiece& shape, const Vec3& move,
                                   const BoxTolerances& tolerances) {
  return std::visit([&](const auto& kind) { return sweep_against(body, kind, move, tolerances); }, shape);
}

std::optional<Vec3> lip_offset(const Obb& box, const ConvexPiece& shape, const Vec3& way,
                               const BoxTolerances& tolerances) {
  if (const auto* triangle = std::get_if<Triangle>(&shape)) return polytope_lip_offset(box, *triangle, way, tolerances);
  if (const auto* other = std::get_if<Obb>(&shape)) return polytope_lip_offset(box, *other, way, tolerances);
  return std::nullopt;
}

Vec3 contact_point(const Obb& box, const ConvexPiece& shape, const Vec3& normal, double margin) {
  if (const auto* triangle = std::get_if<Triangle>(&shape)) return middle_within(box, {triangle, 1}, margin);
  if (const auto* other = std::get_if<Obb>(&shape)) {
    return middle_within(box, other->face(other->triangle_at(other->frame.origin(), normal) / 2), margin);
  }
  const auto& [a, b, radius] = *std::get_if<Capsule>(&shape);
  const double share = closest_fraction_to_box(box.frame.to_local(a), box.frame.vector_to_local(b - a), box.half_size);
  return a + (b - a) * share + normal * radius;
}

}  // namespace surefoot
