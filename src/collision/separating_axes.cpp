#include "collision/separating_axes.hpp"

#include <span>

namespace surefoot {
namespace {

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

template <class Polytope>
SeparatingPlane widest_plane_of(const Obb& box, const Polytope& shape) {
  SeparatingPlane widest;
  for_each_plane(box, shape, [&](const SeparatingPlane& plane, bool /*is_face*/) {
    if (plane.gap > widest.gap) widest = plane;
    return true;
  });
  return widest;
}

SeparatingPlane widest_plane_of(const Obb& box, const Capsule& capsule) { return plane_between(box, capsule); }

template <class Polytope>
std::optional<TimeOfImpact> impact_on(const Obb& box, const Polytope& shape, const Vec3& move, double slack) {
  // The overlap is deeper than the slack from `entry` to `exit`.
  double entry = -1;
  double exit = 1;
  TimeOfImpact impact;
  const bool meets = for_each_plane(box, shape, [&](const SeparatingPlane& plane, bool /*is_face*/) {
    const double closing = -dot(move, plane.normal);
    const double room = plane.gap + slack;
    if (room < 0) {
      if (closing < 0) exit = std::min(exit, room / closing);
    } else if (room >= closing) {
      return false;
    } else if (room / closing > entry) {
      entry = room / closing;
      impact = {std::max(plane.gap, 0.0) / closing, plane.normal};
    }
    return entry < exit;
  });
  if (!meets) return std::nullopt;
  return entry < 0 ? TimeOfImpact{0, widest_plane_of(box, shape).normal} : impact;
}

// Conservative advancement. The gap is a convex function of the distance moved, so its tangents never overstate it.
std::optional<TimeOfImpact> impact_on(const Obb& box, const Capsule& capsule, const Vec3& move, double slack) {
  constexpr int max_rounds = 64;
  SeparatingPlane plane = plane_between(box, capsule);
  double fraction = 0;
  for (int round = 0; round < max_rounds && plane.gap >= -slack; ++round) {
    const double closing = -dot(move, plane.normal);
    if (plane.gap + slack >= closing * (1 - fraction)) return std::nullopt;
    if (plane.gap <= slack) break;
    fraction += plane.gap / closing;
    plane = plane_between(box.moved(move * fraction), capsule);
  }
  return TimeOfImpact{fraction, plane.normal};
}

}  // namespace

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

SeparatingPlane widest_plane(const Obb& box, const ConvexPiece& shape) {
  return std::visit([&](const auto& kind) { return widest_plane_of(box, kind); }, shape);
}

std::optional<TimeOfImpact> time_of_impact(const Obb& box, const ConvexPiece& shape, const Vec3& move, double slack) {
  return std::visit([&](const auto& kind) { return impact_on(box, kind, move, slack); }, shape);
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
