// Front-to-back traversal of a 16-wide hierarchy, for ray casts and shape casts. Highway compiles this file once for
// each instruction set, hence the unusual guard.

#if defined(SUREFOOT_PATH_WALK_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SUREFOOT_PATH_WALK_INL
#undef SUREFOOT_PATH_WALK_INL
#else
#define SUREFOOT_PATH_WALK_INL
#endif

#include <hwy/highway.h>

#include <bit>
#include <type_traits>

#include "base/float4.hpp"
#include "base/linear.hpp"
#include "base/tolerances.hpp"
#include "collision/mesh/leaf-inl.hpp"
#include "collision/mesh/mesh_data.hpp"
#include "collision/world_data.hpp"

HWY_BEFORE_NAMESPACE();
namespace surefoot::HWY_NAMESPACE {
inline namespace floats {

/// Floats are kept between these, so that no product of two is infinity times zero.
inline constexpr float least_float = 1e-30F;
inline constexpr float most_float = 1e30F;

/// One axis in each lane. The fourth is zero. The scalar target is the reference for the others, so it is plain C++.
using Axes = std::conditional_t<HWY_TARGET == HWY_SCALAR, PlainFloat4, SimdFloat4>;

HWY_INLINE Axes axes_of(const Vec3& v) {
  return Axes{static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z), 0};
}

/// The greatest lane, in every lane.
HWY_INLINE Axes greatest(Axes a) {
  a = at_least(a, shuffle<1, 0, 3, 2>(a, a));
  return at_least(a, shuffle<2, 3, 0, 1>(a, a));
}

HWY_INLINE Floats3 all(Axes a) { return {all(a[0]), all(a[1]), all(a[2])}; }
HWY_INLINE Floats3 operator-(const Floats3& a, const Floats3& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
HWY_INLINE Floats3 operator*(const Floats3& a, Floats k) { return {a.x * k, a.y * k, a.z * k}; }
HWY_INLINE Floats dot(const Floats3& a, const Floats3& b) {
  return hn::MulAdd(a.x, b.x, hn::MulAdd(a.y, b.y, a.z * b.z));
}
HWY_INLINE Floats3 cross(const Floats3& a, const Floats3& b) {
  return {hn::MulSub(a.y, b.z, a.z * b.y), hn::MulSub(a.z, b.x, a.x * b.z), hn::MulSub(a.x, b.y, a.y * b.x)};
}
HWY_INLINE Floats3 choose(FloatMask mask, const Floats3& yes, const Floats3& no) {
  return {hn::IfThenElse(mask, yes.x, no.x), hn::IfThenElse(mask, yes.y, no.y), hn::IfThenElse(mask, yes.z, no.z)};
}

/// The fractions of a cast at which it enters and leaves some slabs or AABBs.
struct SlabInterval {
  Floats entry;
  Floats exit;
};

/// An AABB that is cast along a line. It is a little too large and enters a little too soon, which covers all rounding.
class SweptAabb {
 public:
  HWY_INLINE SweptAabb(const Vec3& center, const Vec3& half_size, const Vec3& displacement) {
    constexpr auto rounding = static_cast<float>(tolerance::float_rounding);
    const Axes most = Axes{} + most_float;
    const Axes middle = at_most(at_least(axes_of(center), -most), most);
    const Axes half = at_most(axes_of(half_size), most);
    const Axes move = axes_of(displacement);
    const auto backward = move < 0;
    const Axes wide = half + (greatest(magnitude(middle) + half) * rounding + 2 * least_float);
    const Axes lead = blend(backward, -wide, wide);
    const Axes speed = at_most(at_least(magnitude(move), Axes{} + least_float), most);
    front_ = middle + lead;
    back_ = middle - lead;
    late_ = 1 / blend(backward, -speed, speed);
    early_ = late_ * (1 - 4 * rounding);
    for (std::size_t axis = 0; axis < 3; ++axis) backward_[axis] = -backward[axis];
  }

  /// 1 if it meets the high side of an AABB first, or 0 for the low side.
  [[nodiscard]] HWY_INLINE std::size_t first_side(std::size_t axis) const { return backward_[axis]; }

  /// The slab test on one axis, given the planes that are met first and last.
  [[nodiscard]] HWY_INLINE SlabInterval slab(std::size_t axis, Floats first, Floats last) const {
    return {(first - all(front_[axis])) * all(early_[axis]), (last - all(back_[axis])) * all(late_[axis])};
  }

  [[nodiscard]] HWY_INLINE bool meets_zero(float limit) const {
    const Axes entry = -front_ * early_;
    const Axes exit = -back_ * late_;
    return std::max({entry[0], entry[1], entry[2], 0.0F}) <= std::min({exit[0], exit[1], exit[2], limit});
  }

 private:
  Axes front_;
  Axes back_;
  Axes early_;
  Axes late_;
  std::array<std::size_t, 3> backward_;
};

HWY_INLINE SlabInterval intersect_slabs(const SlabInterval& x, const SlabInterval& y, const SlabInterval& z,
                                        float limit) {
  return {hn::Max(hn::Max(x.entry, y.entry), hn::Max(z.entry, all(0))),
          hn::Min(hn::Min(x.exit, y.exit), hn::Min(z.exit, all(limit)))};
}

/// A fraction as a traversal's limit. That of a sweep which starts in overlap is negative, and it must still see all
/// that it overlaps.
HWY_INLINE float float_limit(double fraction) {
  return static_cast<float>(std::clamp(fraction, 0.0, 1.0) * (1 + tolerance::float_rounding)) + least_float;
}

/// The nodes of a `Bvh16`, for `traverse_along`.
struct BvhCastNodes {
  /// A child as a node holds it.
  using NodeRef = std::uint32_t;

  const BvhNode* nodes;
  const SweptAabb& swept;
  /// Where the leaves are in memory: the first, and the bytes from one number to the next.
  const void* leaves;
  std::size_t leaf_stride;

  [[nodiscard]] HWY_INLINE static bool is_leaf(NodeRef ref) { return (ref & BvhNode::leaf_bit) != 0; }
  [[nodiscard]] HWY_INLINE static std::uint32_t leaf_at(NodeRef ref) { return ref & ~BvhNode::leaf_bit; }
  [[nodiscard]] HWY_INLINE NodeRef child(NodeRef ref, std::size_t slot) const { return nodes[ref].child[slot]; }

  /// Prefetches a child that goes on the stack, so that the cache misses overlap.
  HWY_INLINE void prefetch(NodeRef ref) const {
    const char* leaf = static_cast<const char*>(leaves) + leaf_at(ref) * leaf_stride;
    const char* start = is_leaf(ref) ? leaf : reinterpret_cast<const char*>(nodes + ref);
    HWY_UNROLL(7)
    for (std::size_t at = 0; at < sizeof(BvhNode); at += alignof(BvhNode)) SUREFOOT_PREFETCH(start + at);
  }

  template <class Take>
  HWY_INLINE void test_children(NodeRef ref, float limit, const Take& take) const {
    const BvhNode& node = nodes[ref];
    SUREFOOT_PREFETCH(&node.child);
    for (std::size_t first = 0; first < BvhNode::slots; first += width) {
      take(first, intersect_slabs(along(node, 0, first), along(node, 1, first), along(node, 2, first), limit));
    }
  }

 private:
  [[nodiscard]] HWY_INLINE SlabInterval along(const BvhNode& node, std::size_t axis, std::size_t first) const {
    // The side is chosen by arithmetic, since a branch on the direction would be unpredictable.
    const std::size_t offset = swept.first_side(axis) * sizeof node.low;
    const char* bytes = reinterpret_cast<const char*>(&node) + (axis * BvhNode::slots + first) * sizeof(float);
    return swept.slab(axis, hn::Load(tag, reinterpret_cast<const float*>(bytes + offset)),
                      hn::Load(tag, reinterpret_cast<const float*>(bytes + sizeof node.low - offset)));
  }
};

/// Visits the leaves that a cast enters by the fraction `limit`, which `visit` may lower.
template <class Nodes, class Visit>
HWY_INLINE void traverse_along(const Nodes& hierarchy, typename Nodes::NodeRef ref, const float& limit,
                               const Visit& visit) {
  constexpr std::size_t capacity = BvhNode::max_depth * BvhNode::slots;
  std::array<typename Nodes::NodeRef, capacity> stack;
  std::array<float, capacity> stack_entries;
  std::size_t size = 0;
  while (true) {
    while (!Nodes::is_leaf(ref)) {
      alignas(64) std::array<float, BvhNode::slots> entries;
      unsigned bits = 0;
      hierarchy.test_children(ref, limit, [&](std::size_t first, const SlabInterval& interval) HWY_ATTR {
        hn::Store(interval.entry, tag, &entries[first]);
        bits |= bits_of(interval.entry <= interval.exit) << first;
      });
      if (bits == 0) goto next;
      std::size_t nearest = std::countr_zero(bits);
      const std::size_t bottom = size;
      for (bits &= bits - 1; bits != 0; bits &= bits - 1) {
        const std::size_t slot = std::countr_zero(bits);
        const std::size_t swap = (slot ^ nearest) & -std::size_t{entries[slot] < entries[nearest]};
        const std::size_t other = slot ^ swap;
        nearest ^= swap;
        std::size_t at = size++;
        for (; at > bottom && stack_entries[at - 1] < entries[other]; --at) {
          stack[at] = stack[at - 1];
          stack_entries[at] = stack_entries[at - 1];
        }
        stack[at] = hierarchy.child(ref, other);
        hierarchy.prefetch(stack[at]);
        stack_entries[at] = entries[other];
      }
      ref = hierarchy.child(ref, nearest);
    }
    visit(Nodes::leaf_at(ref));
  next:
    do {
      if (size == 0) return;
    } while (stack_entries[--size] > limit);
    ref = stack[size];
  }
}

template <class Visit>
HWY_INLINE void traverse_along(const MeshData& mesh, const SweptAabb& swept, const float& limit, const Visit& visit) {
  const BvhCastNodes hierarchy{mesh.nodes.data(), swept, mesh.words.data(), MeshLeaf::word_step * sizeof(float)};
  traverse_along(hierarchy, mesh.bvh().root, limit, [&](std::uint32_t ref) HWY_ATTR {
    const MeshLeaf leaf = mesh.leaf(ref);
    leaf.prefetch();
    visit(leaf);
  });
}

/// Visits colliders. A world of one object skips the broad phase, so the swept AABB is made only on demand.
template <class MakeSwept, class Visit>
HWY_INLINE void traverse_along(const WorldData& world, const MakeSwept& make_swept, const float& limit,
                               const Visit& visit) {
  const Bvh16 bvh = world.broad_phase.bvh();
  if (world.objects.size() == 1 && world.objects.front() && !world.has_volumes()) return visit(world.colliders.front());
  const SweptAabb swept = make_swept();
  traverse_along(BvhCastNodes{bvh.nodes, swept, world.colliders.data(), sizeof(Collider)}, bvh.root, limit,
                 [&](std::uint32_t index) HWY_ATTR { visit(world.colliders[index]); });
}

}  // namespace floats
}  // namespace surefoot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
