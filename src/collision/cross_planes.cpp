// The separating axis test of a box against a triangle or another box, with one axis in each lane.

#include <type_traits>

#include "collision/separating_axes.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "collision/cross_planes.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "collision/kernels-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace surefoot::HWY_NAMESPACE {
inline namespace doubles {
namespace {

using AxisColumn = SeparatingPlanes::Column;

/// For each axis, which edge of the box and which of the shape it is made from, or -1 for none.
alignas(64) constexpr AxisColumn box_edge_of{-1, -1, -1, 0, 1, 2, 0, 0, 0, 1, 1, 1, 2, 2, 2, -1};
alignas(64) constexpr AxisColumn shape_edge_of{0, 1, 2, -1, -1, -1, 0, 1, 2, 0, 1, 2, 0, 1, 2, -1};

/// Zero where the index is -1.
HWY_INLINE Real3 one_of(const AxisTriple& vectors, Real index) {
  return choose(index == all(0), all(vectors[0]),
                choose(index == all(1), all(vectors[1]), choose(index == all(2), all(vectors[2]), all(Vec3{}))));
}

HWY_INLINE Real radius_in_lanes(const Obb& box, const Real3& axis) {
  const Matrix& own = box.frame.axes();
  return dot(all(box.half_size),
             {hn::Abs(dot(all(own.x), axis)), hn::Abs(dot(all(own.y), axis)), hn::Abs(dot(all(own.z), axis))});
}

struct IntervalLanes {
  Real low, high;
};

HWY_INLINE IntervalLanes project_lanes(const Triangle& triangle, const Vec3& origin, const Real3& axis) {
  const Real a = dot(all(triangle.a - origin), axis);
  const Real b = dot(all(triangle.b - origin), axis);
  const Real c = dot(all(triangle.c - origin), axis);
  return {hn::Min(hn::Min(a, b), c), hn::Max(hn::Max(a, b), c)};
}

HWY_INLINE IntervalLanes project_lanes(const Obb& box, const Vec3& origin, const Real3& axis) {
  const Real middle = dot(all(box.frame.origin() - origin), axis);
  const Real radius = radius_in_lanes(box, axis);
  return {middle - radius, middle + radius};
}

/// The axes from `first` on, of length 1, or zero where there is none. A triangle's `face` has any length.
template <class Polytope>
HWY_INLINE Real3 axes_from(std::size_t first, const AxisTriple& own_edges, const AxisTriple& edges, const Vec3& face) {
  const Real own_index = hn::Load(tag, &box_edge_of[first]);
  const Real index = hn::Load(tag, &shape_edge_of[first]);
  const Real3 own = one_of(own_edges, own_index);
  const Real3 edge = one_of(edges, index);
  const RealMask is_own_face = index < all(0);
  const RealMask is_shape_face = own_index < all(0);
  constexpr bool is_triangle = std::is_same_v<Polytope, Triangle>;
  Real3 raw = cross(own, edge);
  if constexpr (is_triangle) raw = choose(hn::And(is_shape_face, index == all(0)), all(face), raw);
  const Real squared = dot(raw, raw);
  const RealMask exists = squared > all(tolerance::same_plane) * dot(own, own) * dot(edge, edge);
  const Real size = hn::Sqrt(hn::IfThenElse(exists, squared, all(1)));
  const Real3 unit = choose(exists, {raw.x / size, raw.y / size, raw.z / size}, all(Vec3{}));
  return choose(is_own_face, own, is_triangle ? unit : choose(is_shape_face, edge, unit));
}

/// The first of the planes that are crossed last, among those of the first `count` axes.
HWY_INLINE SeparatingPlanes::Crossing last_of(const SeparatingPlanes& planes,
                                              const std::array<AxisColumn, 2>& fractions, std::size_t count,
                                              double latest) {
  if (latest < 0) return {};
  for (std::size_t first = 0; first < count; first += width) {
    const RealMask ahead = hn::Load(tag, &fractions[0][first]) == all(latest);
    const auto lane = hn::FindFirstTrue(tag, hn::Or(ahead, hn::Load(tag, &fractions[1][first]) == all(latest)));
    if (lane >= 0) return {planes.plane(first + lane, fractions[0][first + lane] == latest ? 0 : 1), latest};
  }
  return {};
}

template <class Polytope>
HWY_INLINE bool cross_all(const Obb& box, const Polytope& shape, const Vec3& face, const Vec3& move, double slack,
                          SeparatingPlanes& planes) {
  const AxisTriple own_edges = edges_of(box);
  const AxisTriple edges = edges_of(shape);
  const Real parallel = all(tolerance::parallel * length(move));
  alignas(64) std::array<AxisColumn, 2> fractions;
  Real latest = all(-1);
  Real exit = all(1);
  for (std::size_t first = 0; first < SeparatingPlanes::axis_count; first += width) {
    const Real3 axis = axes_from<Polytope>(first, own_edges, edges, face);
    const RealMask exists = dot(axis, axis) > all(0);
    const IntervalLanes interval = project_lanes(shape, box.frame.origin(), axis);
    const Real radius = radius_in_lanes(box, axis);
    const Real opening = dot(all(move), axis);
    const auto cross_side = [&](std::size_t side, Real any_gap, Real closing) HWY_ATTR {
      const Real gap = hn::IfThenElse(exists, any_gap, all(-infinity));
      const Real room = gap + all(slack);
      const RealMask is_clear = hn::And(exists, gap >= all(-2 * slack));
      if (!hn::AllFalse(tag, hn::And(is_clear, hn::Or(closing <= parallel, room >= closing)))) return false;
      const RealMask leaves = hn::AndNot(is_clear, closing < all(0));
      const Real fraction = hn::IfThenElse(is_clear, hn::Max(room, all(0)), room) /
                            hn::IfThenElse(hn::Or(is_clear, leaves), closing, all(1));
      const Real entry = hn::IfThenElse(is_clear, fraction, all(-1));
      exit = hn::IfThenElse(leaves, hn::Min(exit, fraction), exit);
      latest = hn::Max(latest, entry);
      hn::Store(entry, tag, &fractions[side][first]);
      hn::Store(gap, tag, &planes.gaps[side][first]);
      return true;
    };
    if (!cross_side(0, hn::Neg(radius) - interval.high, hn::Neg(opening))) return false;
    if (!cross_side(1, interval.low - radius, opening)) return false;
    hn::Store(axis.x, tag, &planes.axes[0][first]);
    hn::Store(axis.y, tag, &planes.axes[1][first]);
    hn::Store(axis.z, tag, &planes.axes[2][first]);
  }
  const double last = hn::GetLane(hn::MaxOfLanes(tag, latest));
  if (last >= hn::GetLane(hn::MinOfLanes(tag, exit))) return false;
  double last_face = -1;
  for (std::size_t axis = 0; axis < SeparatingPlanes::face_count; ++axis) {
    last_face = std::max({last_face, fractions[0][axis], fractions[1][axis]});
  }
  planes.last = last_of(planes, fractions, SeparatingPlanes::axis_count, last);
  planes.last_face =
      last_face == last ? planes.last : last_of(planes, fractions, SeparatingPlanes::face_count, last_face);
  return true;
}

bool cross_triangle(const Obb& box, const Triangle& shape, const Vec3& move, double slack, SeparatingPlanes& planes) {
  return cross_all(box, shape, surefoot::cross(shape.b - shape.a, shape.c - shape.a), move, slack, planes);
}

bool cross_box(const Obb& box, const Obb& shape, const Vec3& move, double slack, SeparatingPlanes& planes) {
  return cross_all(box, shape, {}, move, slack, planes);
}

}  // namespace
}  // namespace doubles
}  // namespace surefoot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace surefoot {

HWY_EXPORT(cross_box);
HWY_EXPORT(cross_triangle);

bool cross_planes(const Obb& box, const Triangle& shape, const Vec3& move, double slack, SeparatingPlanes& planes) {
  return HWY_DYNAMIC_DISPATCH(cross_triangle)(box, shape, move, slack, planes);
}

bool cross_planes(const Obb& box, const Obb& shape, const Vec3& move, double slack, SeparatingPlanes& planes) {
  return HWY_DYNAMIC_DISPATCH(cross_box)(box, shape, move, slack, planes);
}

}  // namespace surefoot
#endif
