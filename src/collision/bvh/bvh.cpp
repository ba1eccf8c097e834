#include "collision/bvh/bvh.hpp"

#include <bit>
#include <cmath>

#include "base/linear.hpp"
#include "base/tolerances.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "collision/bvh/bvh.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "collision/bvh/near_traversal-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace surefoot::HWY_NAMESPACE {
inline namespace floats {
namespace {

using SlotDistances = std::array<float, BvhNode::slots>;

/// One bit for each slot whose squared distance is within the limit.
HWY_INLINE unsigned slots_within(const BvhNode& node, const NearTest& test, float limit, SlotDistances& distances) {
  unsigned bits = 0;
  for (std::size_t first = 0; first < BvhNode::slots; first += width) {
    const Floats squared_distance = NearLanes(test).squared_distance(node, first);
    hn::StoreU(squared_distance, tag, &distances[first]);
    bits |= bits_of(squared_distance <= all(limit)) << first;
  }
  return bits;
}

std::size_t near_leaves(NearTraversal& traversal, const NearTest& test, std::span<std::uint32_t> leaves) {
  return collect_leaves(traversal, NearLanes(test), leaves);
}

bool nearest_leaf(OrderedTraversal& traversal, const NearTest& test, float limit, std::uint32_t& leaf) {
  while (traversal.size > 0) {
    const std::size_t top = --traversal.size;
    if (traversal.squared_distance[top] > limit) continue;
    if (is_leaf(traversal.child[top])) {
      leaf = traversal.child[top] & ~BvhNode::leaf_bit;
      return true;
    }
    const BvhNode& node = traversal.bvh.nodes[traversal.child[top]];
    SlotDistances distances;
    for (unsigned bits = slots_within(node, test, limit, distances); bits != 0; bits &= bits - 1) {
      const int slot = std::countr_zero(bits);
      std::size_t at = traversal.size++;
      for (; at > top && traversal.squared_distance[at - 1] < distances[slot]; --at) {
        traversal.child[at] = traversal.child[at - 1];
        traversal.squared_distance[at] = traversal.squared_distance[at - 1];
      }
      traversal.child[at] = node.child[slot];
      traversal.squared_distance[at] = distances[slot];
    }
  }
  return false;
}

}  // namespace
}  // namespace floats
}  // namespace surefoot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace surefoot {

HWY_EXPORT(near_leaves);
HWY_EXPORT(nearest_leaf);

std::size_t next_leaves(NearTraversal& traversal, const NearTest& test, std::span<std::uint32_t> leaves) {
  return HWY_DYNAMIC_DISPATCH(near_leaves)(traversal, test, leaves);
}

bool next_leaf(OrderedTraversal& traversal, const NearTest& test, double limit, std::uint32_t& leaf) {
  const float widened = to_float(std::max(limit, 0.0) * (1 + 2 * tolerance::float_rounding));
  return HWY_DYNAMIC_DISPATCH(nearest_leaf)(traversal, test, widened, leaf);
}

}  // namespace surefoot
#endif
