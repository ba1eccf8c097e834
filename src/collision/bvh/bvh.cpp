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
namespace {

using Measures = std::array<float, BvhNode::slots>;

/// One bit for each slot whose measure is within the limit.
HWY_INLINE unsigned slots_within(const BvhNode& node, const NearTest& test, float limit, Measures& measures) {
  unsigned bits = 0;
  for (std::size_t first = 0; first < BvhNode::slots; first += floats::width) {
    const floats::Floats measure = floats::NearLanes(test).measure(node, first);
    floats::hn::StoreU(measure, floats::tag, &measures[first]);
    bits |= floats::bits_of(measure <= floats::all(limit)) << first;
  }
  return bits;
}

std::size_t near_leaves(NearWalk& walk, const NearTest& test, std::span<std::uint32_t> leaves) {
  return floats::collect_leaves(walk, floats::NearLanes(test), leaves);
}

bool nearest_leaf(Walk& walk, const NearTest& test, float limit, std::uint32_t& leaf) {
  while (walk.size > 0) {
    const std::size_t top = --walk.size;
    if (walk.measure[top] > limit) continue;
    if ((walk.child[top] & BvhNode::leaf_bit) != 0) {
      leaf = walk.child[top] & ~BvhNode::leaf_bit;
      return true;
    }
    const BvhNode& node = walk.tree.nodes[walk.child[top]];
    Measures measures;
    for (unsigned bits = slots_within(node, test, limit, measures); bits != 0; bits &= bits - 1) {
      const int slot = std::countr_zero(bits);
      std::size_t at = walk.size++;
      for (; at > top && walk.measure[at - 1] < measures[slot]; --at) {
        walk.child[at] = walk.child[at - 1];
        walk.measure[at] = walk.measure[at - 1];
      }
      walk.child[at] = node.child[slot];
      walk.measure[at] = measures[slot];
    }
  }
  return false;
}

}  // namespace
}  // namespace surefoot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace surefoot {
namespace {

float widened_limit(double limit) { return to_float(std::max(limit, 0.0) * (1 + 2 * tolerance::float_rounding)); }

}  // namespace

HWY_EXPORT(near_leaves);
HWY_EXPORT(nearest_leaf);

std::size_t next_leaves(NearWalk& walk, const NearTest& test, std::span<std::uint32_t> leaves) {
  return HWY_DYNAMIC_DISPATCH(near_leaves)(walk, test, leaves);
}

bool next_leaf(Walk& walk, const NearTest& test, double limit, std::uint32_t& leaf) {
  return HWY_DYNAMIC_DISPATCH(nearest_leaf)(walk, test, widened_limit(limit), leaf);
}

}  // namespace surefoot
#endif
