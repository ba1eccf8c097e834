#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>

#include "base/linear.hpp"
#include "base/tolerances.hpp"
#include "surefoot/math.hpp"

// The 16-wide bounding volume hierarchy (BVH) of meshes and of the broad phase. Nodes hold float AABBs and only cull,
// with a margin for rounding, so they do not affect the bits of an answer.

namespace surefoot {

using Vec3f = std::array<float, 3>;

/// Keeps products of floats finite, and apart from the infinity that marks an unused slot.
inline constexpr double largest_float = 1e30;

SUREFOOT_INLINE float to_float(double value) {
  return static_cast<float>(std::min(std::max(value, -largest_float), largest_float));
}

SUREFOOT_INLINE Vec3f to_floats(const Vec3& v) { return {to_float(v.x), to_float(v.y), to_float(v.z)}; }

struct FloatBounds {
  static constexpr float far = std::numeric_limits<float>::infinity();

  Vec3f low{far, far, far};
  Vec3f high{-far, -far, -far};

  /// Rounds outwards.
  [[nodiscard]] SUREFOOT_INLINE static FloatBounds enclosing(const Bounds& bounds) {
    const Bounds wide = grown(bounds, greater(absolute(bounds.low), absolute(bounds.high)) * tolerance::float_rounding);
    return {to_floats(wide.low), to_floats(wide.high)};
  }

  void include(const FloatBounds& other) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      low[axis] = std::min(low[axis], other.low[axis]);
      high[axis] = std::max(high[axis], other.high[axis]);
    }
  }

  /// Half the surface area, for the surface area heuristic (SAH).
  [[nodiscard]] float area() const {
    const float x = high[0] - low[0];
    const float y = high[1] - low[1];
    const float z = high[2] - low[2];
    return x * y + y * z + z * x;
  }

  /// Twice the centre.
  [[nodiscard]] float middle(std::size_t axis) const { return low[axis] + high[axis]; }
};

/// Up to sixteen children. A slot that is not used has empty bounds.
struct alignas(64) BvhNode {
  static constexpr std::size_t slots = 16;
  /// A child with this bit is a leaf, whose other bits are the owner's id for it. Any other child is a node's index.
  static constexpr std::uint32_t leaf_bit = 1U << 31;
  /// No BVH is deeper, which bounds the stack of a traversal.
  static constexpr std::size_t max_depth = 40;

  std::array<std::array<float, slots>, 3> low;
  std::array<std::array<float, slots>, 3> high;
  std::array<std::uint32_t, slots> child;

  BvhNode() {
    for (std::size_t slot = 0; slot < slots; ++slot) set(slot, {}, 0);
  }

  [[nodiscard]] FloatBounds bounds(std::size_t slot) const {
    return {{low[0][slot], low[1][slot], low[2][slot]}, {high[0][slot], high[1][slot], high[2][slot]}};
  }

  void set(std::size_t slot, const FloatBounds& bounds, std::uint32_t value) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      low[axis][slot] = bounds.low[axis];
      high[axis][slot] = bounds.high[axis];
    }
    child[slot] = value;
  }
};

inline bool is_leaf(std::uint32_t child) { return (child & BvhNode::leaf_bit) != 0; }

/// What one slot of a node holds.
struct BvhChild {
  FloatBounds bounds;
  std::uint32_t child = 0;
};

struct Bvh16 {
  const BvhNode* nodes = nullptr;
  std::uint32_t root = 0;
};

/// A reach as the unit of a `NearTest`, which divides by it.
inline double unit_of(double reach) { return std::max(reach, tolerance::least_divisor); }

/// An AABB to measure squared distances from, in a BVH whose axes are stretched by a scale.
struct NearTest {
  Vec3f low;
  Vec3f high;
  Vec3f weight;

  /// Distances come out in multiples of `unit`.
  SUREFOOT_INLINE NearTest(const Bounds& box, const Vec3& scale, double unit)
      : low(FloatBounds::enclosing(box).low),
        high(FloatBounds::enclosing(box).high),
        weight(to_floats(
            greater(absolute(scale) * ((1 - 2 * tolerance::float_rounding) / unit), splat(1 / largest_float)))) {}
};

/// The stack of a traversal that takes the nearest child first.
struct OrderedTraversal {
  static constexpr std::size_t capacity = BvhNode::max_depth * BvhNode::slots;

  Bvh16 bvh;
  std::size_t size = 1;
  std::array<std::uint32_t, capacity> child;
  std::array<float, capacity> squared_distance;

  explicit OrderedTraversal(const Bvh16& hierarchy) : bvh(hierarchy) {
    child[0] = bvh.root;
    squared_distance[0] = 0;
  }
};

/// The queue of an unordered traversal. It goes breadth first until it has seen `breadth` nodes, and then depth first,
/// which bounds the queue.
struct NearTraversal {
  static constexpr std::size_t breadth = 64;

  Bvh16 bvh;
  std::size_t begin = 0;
  std::size_t end = 1;
  std::array<std::uint32_t, breadth + OrderedTraversal::capacity + BvhNode::slots> node;

  explicit NearTraversal(const Bvh16& hierarchy) : bvh(hierarchy) { node[0] = bvh.root; }

  [[nodiscard]] bool is_done() const { return begin == end; }
};

/// Writes some of the leaves that are within one unit of the test's AABB, in any order, and returns how many.
std::size_t next_leaves(NearTraversal& traversal, const NearTest& test, std::span<std::uint32_t> leaves);

/// Finds the next leaf whose squared distance is within the limit, nearest first. The limit may shrink between calls.
bool next_leaf(OrderedTraversal& traversal, const NearTest& test, double limit, std::uint32_t& leaf);

inline constexpr std::size_t leaf_batch_size = 64;

template <class Visit>
void for_each_leaf_batch(const Bvh16& bvh, const NearTest& test, const Visit& visit) {
  std::array<std::uint32_t, leaf_batch_size> leaves;
  for (NearTraversal traversal(bvh); !traversal.is_done();)
    visit(std::span(leaves).first(next_leaves(traversal, test, leaves)));
}

/// `visit` may lower `limit`.
template <class Visit>
void for_each_leaf_in_order(const Bvh16& bvh, const NearTest& test, const double& limit, const Visit& visit) {
  OrderedTraversal traversal(bvh);
  for (std::uint32_t leaf = 0; next_leaf(traversal, test, limit, leaf);) visit(leaf);
}

}  // namespace surefoot
