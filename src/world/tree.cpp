#include "world/tree.hpp"

#include <bit>
#include <cmath>

#include "math/linear.hpp"
#include "math/tolerances.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "world/tree.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// The order matters: this one must follow foreach_target.h.
#include <hwy/cache_control.h>

HWY_BEFORE_NAMESPACE();
namespace surefoot::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using SlotTag = hn::CappedTag<float, TreeNode::slots>;
using Floats = hn::Vec<SlotTag>;
using Measures = std::array<float, TreeNode::slots>;
constexpr SlotTag slot_tag;

HWY_INLINE Floats measure_slots(const TreeNode& node, std::size_t first, const NearTest& test) {
  Floats sum = hn::Zero(slot_tag);
  HWY_UNROLL(3)
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const Floats after = hn::Load(slot_tag, &node.low[axis][first]) - hn::Set(slot_tag, test.high[axis]);
    const Floats before = hn::Set(slot_tag, test.low[axis]) - hn::Load(slot_tag, &node.high[axis][first]);
    const Floats gap = hn::Max(hn::Max(after, before), hn::Zero(slot_tag)) * hn::Set(slot_tag, test.weight[axis]);
    sum = sum + gap * gap;
  }
  return sum;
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

HWY_INLINE void prefetch(const TreeNode& node) {
  HWY_UNROLL(3)
  for (std::size_t axis = 0; axis < 3; ++axis) {
    hwy::Prefetch(&node.low[axis]);
    hwy::Prefetch(&node.high[axis]);
  }
  hwy::Prefetch(&node.child);
}

std::size_t collect_leaves(Walk& walk, const NearTest& test, std::span<std::uint32_t> leaves) {
  std::size_t count = 0;
  std::size_t size = walk.size;
  while (size > 0 && count + TreeNode::slots <= leaves.size()) {
    const TreeNode& node = walk.tree.nodes[walk.child[--size]];
    Measures measures;
    for (unsigned bits = slots_within(node, test, 1, measures); bits != 0; bits &= bits - 1) {
      // Writing to both lists and keeping one spares a branch that cannot be predicted.
      const std::uint32_t child = node.child[std::countr_zero(bits)];
      const std::size_t is_leaf = child / TreeNode::leaf_bit;
      leaves[count] = child & ~TreeNode::leaf_bit;
      walk.child[size] = child;
      prefetch(walk.tree.nodes[child * (1 - is_leaf)]);
      count += is_leaf;
      size += 1 - is_leaf;
    }
  }
  walk.size = size;
  return count;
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

/// Keeps products of floats finite, and apart from the infinity that marks an unused slot.
constexpr double largest_float = 1e30;

float to_float(double value) { return static_cast<float>(std::clamp(value, -largest_float, largest_float)); }
Float3 to_floats(const Vec3& v) { return {to_float(v.x), to_float(v.y), to_float(v.z)}; }
float widened_limit(double limit) { return to_float(std::max(limit, 0.0) * (1 + 2 * tolerance::float_rounding)); }

}  // namespace

FloatBounds FloatBounds::enclosing(const Bounds& bounds) {
  const Bounds wide = grown(bounds, greater(absolute(bounds.low), absolute(bounds.high)) * tolerance::float_rounding);
  return {to_floats(wide.low), to_floats(wide.high)};
}

NearTest::NearTest(const Bounds& box, const Vec3& scale, double unit) {
  const FloatBounds core = FloatBounds::enclosing(box);
  const Vec3 stretch = absolute(scale) * ((1 - 2 * tolerance::float_rounding) / unit);
  const Float3 weights = to_floats(greater(stretch, splat(1 / largest_float)));
  std::copy(core.low.begin(), core.low.end(), low.begin());
  std::copy(core.high.begin(), core.high.end(), high.begin());
  std::copy(weights.begin(), weights.end(), weight.begin());
}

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

HWY_EXPORT(collect_leaves);
HWY_EXPORT(nearest_leaf);
HWY_EXPORT(earliest_leaf);

std::size_t next_leaves(Walk& walk, const NearTest& test, std::span<std::uint32_t> leaves) {
  return HWY_DYNAMIC_DISPATCH(collect_leaves)(walk, test, leaves);
}

bool next_leaf(Walk& walk, const NearTest& test, double limit, std::uint32_t& leaf) {
  return HWY_DYNAMIC_DISPATCH(nearest_leaf)(walk, test, widened_limit(limit), leaf);
}

bool next_leaf(Walk& walk, const PathTest& test, double limit, std::uint32_t& leaf) {
  return HWY_DYNAMIC_DISPATCH(earliest_leaf)(walk, test, widened_limit(std::min(limit, 1.0)), leaf);
}

}  // namespace surefoot
#endif
