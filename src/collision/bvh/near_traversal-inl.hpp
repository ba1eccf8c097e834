// The BVH traversal that finds the leaves near an AABB. Highway compiles this file once for each instruction set, hence
// the unusual guard.

#if defined(SUREFOOT_NEAR_WALK_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SUREFOOT_NEAR_WALK_INL
#undef SUREFOOT_NEAR_WALK_INL
#else
#define SUREFOOT_NEAR_WALK_INL
#endif

#include <hwy/highway.h>

#include <bit>

#include "collision/mesh/leaf-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace surefoot::HWY_NAMESPACE {
inline namespace floats {

/// One axis of a `NearTest`.
struct NearAxis {
  Floats low, high, weight;

  HWY_INLINE NearAxis(const NearTest& test, std::size_t axis)
      : low(all(test.low[axis])), high(all(test.high[axis])), weight(all(test.weight[axis])) {}

  [[nodiscard]] HWY_INLINE Floats squared_gap(Floats from, Floats to) const {
    const Floats gap = hn::Max(hn::Max(from - high, low - to), all(0)) * weight;
    return gap * gap;
  }

  [[nodiscard]] HWY_INLINE Floats squared_gap(Floats a, Floats b, Floats c) const {
    return squared_gap(hn::Min(hn::Min(a, b), c), hn::Max(hn::Max(a, b), c));
  }
};

/// A `NearTest` in every lane.
struct NearLanes {
  NearAxis x, y, z;

  HWY_INLINE explicit NearLanes(const NearTest& test) : x(test, 0), y(test, 1), z(test, 2) {}

  [[nodiscard]] HWY_INLINE Floats squared_distance(const BvhNode& node, std::size_t first) const {
    const auto at = [first](const std::array<float, BvhNode::slots>& row)
                        HWY_ATTR { return hn::Load(tag, &row[first]); };
    return x.squared_gap(at(node.low[0]), at(node.high[0])) + y.squared_gap(at(node.low[1]), at(node.high[1])) +
           z.squared_gap(at(node.low[2]), at(node.high[2]));
  }

  /// To the AABBs of triangles.
  [[nodiscard]] HWY_INLINE Floats squared_distance(const Floats3& a, const Floats3& b, const Floats3& c) const {
    return x.squared_gap(a.x, b.x, c.x) + y.squared_gap(a.y, b.y, c.y) + z.squared_gap(a.z, b.z, c.z);
  }
};

/// Stores the chosen lanes side by side. It may overwrite the rest of a whole vector's width.
class LaneCompressor {
 public:
  HWY_INLINE explicit LaneCompressor(FloatMask chosen) : chosen_(chosen), bits_(bits_of(chosen)) {}

  [[nodiscard]] HWY_INLINE std::size_t count() const { return hwy::PopCount(bits_); }
  HWY_INLINE void store(Floats values, float* to) const { hn::StoreU(packed(values), tag, to); }
  HWY_INLINE void store(Integers values, std::uint32_t* to) const {
    const hn::RebindToUnsigned<FloatTag> words;
    hn::StoreU(hn::BitCast(words, packed(hn::BitCast(tag, values))), words, to);
  }

 private:
  [[nodiscard]] HWY_INLINE Floats packed(Floats values) const {
#if HWY_TARGET == HWY_SCALAR || (HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3)
    return hn::Compress(values, chosen_);
#else
    // Highway's own would copy its table to the stack in every call.
    static constexpr auto orders = [] {
      std::array<std::array<std::uint8_t, width>, 1U << width> table{};
      for (unsigned bits = 0; bits < table.size(); ++bits) {
        for (unsigned left = bits, at = 0; left != 0; left &= left - 1) {
          table[bits][at++] = static_cast<std::uint8_t>(std::countr_zero(left));
        }
      }
      return table;
    }();
    const Integers order =
        hn::PromoteTo(integer_tag, hn::LoadU(hn::Rebind<std::uint8_t, FloatTag>(), orders[bits_].data()));
    return hn::TableLookupLanes(values, hn::IndicesFromVec(tag, order));
#endif
  }

  [[maybe_unused]] FloatMask chosen_;
  unsigned bits_;
};

HWY_INLINE Integers load_words(const std::uint32_t* from) {
  return hn::BitCast(integer_tag, hn::LoadU(hn::RebindToUnsigned<FloatTag>(), from));
}

/// The loop has no other branch, so the cache misses of all the nodes of one level overlap.
HWY_INLINE std::size_t collect_leaves(NearTraversal& traversal, const NearLanes& test,
                                      std::span<std::uint32_t> leaves) {
  std::size_t count = 0;
  std::size_t begin = traversal.begin;
  std::size_t end = traversal.end;
  while (begin < end && count + BvhNode::slots <= leaves.size()) {
    const BvhNode& node = traversal.bvh.nodes[traversal.node[end < NearTraversal::breadth ? begin++ : --end]];
    for (std::size_t first = 0; first < BvhNode::slots; first += width) {
      const Integers child = load_words(&node.child[first]);
      const FloatMask near = test.squared_distance(node, first) <= all(1);
      const FloatMask leaf_lanes = hn::RebindMask(tag, child < hn::Zero(integer_tag));
      const LaneCompressor near_nodes(hn::AndNot(leaf_lanes, near));
      const LaneCompressor near_leaves(hn::And(leaf_lanes, near));
      near_nodes.store(child, &traversal.node[end]);
      near_leaves.store(hn::And(child, hn::Set(integer_tag, BvhNode::leaf_bit - 1)), &leaves[count]);
      end += near_nodes.count();
      count += near_leaves.count();
    }
  }
  traversal.begin = begin;
  traversal.end = end;
  return count;
}

}  // namespace floats
}  // namespace surefoot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
