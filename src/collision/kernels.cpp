#include "collision/kernels.hpp"

#include <algorithm>
#include <bit>

#include "base/linear.hpp"
#include "collision/rays.hpp"
#include "surefoot/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "collision/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "collision/kernels-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace surefoot::HWY_NAMESPACE {
inline namespace doubles {
namespace {

/// A vector's lanes, in memory.
struct Spilled {
  alignas(64) std::array<double, width> lane;

  HWY_INLINE explicit Spilled(Real value) { hn::Store(value, tag, lane.data()); }
  /// Adding zero turns -0 into 0: instruction sets disagree on which of the two is the minimum.
  HWY_INLINE double operator[](std::size_t index) const { return lane[index] + 0.0; }
};

HWY_INLINE Vec3 lane_of(const Real3& v, int lane) {
  return {Spilled(v.x)[lane], Spilled(v.y)[lane], Spilled(v.z)[lane]};
}

HWY_INLINE unsigned bits_of(RealMask mask) {
  std::array<std::uint8_t, 8> bytes{};
  hn::StoreMaskBits(tag, mask, bytes.data());
  return bytes[0];
}

/// Of the lanes in `mask`, the one with the least (value, id), if that beats the best so far. Otherwise -1.
HWY_INLINE int winning_lane(const FacetLanes& lanes, RealMask mask, Real values, double& best, FacetId& best_id) {
  unsigned bits = bits_of(hn::And(mask, values <= all(best)));
  if (bits == 0) return -1;
  const Spilled value(values);
  int winner = -1;
  for (; bits != 0; bits &= bits - 1) {
    const int lane = std::countr_zero(bits);
    const FacetId id = lanes.block.id[lanes.first + lane];
    if (value[lane] < best || (value[lane] == best && id < best_id)) {
      best = value[lane];
      best_id = id;
      winner = lane;
    }
  }
  return winner;
}

HWY_INLINE Vec3 face_normal_of(const FacetLanes& lanes, int lane) {
  const auto& normal = lanes.block.normal;
  return {normal[0][lanes.first + lane], normal[1][lanes.first + lane], normal[2][lanes.first + lane]};
}

HWY_INLINE ContactPoint contact_of(const FacetLanes& lanes, const FacetDistance& found, int lane,
                                   const UprightCapsule& body) {
  const double rounding = lanes.block.rounding[lanes.first + lane];
  const double distance = Spilled(found.distance)[lane] - rounding;
  const Vec3 face = face_normal_of(lanes, lane);
  Vec3 normal = lane_of(found.normal, lane);
  // An axis that lies on the facet has no direction to it.
  if (normal == Vec3{}) normal = face == Vec3{} ? unit_y : face;
  ContactPoint contact;
  contact.gap = distance - body.radius;
  contact.point = body.base + Vec3{0, Spilled(found.height)[lane], 0} - normal * distance;
  contact.normal = normal;
  contact.face_normal = face == Vec3{} ? normal : surefoot::dot(face, normal) < 0 ? Vec3{} - face : face;
  contact.id = lanes.block.id[lanes.first + lane];
  contact.on_edge = rounding == 0 && (bits_of(found.on_face) >> lane & 1) == 0;
  return contact;
}

void prepare_lanes(FacetBlock& block, std::size_t first) {
  const FacetLanes lanes{block, first};
  const auto store = [first](Real value, FacetBlock::Column& to) HWY_ATTR { hn::Store(value, tag, to.data() + first); };
  const auto store3 = [&store](const Real3& value, FacetBlock::Columns& to) HWY_ATTR {
    store(value.x, to[0]);
    store(value.y, to[1]);
    store(value.z, to[2]);
  };

  Real longest = all(0);
  for (std::size_t i = 0; i < 3; ++i) {
    const Real3 edge = lanes(block.corner[(i + 1) % 3]) - lanes(block.corner[i]);
    const Real xz = edge.x * edge.x + edge.z * edge.z;
    const Real squared_length = xz + edge.y * edge.y;
    store(inverse_or_zero(squared_length), block.inverse_length[i]);
    store(inverse_or_zero(xz), block.inverse_length_xz[i]);
    longest = hn::Max(longest, squared_length);
  }

  const Real3 second = lanes(block.corner[1]) - lanes(block.corner[0]);
  const Real3 third = lanes(block.corner[2]) - lanes(block.corner[0]);
  const Real3 area = cross(second, third);
  const Real area_size = hn::Sqrt(dot(area, area));
  const RealMask has_face = area_size > longest * all(tolerance::sliver);
  const Real inverse_area = inverse_or_zero(hn::IfThenElseZero(has_face, area_size));
  const Real3 normal = area * inverse_area;
  store3(normal, block.normal);
  store(inverse_or_zero(normal.y), block.inverse_normal_y);
  store3(cross(third, normal) * inverse_area, block.to_second);
  store3(cross(normal, second) * inverse_area, block.to_third);
  store(hn::IfThenElse(has_face, all(1), all(-1)), block.weight_limit);
}

/// Pads the last vector with copies of its first facet, which cannot change any answer.
HWY_INLINE void fill_up(FacetBatch& batch, std::size_t index, std::size_t used) {
  FacetBlock& block = batch.block_of(index);
  const auto fill = [used](auto* lanes) HWY_ATTR {
    const hn::Rebind<std::remove_pointer_t<decltype(lanes)>, RealTag> kind;
    hn::Store(hn::IfThenElse(hn::FirstN(kind, used), hn::Load(kind, lanes), hn::Set(kind, *lanes)), kind, lanes);
  };
  const std::size_t first = index % FacetBlock::lanes;
  HWY_UNROLL(9)
  for (std::size_t i = 0; i < 9; ++i) fill(&block.corner[i / 3][i % 3][first]);
  fill(&block.rounding[first]);
  fill(&block.id[first]);
}

void prepare_batch(FacetBatch& batch) {
  if (const std::size_t used = batch.size() % width; used > 0) fill_up(batch, batch.size() - used, used);
  for (std::size_t i = 0; i < batch.size(); i += width) prepare_lanes(batch.block_of(i), i % FacetBlock::lanes);
}

/// How far the segment is to one side of each facet's plane. It is negative where the segment passes through.
struct PlaneDistance {
  Real distance;
  /// Towards the segment.
  Real3 normal;
  /// From the first corner to the segment's nearer end.
  Real3 offset;
};

HWY_INLINE PlaneDistance distance_to_plane(const FacetLanes& lanes, const UprightCapsule& body) {
  const Real3 face = lanes(lanes.block.normal);
  Real3 offset = all(body.base) - lanes(lanes.block.corner[0]);
  const Real base = dot(face, offset);
  const Real side = hn::IfThenElse(base < all(0), all(-1), all(1));
  const Real3 normal = face * side;
  offset.y = offset.y + hn::IfThenElseZero(normal.y < all(-tolerance::parallel), all(body.length));
  return {base * side + hn::Min(normal.y * all(body.length), all(0)), normal, offset};
}

/// The gap between the segment and each facet along an axis, which is a lower bound on their distance.
HWY_INLINE Real distance_along(const FacetLanes& lanes, const UprightCapsule& body, const Vec3& axis) {
  const auto& [a, b, c] = lanes.block.corner;
  const Real3 along = all(axis);
  const Real farthest = hn::Max(hn::Max(dot(lanes(a), along), dot(lanes(b), along)), dot(lanes(c), along));
  return all(surefoot::dot(body.base, axis) + std::min(axis.y * body.length, 0.0)) - farthest;
}

bool any_within_batch(const FacetBatch& batch, const UprightCapsule& body, double gap, const Vec3& likely_axis) {
  for (std::size_t i = 0; i < batch.size(); i += width) {
    const FacetLanes lanes = lanes_at(batch, i);
    const Real clearance = lanes(lanes.block.rounding) + all(body.radius + gap);
    const Real at_least = hn::Max(distance_to_plane(lanes, body).distance, distance_along(lanes, body, likely_axis));
    const RealMask open = at_least < clearance;
    if (hn::AllFalse(tag, open)) continue;
    const Real distance = distance_to(lanes, all(body.base), all(body.length)).distance;
    if (!hn::AllFalse(tag, hn::And(open, distance < clearance))) return true;
  }
  return false;
}

void face_in_batch(const FacetBatch& batch, const FaceSearch& search, FacetId& best) {
  for (std::size_t i = 0; i < batch.size(); i += width) {
    const FacetLanes lanes = lanes_at(batch, i);
    const Real3 offset = all(search.point) - lanes(lanes.block.corner[0]);
    const Real3 face = lanes(lanes.block.normal);
    const RealMask alike = hn::Abs(dot(face, all(search.normal))) >= all(search.least_cosine);
    const RealMask in_plane = hn::And(alike, hn::Abs(dot(offset, face)) <= all(search.distance));
    const RealMask found = hn::And(in_plane, is_over_face(lanes, offset, tolerance::crack));
    for (unsigned bits = bits_of(found); bits != 0; bits &= bits - 1) {
      best = std::min(best, lanes.block.id[lanes.first + std::countr_zero(bits)]);
    }
  }
}

void nearest_in_batch(const FacetBatch& batch, const UprightCapsule& body, ContactPoint& best) {
  for (std::size_t i = 0; i < batch.size(); i += width) {
    const FacetLanes lanes = lanes_at(batch, i);
    const Real thickness = lanes(lanes.block.rounding) + all(body.radius);
    const FacetDistance found = distance_to(lanes, all(body.base), all(body.length));
    const int lane = winning_lane(lanes, hn::FirstN(tag, width), found.distance - thickness, best.gap, best.id);
    if (lane < 0) continue;
    const double gap = best.gap;
    best = contact_of(lanes, found, lane, body);
    best.gap = gap;
  }
}

/// Finds the hits on faces, which take one division. For each other facet it returns a fraction before which there is
/// no hit, or infinity if there is none at all.
HWY_INLINE Real sweep_faces(const FacetLanes& lanes, RealMask present, const Sweep& sweep, SweepHit& best) {
  const Real clearance = lanes(lanes.block.rounding) + all(sweep.body.radius + sweep.stop_gap);
  const Real3 displacement = all(sweep.displacement);
  const PlaneDistance plane = distance_to_plane(lanes, sweep.body);
  const Real free_gap = plane.distance - clearance;
  const Real closing = all(0) - dot(plane.normal, displacement);
  const RealMask outside = free_gap >= all(0);
  RealMask clear = hn::Or(hn::Not(present), hn::And(outside, free_gap >= closing));
  if (hn::AllTrue(tag, clear)) return all(infinity);

  const Real axis_gap = distance_along(lanes, sweep.body, sweep.likely_axis) - clearance;
  const double axis_closing = -surefoot::dot(sweep.likely_axis, sweep.displacement);
  clear = hn::Or(clear, axis_gap >= all(std::max(axis_closing, 0.0)));
  if (hn::AllTrue(tag, clear)) return all(infinity);

  const Real crossing = free_gap * inverse_or_zero(closing);
  const RealMask on_face =
      hn::And(hn::AndNot(clear, outside), is_over_face(lanes, plane.offset + displacement * crossing, 0));
  if (const int lane = winning_lane(lanes, on_face, crossing, best.fraction, best.contact.id); lane >= 0) {
    const Vec3 normal = lane_of(plane.normal, lane);
    const Vec3 end{0, normal.y < -tolerance::parallel ? sweep.body.length : 0, 0};
    const Vec3 center = sweep.body.base + end + sweep.displacement * best.fraction;
    best.contact = {sweep.stop_gap, center - normal * (sweep.body.radius + sweep.stop_gap), normal, normal,
                    best.contact.id};
    best.closing = Spilled(closing)[lane];
  }

  Real proven = hn::IfThenElse(outside, crossing, all(-sweep.back_limit));
  if (axis_closing > 0) {
    proven = hn::IfThenElse(axis_gap >= all(0), hn::Max(proven, axis_gap * all(1 / axis_closing)), proven);
  }
  return hn::IfThenElse(hn::Or(clear, on_face), all(infinity), proven);
}

/// Conservative advancement. The gap to a facet is a convex function of the fraction moved, so its tangent never
/// overstates it. Each lane follows tangents until one proves the rest of the move free, or the gap is down to the
/// stop. A lane that runs out of iterations blocks at the last fraction that it proved free.
void sweep_edges(const FacetLanes& lanes, const Sweep& sweep, double distance, Real proven, SweepHit& best) {
  constexpr int last_iteration = 48;
  const Real edge_bias = all(distance > 0 ? sweep.accuracy / distance : 0);
  const Real clearance = lanes(lanes.block.rounding) + all(sweep.body.radius + sweep.stop_gap);
  const Real3 displacement = all(sweep.displacement);
  RealMask open = proven <= all(1);
  Real fraction = up_to(proven, all(1));
  for (int iteration = 0;; ++iteration) {
    if (iteration > 0 || !sweep.overlap_blocks) open = hn::And(open, proven + edge_bias <= all(best.fraction));
    if (hn::AllFalse(tag, open)) return;
    const FacetDistance found =
        distance_to(lanes, all(sweep.body.base) + displacement * fraction, all(sweep.body.length));
    const Real free_gap = found.distance - clearance;
    const Real closing = all(0) - dot(found.normal, displacement);
    const RealMask was_open = open;
    const RealMask runs_out = free_gap + all(sweep.accuracy) < closing * (all(1) - fraction);
    open = hn::And(open, hn::And(closing > all(tolerance::parallel * distance), runs_out));
    const Real inverse_closing = inverse_or_zero(closing);
    const Real crossing = fraction + free_gap * inverse_closing;
    proven = hn::IfThenElse(open, hn::Max(proven, crossing), proven);
    if (iteration == 0 && sweep.overlap_blocks) {
      const RealMask overlaps = hn::And(was_open, free_gap < all(-sweep.accuracy));
      open = hn::Or(open, overlaps);
      proven = hn::IfThenElse(overlaps, free_gap - edge_bias, proven);  // Negative, and the deepest comes first.
    }

    const RealMask stopped = iteration == last_iteration ? open : hn::And(open, free_gap <= all(0));
    if (const int lane = winning_lane(lanes, stopped, proven + edge_bias, best.fraction, best.contact.id); lane >= 0) {
      UprightCapsule there = sweep.body;
      there.base += sweep.displacement * Spilled(fraction)[lane];
      best.contact = contact_of(lanes, found, lane, there);
      best.closing = Spilled(closing)[lane];
    }
    open = hn::AndNot(stopped, open);
    fraction = hn::IfThenElse(open, hn::Min(crossing + all(sweep.accuracy) * inverse_closing, all(1)), fraction);
  }
}

/// Faces go first, since a hit on one rules out most of the edges around it.
void sweep_batch(const FacetBatch& batch, std::size_t count, const Sweep& sweep, SweepHit& best) {
  alignas(64) std::array<double, FacetBatch::most_blocks * FacetBlock::lanes> proven;
  Real soonest = all(infinity);
  for (std::size_t i = 0; i < count; i += width) {
    const Real bound = sweep_faces(lanes_at(batch, i), hn::FirstN(tag, std::min(count - i, width)), sweep, best);
    hn::Store(bound, tag, &proven[i]);
    soonest = hn::Min(soonest, bound);
  }
  if (hn::AllTrue(tag, soonest > all(1))) return;
  const double distance = length(sweep.displacement);
  for (std::size_t i = 0; i < count; i += width) {
    sweep_edges(lanes_at(batch, i), sweep, distance, hn::Load(tag, &proven[i]), best);
  }
}

void below_in_batch(const FacetBatch& batch, const Vec3& point, SurfaceBelow& best) {
  for (std::size_t i = 0; i < batch.size(); i += width) {
    const FacetLanes lanes = lanes_at(batch, i);
    const Real3 offset = all(point) - lanes(lanes.block.corner[0]);
    const Real3 normal = lanes(lanes.block.normal);
    const Real depth = dot(normal, offset) * lanes(lanes.block.inverse_normal_y);
    const RealMask faces_up = hn::And(depth >= all(0), hn::Abs(normal.y) > all(tolerance::parallel));
    const RealMask met =
        hn::And(faces_up, is_over_face(lanes, {offset.x, offset.y - depth, offset.z}, tolerance::crack));
    if (const int lane = winning_lane(lanes, met, depth, best.depth, best.id); lane >= 0) {
      const Vec3 face = face_normal_of(lanes, lane);
      best.normal = face.y < 0 ? Vec3{} - face : face;
    }
  }
}

const char* target_name() { return hwy::TargetName(HWY_TARGET); }

}  // namespace
}  // namespace doubles
}  // namespace surefoot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace surefoot {

