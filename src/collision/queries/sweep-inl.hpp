// Finds, in floats, a lower bound on the time of impact of a capsule with each of sixteen triangles. Highway compiles
// this file once for each instruction set, hence the unusual guard.
//
// The gap between the capsule and a triangle along any axis is at most their distance, and changes linearly during the
// move. So each axis proves a part of the move free, however roughly it was found.

#if defined(SUREFOOT_SWEEP_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SUREFOOT_SWEEP_LANES_INL
#undef SUREFOOT_SWEEP_LANES_INL
#else
#define SUREFOOT_SWEEP_LANES_INL
#endif

#include "collision/bvh/near_traversal-inl.hpp"
#include "collision/kernels.hpp"
#include "collision/queries/triangle_lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace surefoot::HWY_NAMESPACE {
inline namespace floats {

HWY_INLINE FloatMask mask_of(unsigned bits) {
  const std::array<std::uint8_t, 8> bytes{static_cast<std::uint8_t>(bits), static_cast<std::uint8_t>(bits >> 8)};
  return hn::LoadMaskBits(tag, bytes.data());
}

/// Triangles from several leaves side by side, each with a number, so that the longer tests run on full vectors.
class TrianglePool {
 public:
  /// While it holds fewer than this, it has space for two more groups of sixteen.
  static constexpr std::size_t enough = 2 * BvhNode::slots;

  [[nodiscard]] HWY_INLINE std::size_t size() const { return size_; }
  [[nodiscard]] HWY_INLINE std::size_t number(std::size_t index) const { return numbers_[index]; }
  HWY_INLINE void clear() { size_ = 0; }

  /// The lanes are numbered from `first_number` on.
  HWY_INLINE void add(const TriangleLanes& corners, FloatMask chosen, std::size_t first_number) {
    const LaneCompressor compressor(chosen);
    const std::size_t at = size_;
    HWY_UNROLL(3)
    for (std::size_t corner = 0; corner < 3; ++corner) {
      compressor.store(corners[corner].x, &corners_[corner][0][at]);
      compressor.store(corners[corner].y, &corners_[corner][1][at]);
      compressor.store(corners[corner].z, &corners_[corner][2][at]);
    }
    const Integers start = hn::Set(integer_tag, static_cast<std::int32_t>(first_number));
    compressor.store(hn::Iota(integer_tag, 0) + start, &numbers_[at]);
    size_ = at + compressor.count();
  }

  [[nodiscard]] HWY_INLINE FloatMask present(std::size_t first) const { return hn::FirstN(tag, size_ - first); }

  [[nodiscard]] HWY_INLINE TriangleLanes corners(std::size_t first) const {
    const auto load = [&](const Row& row)
                          HWY_ATTR { return hn::IfThenElseZero(present(first), hn::Load(tag, &row[first])); };
    const auto corner = [&](const auto& rows) HWY_ATTR { return Floats3{load(rows[0]), load(rows[1]), load(rows[2])}; };
    return {corner(corners_[0]), corner(corners_[1]), corner(corners_[2])};
  }

 private:
  static constexpr std::size_t capacity = enough + 2 * BvhNode::slots;
  using Row = std::array<float, capacity>;

  alignas(64) std::array<std::array<Row, 3>, 3> corners_;
  std::array<std::uint32_t, capacity> numbers_;
  std::size_t size_ = 0;
};

/// How near the body's axis must come to a facet for it to matter to a sweep.
HWY_INLINE double reach_of(const Sweep& sweep) { return sweep.body.radius + 2 * (sweep.stop_gap + sweep.accuracy); }

/// A sweep and one collider, seen from the body's base.
class SweepCuller {
 public:
  /// The collider is given as for a `TrianglePlacement`.
  HWY_INLINE SweepCuller(const Sweep& sweep, const Frame& frame, const Vec3& scale, const Vec3& extent, bool guesses)
      : placement_({frame.origin() - sweep.body.base, frame.axes()}, scale, extent, sweep.displacement,
                   sweep.body.length + reach_of(sweep)) {
    constexpr auto error = static_cast<float>(tolerance::sweep_cull_error);
    const double unit = placement_.unit;
    length_ = static_cast<float>(sweep.body.length * unit);
    reach_ = static_cast<float>(reach_of(sweep) * unit) + error;
    core_ = guesses ? static_cast<float>((sweep.body.radius + sweep.stop_gap - 2 * sweep.accuracy) * unit) - error : 0;
  }

  [[nodiscard]] HWY_INLINE const TrianglePlacement& placement() const { return placement_; }

  /// The triangles whose bounds the body enters by the limit.
  [[nodiscard]] HWY_INLINE FloatMask may_touch(const TriangleLanes& corners, float limit) const {
    const SlabInterval interval = slab_interval(corners, limit);
    return interval.entry <= interval.exit;
  }

  /// Whether the body moves further than its own width.
  [[nodiscard]] HWY_INLINE bool is_long() const { return greatest(magnitude(placement_.move))[0] > 2 * reach_; }

  /// Writes a fraction before which each triangle is not touched, and returns a bit for each where that is within the
  /// limit. If it finds a fraction at which the body is well inside one, it lowers `guess` to that.
  HWY_INLINE unsigned bound(const TriangleLanes& corners, unsigned lanes, float limit, float* free,
                            float& guess) const {
    const SlabInterval interval = slab_interval(corners, limit);
    lanes &= bits_of(interval.entry <= interval.exit);
    if (lanes == 0) return 0;

    const auto& [a, b, c] = corners;
    const Floats3 area = cross(b - a, c - a);
    const Floats3 face = area * hn::CopySign(all(1), dot(area, all(placement_.move) * interval.entry - a));
    Progress progress{interval.entry, interval.entry};
    advance(progress, corners, face);
    lanes &= bits_of(progress.free <= interval.exit);

    for (unsigned round = 0, open = lanes; round < most_rounds && open != 0; ++round) {
      const Floats fraction = hn::Min(progress.next, interval.exit);
      const Floats3 offset = offset_to_axis(corners, face, fraction);
      const Floats squared_distance = dot(offset, offset);
      advance(progress, corners, offset);
      const FloatMask is_deep = hn::And(mask_of(open), squared_distance < all(core_ * std::abs(core_)));
      guess =
          std::min(guess, hn::GetLane(hn::MinOfLanes(tag, hn::IfThenElse(is_deep, fraction, all(FloatBounds::far)))));
      lanes &= bits_of(progress.free <= hn::Min(interval.exit, all(guess)));
      open &= lanes & bits_of(squared_distance > all(reach_ * reach_));
    }
    hn::StoreU(progress.free, tag, free);
    return lanes;
  }

 private:
  static constexpr unsigned most_rounds = 2;
  /// How far past the proven fraction the next iteration looks, as a share of the reach.
  static constexpr float overshoot = 1.0F / 16;

  struct Progress {
    Floats free;
    Floats next;
  };

  [[nodiscard]] HWY_INLINE SlabInterval slab_interval(const TriangleLanes& corners, float limit) const {
    return placement_.slab_interval(corners, Axes{} - reach_, Axes{reach_, reach_ + length_, reach_, 0}, limit);
  }

  /// One step of conservative advancement along an axis of any length, which points from the triangles to the body.
  HWY_INLINE void advance(Progress& progress, const TriangleLanes& corners, const Floats3& axis) const {
    const auto& [a, b, c] = corners;
    const Floats clearance = hn::Sqrt(dot(axis, axis) + all(least_float)) * all(reach_);
    const Floats opening = dot(axis, all(placement_.move));
    const Floats inverse_closing = all(1) / hn::Max(hn::Neg(opening), all(least_float));
    const Floats body = hn::MulAdd(opening, progress.free, hn::Min(axis.y, all(0)) * all(length_));
    const Floats gap = body - hn::Max(hn::Max(dot(axis, a), dot(axis, b)), dot(axis, c)) - clearance;
    progress.free = hn::MulAdd(hn::Max(gap, all(0)), inverse_closing, progress.free);
    const Floats ahead = hn::MulAdd(clearance, all(overshoot), hn::Min(gap, all(0)));
    progress.next = hn::MulAdd(hn::Max(ahead, all(0)), inverse_closing, progress.free);
  }

  /// Roughly the shortest vector from an edge to the body's axis, which rises from the origin.
  [[nodiscard]] HWY_INLINE Floats3 offset_from_edge(const Floats3& from, const Floats3& to) const {
    const auto up_to = [](Floats value, float most) HWY_ATTR { return hn::Min(hn::Max(value, all(0)), all(most)); };
    const Floats3 edge = to - from;
    const Floats shadow = hn::MulAdd(edge.x, edge.x, hn::MulAdd(edge.z, edge.z, all(least_float)));
    const Floats passing = hn::NegMulAdd(from.x, edge.x, hn::Neg(from.z * edge.z));
    const Floats height = up_to(hn::MulAdd(up_to(passing / shadow, 1), edge.y, from.y), length_);
    const Floats along =
        up_to(hn::MulAdd(height - from.y, edge.y, passing) * (all(1) / hn::MulAdd(edge.y, edge.y, shadow)), 1);
    const Floats y = hn::MulAdd(edge.y, along, from.y);
    return {hn::NegMulSub(edge.x, along, from.x), up_to(y, length_) - y, hn::NegMulSub(edge.z, along, from.z)};
  }

  [[nodiscard]] HWY_INLINE Floats3 offset_to_axis(const TriangleLanes& corners, const Floats3& face,
                                                  Floats fraction) const {
    const Floats3 base = all(placement_.move) * fraction;
    const Floats3 a = corners[0] - base;
    const Floats3 b = corners[1] - base;
    const Floats3 c = corners[2] - base;
    const auto shorter = [](const Floats3& one, const Floats3& other)
                             HWY_ATTR { return choose(dot(one, one) < dot(other, other), one, other); };
    const Floats3 from_edges = shorter(shorter(offset_from_edge(a, b), offset_from_edge(b, c)), offset_from_edge(c, a));

    const Floats3 end{all(0), hn::IfThenElseZero(face.y < all(0), all(length_)), all(0)};
    const auto side = [&](const Floats3& from, const Floats3& to)
                          HWY_ATTR { return dot(cross(to - from, end - from), face); };
    const Floats3 sides{side(a, b), side(b, c), side(c, a)};
    const FloatMask is_over_face = hn::Or(hn::Min(hn::Min(sides.x, sides.y), sides.z) > all(0),
                                          hn::Max(hn::Max(sides.x, sides.y), sides.z) < all(0));
    const Floats height = dot(face, end - a) / (dot(face, face) + all(least_float));
    return choose(is_over_face, face * height, from_edges);
  }

  TrianglePlacement placement_;
  float length_;
  /// A facet that stays further from the axis than `reach_` cannot block, and one that comes within `core_` must.
  float reach_;
  float core_;
};

}  // namespace floats
}  // namespace surefoot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
