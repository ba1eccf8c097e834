// The arithmetic of the kernels. Highway compiles this file once for each instruction set, hence the unusual guard.
// It uses no fused multiply-add and no estimate, and never adds across lanes: those would differ between sets.

#if defined(SUREFOOT_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SUREFOOT_LANES_INL
#undef SUREFOOT_LANES_INL
#else
#define SUREFOOT_LANES_INL
#endif

#include <hwy/highway.h>

#include "base/tolerances.hpp"
#include "collision/facets.hpp"

HWY_BEFORE_NAMESPACE();
namespace surefoot::HWY_NAMESPACE {
inline namespace doubles {

namespace hn = hwy::HWY_NAMESPACE;

using RealTag = hn::CappedTag<double, FacetBlock::lanes>;
using Real = hn::Vec<RealTag>;
using RealMask = hn::Mask<RealTag>;
inline constexpr RealTag tag;
inline constexpr std::size_t width = hn::MaxLanes(tag);

struct Real3 {
  Real x, y, z;
};

HWY_INLINE Real all(double value) { return hn::Set(tag, value); }
HWY_INLINE Real3 all(const Vec3& v) { return {all(v.x), all(v.y), all(v.z)}; }
HWY_INLINE Real3 operator+(const Real3& a, const Real3& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
HWY_INLINE Real3 operator-(const Real3& a, const Real3& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
HWY_INLINE Real3 operator*(const Real3& a, Real k) { return {a.x * k, a.y * k, a.z * k}; }
HWY_INLINE Real dot(const Real3& a, const Real3& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
HWY_INLINE Real3 cross(const Real3& a, const Real3& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
HWY_INLINE Real3 choose(RealMask mask, const Real3& yes, const Real3& no) {
  return {hn::IfThenElse(mask, yes.x, no.x), hn::IfThenElse(mask, yes.y, no.y), hn::IfThenElse(mask, yes.z, no.z)};
}
HWY_INLINE Real up_to(Real value, Real limit) { return hn::Min(hn::Max(value, all(0)), limit); }

HWY_INLINE Real inverse_or_zero(Real value) {
  const RealMask usable = hn::Abs(value) > all(tolerance::least_divisor);
  return hn::IfThenElseZero(usable, all(1) / hn::IfThenElse(usable, value, all(1)));
}

/// As many facets of a block as fit in a vector.
struct FacetLanes {
  const FacetBlock& block;
  std::size_t first;

  HWY_INLINE Real operator()(const FacetBlock::Column& column) const { return hn::Load(tag, column.data() + first); }
  HWY_INLINE Real3 operator()(const FacetBlock::Columns& c) const {
    return {(*this)(c[0]), (*this)(c[1]), (*this)(c[2])};
  }
};

HWY_INLINE FacetLanes lanes_at(const FacetBatch& batch, std::size_t index) {
  return {batch.block_of(index), index % FacetBlock::lanes};
}

/// The closest points between edges and the vertical segment that rises from the origin.
struct EdgeDistance {
  Real squared_distance;
  /// From the facet's point to the segment's.
  Real3 offset;
  /// The height of the segment's point.
  Real height;
};

/// Finds where the edge passes closest as seen from above, and then projects from each segment onto the other in turn.
HWY_INLINE EdgeDistance nearest_to_edge(const Real3& from, const Real3& to, Real inverse_length, Real inverse_length_xz,
                                        Real length) {
  const Real3 edge = to - from;
  const Real xz = all(0) - (from.x * edge.x + from.z * edge.z);
  const Real first_height = up_to(from.y + up_to(xz * inverse_length_xz, all(1)) * edge.y, length);
  const Real along = up_to((xz + (first_height - from.y) * edge.y) * inverse_length, all(1));
  const Real3 point = from + edge * along;
  const Real height = up_to(point.y, length);
  const Real3 offset{all(0) - point.x, height - point.y, all(0) - point.z};
  return {dot(offset, offset), offset, height};
}

HWY_INLINE EdgeDistance nearer(const EdgeDistance& a, const EdgeDistance& b) {
  const RealMask second = b.squared_distance < a.squared_distance;
  return {hn::IfThenElse(second, b.squared_distance, a.squared_distance), choose(second, b.offset, a.offset),
          hn::IfThenElse(second, b.height, a.height)};
}

/// Whether points, measured from the first corner, are over the face or within `slack` of it.
HWY_INLINE RealMask is_over_face(const FacetLanes& lanes, const Real3& point, double slack) {
  const Real second = dot(point, lanes(lanes.block.to_second));
  const Real third = dot(point, lanes(lanes.block.to_third));
  return hn::And(hn::Min(second, third) >= all(-slack), second + third <= lanes(lanes.block.weight_limit) + all(slack));
}

/// The distance from facets, less their rounding, to an upright segment.
struct FacetDistance {
  Real distance;
  Real3 normal;
  /// The height on the segment of its nearest point.
  Real height;
  RealMask on_face;
};

HWY_INLINE FacetDistance distance_to(const FacetLanes& lanes, const Real3& base, Real length) {
  const FacetBlock& block = lanes.block;
  const Real3 a = lanes(block.corner[0]) - base;
  const Real3 b = lanes(block.corner[1]) - base;
  const Real3 c = lanes(block.corner[2]) - base;
  const EdgeDistance edges =
      nearer(nearer(nearest_to_edge(a, b, lanes(block.inverse_length[0]), lanes(block.inverse_length_xz[0]), length),
                    nearest_to_edge(b, c, lanes(block.inverse_length[1]), lanes(block.inverse_length_xz[1]), length)),
             nearest_to_edge(c, a, lanes(block.inverse_length[2]), lanes(block.inverse_length_xz[2]), length));
  const Real edge_distance = hn::Sqrt(edges.squared_distance);

  // The point of the segment that is nearest to the plane is an end, or the place where it passes through.
  const Real3 normal = lanes(block.normal);
  const Real plane = dot(normal, a);
  const Real height = up_to(plane * lanes(block.inverse_normal_y), length);
  const Real above = normal.y * height - plane;
  const RealMask on_face = is_over_face(lanes, {all(0) - a.x, height - a.y, all(0) - a.z}, 0);
  const Real side = hn::IfThenElse(above < all(0), all(-1), all(1));

  return {hn::IfThenElse(on_face, hn::Abs(above), edge_distance),
          choose(on_face, normal * side, edges.offset * inverse_or_zero(edge_distance)),
          hn::IfThenElse(on_face, height, edges.height), on_face};
}

}  // namespace doubles
}  // namespace surefoot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