HWY_EXPORT(prepare_batch);
HWY_EXPORT(nearest_in_batch);
HWY_EXPORT(any_within_batch);
HWY_EXPORT(face_in_batch);
HWY_EXPORT(sweep_batch);
HWY_EXPORT(below_in_batch);
HWY_EXPORT(target_name);

void prepare(FacetBatch& batch) { HWY_DYNAMIC_DISPATCH(prepare_batch)(batch); }

void find_nearest(const FacetBatch& batch, const UprightCapsule& body, ContactPoint& best) {
  HWY_DYNAMIC_DISPATCH(nearest_in_batch)(batch, body, best);
}

bool is_any_within(const FacetBatch& batch, const UprightCapsule& body, double gap, const Vec3& likely_axis) {
  return HWY_DYNAMIC_DISPATCH(any_within_batch)(batch, body, gap, likely_axis);
}

void find_face(const FacetBatch& batch, const FaceSearch& search, FacetId& best) {
  HWY_DYNAMIC_DISPATCH(face_in_batch)(batch, search, best);
}

void find_first_hit(const FacetBatch& batch, const Sweep& sweep, SweepHit& best) {
  HWY_DYNAMIC_DISPATCH(sweep_batch)(batch, batch.size(), sweep, best);
}

void find_first_hit(const FacetBatch& batch, std::size_t count, const Sweep& sweep, SweepHit& best) {
  HWY_DYNAMIC_DISPATCH(sweep_batch)(batch, count, sweep, best);
}

void find_below(const FacetBatch& batch, const Vec3& point, SurfaceBelow& best) {
  HWY_DYNAMIC_DISPATCH(below_in_batch)(batch, point, best);
  for (std::size_t i = 0; batch.has_rounded() && i < batch.size(); ++i) {
    const Facet facet = batch[i];
    if (facet.rounding == 0) continue;
    const double reach = length(facet.corners.a - point) + length(facet.corners.b - point) + facet.rounding;
    const auto hit = ray_against_capsule(point, {0, -reach, 0}, {facet.corners.a, facet.corners.b, facet.rounding});
    if (!hit) continue;
    const double depth = hit->fraction * reach;
    if (depth < best.depth || (depth == best.depth && facet.id < best.id)) best = {depth, hit->normal, facet.id};
  }
}

const char* simd_target() { return HWY_DYNAMIC_DISPATCH(target_name)(); }

}  // namespace surefoot
#endif
