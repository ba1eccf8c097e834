#include "world/tree.hpp"

#include <bit>
#include <cmath>

#include "math/linear.hpp"
#include "math/tolerances.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "world/tree.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "world/near_walk-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace surefoot::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using SlotTag = hn::CappedTag<float, TreeNode::slots>;
using Floats = hn::Vec<SlotTag>;
using Measures = std::array<float, TreeNode::slots>;
constexpr SlotTag slot_tag;

HWY_INLINE Floats measure_slots(const TreeNode& node, std::size_t first, const NearTest& test) {
  return floats::NearLanes(test).measure(node, first);
}

HWY_INLINE Floats measure_slots(const TreeNode& node, std::size_t first, const PathTest& test) {
  Floats entry = hn::Zero(slot_tag);
  Floats exit = hn::Set(slot_tag, FloatBounds::far);
  HWY_UNROLL(3)
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const bool forward = test.inverse_move[axis] > 0;
    const Floats near = hn::Load(slot_tag, &(forward ? node.low : node.high)[axis][first]);
    const Floats far = hn::Load(slot_tag, &(forward ? node.high : node.low)[axis][first]);
    const Floats inverse = hn::Set(slot_tag, test.inverse_move[axis]);
    entry = hn::Max(entry, (near - hn::Set(slot_tag, test.front[axis])) * inverse);
    exit = hn::Min(exit, (far - hn::Set(slot_tag, test.back[axis])) * inverse);
  }
  return hn::IfThenElse(entry <= exit, entry, hn::Set(slot_tag, FloatBounds::far));
}

/// One bit for each slot whose measure is within the limit.
template <class Test>
HWY_INLINE unsigned slots_within(const TreeNode& node, const Test& test, float limit, Measures& measures) {
  unsigned bits = 0;
  for (std::size_t first = 0; first < TreeNode::slots; first += hn::MaxLanes(slot_tag)) {
    const Floats measure = measure_slots(node, first, test);
    hn::StoreU(measure, slot_tag, &measures[first]);
    std::array<std::uint8_t, 8> bytes{};
    hn::StoreMaskBits(slot_tag, measure <= hn::Set(slot_tag, limit), bytes.data());
    bits |= (bytes[0] | unsigned{bytes[1]} << 8) << first;
  }
  return bits;
}

std::size_t near_leaves(NearWalk& walk, const NearTest& test, std::span<std::uint32_t> leaves) {
  return floats::collect_leaves(walk, floats::NearLanes(test), leaves);
}

template <class Test>
HWY_INLINE bool least_leaf(Walk& walk, const Test& test, float limit, std::uint32_t& leaf) {
  while (walk.size > 0) {
    const std::size_t top = --walk.size;
    if (walk.measure[top] > limit) continue;
    if ((walk.child[top] & TreeNode::leaf_bit) != 0) {
      leaf = walk.child[top] & ~TreeNode::leaf_bit;
      return true;
    }
    const TreeNode& node = walk.tree.nodes[walk.child[top]];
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

bool nearest_leaf(Walk& walk, const NearTest& test, float limit, std::uint32_t& leaf) {
  return least_leaf(walk, test, limit, leaf);
}

bool earliest_leaf(Walk& walk, const PathTest& test, float limit, std::uint32_t& leaf) {
  return least_leaf(walk, test, limit, leaf);
}

}  // namespace
}  // namespace surefoot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace surefoot {
namespace {

float widened_limit(double limit) { return to_float(std::max(limit, 0.0) * (1 + 2 * tolerance::float_rounding)); }

}  // namespace

PathTest::PathTest(const Bounds& box, const Vec3& displacement) {
  const double size = largest(greater(absolute(box.low), absolute(box.high)) + absolute(displacement));
  const Bounds wide = grown(box, splat(size * tolerance::float_rounding + 1 / largest_float));
  for (int axis = 0; axis < 3; ++axis) {
    const double move = component(displacement, axis);
    inverse_move[axis] = to_float(move == 0 ? infinity : 1 / move);
    front[axis] = to_float(component(move < 0 ? wide.low : wide.high, axis));
    back[axis] = to_float(component(move < 0 ? wide.high : wide.low, axis));
  }
}

HWY_EXPORT(near_leaves);
HWY_EXPORT(nearest_leaf);
HWY_EXPORT(earliest_leaf);

std::size_t next_leaves(NearWalk& walk, const NearTest& test, std::span<std::uint32_t> leaves) {
  return HWY_DYNAMIC_DISPATCH(near_leaves)(walk, test, leaves);
}

bool next_leaf(Walk& walk, const NearTest& test, double limit, std::uint32_t& leaf) {
  return HWY_DYNAMIC_DISPATCH(nearest_leaf)(walk, test, widened_limit(limit), leaf);
}

bool next_leaf(Walk& walk, const PathTest& test, double limit, std::uint32_t& leaf) {
  return HWY_DYNAMIC_DISPATCH(earliest_leaf)(walk, test, widened_limit(std::min(limit, 1.0)), leaf);
}

}  // namespace surefoot
#endif
