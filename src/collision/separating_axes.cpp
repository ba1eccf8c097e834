#include "collision/separating_axes.hpp"

#include <span>
#include <utility>

namespace surefoot {
namespace {

/// A triangle clipped to a box about the origin, by Sutherland-Hodgman.
class ClippedTriangle {
 public:
  ClippedTriangle(const Triangle& triangle, const Vec3& half_size) {
    const auto& [a, b, c] = triangle;
    lists_[0][0] = {a.x, a.y, a.z};
    lists_[0][1] = {b.x, b.y, b.z};
    lists_[0][2] = {c.x, c.y, c.z};
    const Bounds bounds{lesser(lesser(a, b), c), greater(greater(a, b), c)};
    if (gaps_between(bounds, around({}, half_size)) != Vec3{}) count_ = 0;
    for (int axis = 0; axis < 3; ++axis) {
      const double limit = component(half_size, axis);
      if (component(bounds.low, axis) < -limit) cut(axis, -1, limit);
      if (component(bounds.high, axis) > limit) cut(axis, 1, limit);
    }
  }

  [[nodiscard]] std::size_t size() const { return count_; }
  [[nodiscard]] Vec3 operator[](std::size_t index) const {
    const auto& [x, y, z] = lists_[current_][index];
    return {x, y, z};
  }

 private:
  using Corner = std::array<double, 3>;
  static constexpr std::size_t capacity = 12;

  void cut(int axis, double side, double limit) {
    const auto& before = lists_[current_];
    auto& after = lists_[current_ ^= 1];
    const std::size_t count = std::exchange(count_, 0);
    for (std::size_t i = 0; i < count && count_ + 2 <= capacity; ++i) {
      const Corner& from = before[i];
      const Corner& to = before[i + 1 < count ? i + 1 : 0];
      const double from_out = from[axis] * side - limit;
      const double to_out = to[axis] * side - limit;
      if (from_out <= 0) after[count_++] = from;
      if ((from_out <= 0) == (to_out <= 0)) continue;
      const double share = from_out / (from_out - to_out);
      for (std::size_t k = 0; k < 3; ++k) after[count_][k] = from[k] + (to[k] - from[k]) * share;
      ++count_;
    }
  }

  /// Each cut reads one and writes the other.
  std::array<std::array<Corner, capacity>, 2> lists_;
  std::size_t current_ = 0;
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
    for (std::size_t i = 0; i < part.size(); ++i) {
      outline = {lesser(outline.low, part[i]), greater(outline.high, part[i])};
      sum += part[i];
      ++count;
    }
  }
  if (count == 0) return closest_point(frame.origin(), triangles.front());
  // A patch that lies flat on a face of the box has a middle that does not depend on how it is cut into triangles.
  const bool is_flat = -largest(-half_size_of(outline)) <= margin * tolerance::least_move;
  const Vec3 middle = frame.to_world(is_flat ? center_of(outline) : sum / count);
  return triangles.size() == 1 ? closest_point(middle, triangles.front()) : middle;
}

/// The middle of where two AABBs meet, on the face of the second that has this normal.
Vec3 middle_between_aabbs(const Obb& box, const Obb& other, const Vec3& normal) {
  const Bounds own = bounds_of(box);
  const Bounds its = bounds_of(other);
  const Vec3 middle = (greater(own.low, its.low) + lesser(own.high, its.high)) * 0.5;
  const Vec3 on_face =
      middle + normal * (dot(other.frame.origin() - middle, normal) + dot(other.half_size, absolute(normal)));
  return lesser(greater(on_face, its.low), its.high);
}

template <class Polytope>
SeparatingPlane widest_plane_of(const Obb& box, const Polytope& shape) {
  SeparatingPlanes planes;
  // With this slack no plane is clear, so all are worked out.
  (void)cross_planes(box, shape, {}, -infinity, planes);
  SeparatingPlane widest;
  planes.for_each([&](const SeparatingPlane& plane) {
    if (plane.gap > widest.gap) widest = plane;
  });
  return widest;
}

SeparatingPlane widest_plane_of(const Obb& box, const Capsule& capsule) { return plane_between(box, capsule); }

template <class Polytope>
std::optional<TimeOfImpact> impact_on(const Obb& box, const Polytope& shape, const Vec3& move, double slack) {
  SeparatingPlanes planes;
  if (!cross_planes(box, shape, move, slack, planes)) return std::nullopt;
  if (planes.last.fraction < 0) return TimeOfImpact{};
  const auto& [normal, gap] = planes.last.plane;
  return TimeOfImpact{std::max(gap, 0.0) / -dot(move, normal), normal};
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
    if (box.frame.is_aligned() && other->frame.is_aligned()) return middle_between_aabbs(box, *other, normal);
    return middle_within(box, other->face(other->triangle_at(other->frame.origin(), normal) / 2), margin);
  }
  const auto& [a, b, radius] = *std::get_if<Capsule>(&shape);
  const double share = closest_fraction_to_box(box.frame.to_local(a), box.frame.vector_to_local(b - a), box.half_size);
  return a + (b - a) * share + normal * radius;
}

}  // namespace surefoot
