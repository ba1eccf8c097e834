#include "collision/bvh/build.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <utility>

#include "base/float4.hpp"
#include "surefoot/allocator.hpp"

// Builds a binary tree by the binned surface area heuristic (SAH), and then collapses it into 16-wide nodes.

namespace surefoot {
namespace {

constexpr float far = FloatBounds::far;

/// One axis in each lane. The fourth lane is ignored.
struct SimdBounds {
  SimdFloat4 low{far, far, far, far};
  SimdFloat4 high{-far, -far, -far, -far};

  static SimdBounds of(const BvhItem& item) {
    SimdBounds box;
    const auto* bytes = reinterpret_cast<const char*>(&item);
    std::memcpy(&box.low, bytes, sizeof(SimdFloat4));
    std::memcpy(&box.high, bytes + sizeof(Vec3f), sizeof(SimdFloat4));
    return box;
  }

  void include(const SimdBounds& other) {
    low = at_most(low, other.low);
    high = at_least(high, other.high);
  }

  /// Half the surface area, with lengths multiplied by `scale` so that no sum of areas overflows.
  [[nodiscard]] float area(float scale) const {
    const SimdFloat4 size = (high - low) * scale;
    return size[0] * size[1] + (size[0] + size[1]) * size[2];
  }

  [[nodiscard]] FloatBounds bounds() const { return {{low[0], low[1], low[2]}, {high[0], high[1], high[2]}}; }
};

/// Swaps items as two vectors each, since the compiler may otherwise call the library to copy one.
SUREFOOT_INLINE void swap_items(BvhItem& a, BvhItem& b) {
  static_assert(sizeof(BvhItem) == 2 * sizeof(SimdInt4));
  const auto half = [](BvhItem& item, std::size_t i) { return reinterpret_cast<char*>(&item) + i * sizeof(SimdInt4); };
  std::array<SimdInt4, 4> held;
  SUREFOOT_UNROLL(4)
  for (std::size_t i = 0; i < 4; ++i) std::memcpy(&held[i], half(i < 2 ? a : b, i % 2), sizeof(SimdInt4));
  SUREFOOT_UNROLL(4)
  for (std::size_t i = 0; i < 4; ++i) std::memcpy(half(i < 2 ? b : a, i % 2), &held[i], sizeof(SimdInt4));
}

SimdBounds bounds_of_items(std::span<const BvhItem> items) {
  SimdBounds box;
  for (const BvhItem& item : items) box.include(SimdBounds::of(item));
  return box;
}

/// A median split on the longest axis, rounded so that the first half fills its leaves. Returns the size of that half.
std::size_t split_by_count(std::span<BvhItem> items, std::size_t leaf_size) {
  const SimdBounds box = bounds_of_items(items);
  const SimdFloat4 size = box.high - box.low;
  const std::size_t axis = size[0] >= size[1] && size[0] >= size[2] ? 0 : size[1] >= size[2] ? 1 : 2;
  const std::size_t leaves = (items.size() + leaf_size - 1) / leaf_size;
  const std::size_t first = leaves > 1 ? leaves / 2 * leaf_size : items.size() / 2;
  const auto key = [axis](const BvhItem& item) { return std::pair(item.bounds.middle(axis), item.index); };
  std::nth_element(items.data(), items.data() + first, items.data() + items.size(),
                   [&](const BvhItem& a, const BvhItem& b) { return key(a) < key(b); });
  return first;
}

/// A sample of some items, sorted by their centroids into bins along each axis.
class SahBins {
 public:
  struct Split {
    std::size_t axis = 0;
    /// The first bin of the second half, or 0 if the items cannot be told apart.
    std::size_t bin = 0;
  };

  explicit SahBins(std::span<const BvhItem> items)
      : stride_(items.size() / least_sample | 1), used_(std::min(most_bins, 4 + items.size() / 8)) {
    SimdBounds centroids;
    for (std::size_t i = 0; i < items.size(); i += stride_) {
      const SimdBounds box = SimdBounds::of(items[i]);
      centroids.include({box.low + box.high, box.low + box.high});
    }
    start_ = centroids.low;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const float size = centroids.high[axis] - centroids.low[axis];
      density_[axis] = size > least_spread ? (static_cast<float>(used_) - 0.01F) / size : 0;
    }
    for (std::size_t i = 0; i < items.size(); i += stride_) add(SimdBounds::of(items[i]));
  }

  /// Where the sum of area times leaves is least.
  [[nodiscard]] Split best_split(std::size_t leaf_size, float scale) const {
    // The last leaf of each half is paid for in full, which favours halves that fill their leaves.
    const int leaf_bits = std::countr_zero(leaf_size);
    const auto cost_of = [&](const SimdBounds& box, std::size_t count) {
      return box.area(scale) * static_cast<float>(static_cast<int>((count * stride_ + leaf_size - 1) >> leaf_bits));
    };
    Split best;
    float least = far;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      if (density_[axis] == 0) continue;
      std::array<float, most_bins> second_half;
      SimdBounds box;
      std::size_t count = 0;
      for (std::size_t bin = used_ - 1; bin > 0; --bin) {
        box.include(boxes_[axis][bin]);
        second_half[bin] = cost_of(box, count += counts_[axis][bin]);
      }
      box = {};
      count = 0;
      for (std::size_t bin = 1; bin < used_; ++bin) {
        box.include(boxes_[axis][bin - 1]);
        const float cost = cost_of(box, count += counts_[axis][bin - 1]) + second_half[bin];
        best = cost < least ? Split{axis, bin} : best;
        least = std::min(least, cost);
      }
    }
    return best;
  }

  /// Moves the first half to the front and returns its size. It swaps every item, to avoid an unpredictable branch.
  [[nodiscard]] std::size_t partition(std::span<BvhItem> items, const Split& split) const {
    const float start = start_[split.axis];
    const float density = density_[split.axis];
    const auto border = static_cast<float>(split.bin);
    std::size_t count = 0;
    for (BvhItem& item : items) {
      const bool is_first = (item.bounds.middle(split.axis) - start) * density < border;
      swap_items(item, items[count]);
      count += is_first ? 1 : 0;
    }
    return count;
  }

 private:
  static constexpr std::size_t most_bins = 16;
  static constexpr std::size_t least_sample = 128;
  /// The inverse of anything less could overflow.
  static constexpr float least_spread = 1e-30F;

  void add(const SimdBounds& box) {
    const SimdInt4 bins = truncated((box.low + box.high - start_) * density_);
    SUREFOOT_UNROLL(3)
    for (std::size_t axis = 0; axis < 3; ++axis) {
      boxes_[axis][bins[axis]].include(box);
      ++counts_[axis][bins[axis]];
    }
  }

  std::size_t stride_;
  std::size_t used_;
  SimdFloat4 start_{};
  SimdFloat4 density_{};
  std::array<std::array<SimdBounds, most_bins>, 3> boxes_;
  std::array<std::array<std::uint32_t, most_bins>, 3> counts_{};
};

/// A node of the binary tree. A child that is not a leaf is the index of another.
struct BinaryNode {
  std::array<BvhChild, 2> children;
  /// At n - 1: if this subtree is given n slots of a wide node, how many go to its first child. Zero means that it does
  /// best to take just one, as a wide node of its own.
  std::array<std::uint8_t, BvhNode::slots> first_share{};
  /// How many slots of that node of its own go to its first child.
  std::uint8_t own_share = 0;
};

struct Subtree {
  BvhChild ref;
  /// It has use for no more slots than this.
  std::size_t most_slots = 1;
  /// At n - 1: if it is given n slots, the least total area of the wide nodes that it needs below them.
  std::array<float, BvhNode::slots> cost{};
};

class BvhBuilder {
 public:
  BvhBuilder(std::span<const BvhItem> items, std::size_t leaf_size, const LeafMaker& make_leaf)
      : leaf_size_(leaf_size), make_leaf_(make_leaf) {
    const SimdBounds whole = bounds_of_items(items);
    const SimdFloat4 size = whole.high - whole.low;
    scale_ = 1 / std::max({size[0], size[1], size[2], 1e-30F});
    binary_nodes_.reserve(2 * items.size() / leaf_size);
  }

  Subtree build_subtree(std::span<BvhItem> items, std::size_t depth) {
    if (items.size() <= leaf_size_) {
      if (const auto leaf = make_leaf_(items)) return {{bounds_of_items(items).bounds(), *leaf | BvhNode::leaf_bit}};
    }
    const std::size_t count = partition(items, depth);
    const Subtree first = build_subtree(items.first(count), depth + 1);
    return join(first, build_subtree(items.subspan(count), depth + 1));
  }

  HookedVector<BvhNode> nodes_under(const BvhChild& root) {
    if (is_leaf(root.child)) {
      nodes_.emplace_back().set(0, root.bounds, root.child);
    } else {
      nodes_.reserve(binary_nodes_.size() / (BvhNode::slots / 2) + 1);
      make_node(binary_nodes_[root.child]);
    }
    // A copy has no spare capacity.
    return nodes_;
  }

 private:
  [[nodiscard]] std::size_t partition(std::span<BvhItem> items, std::size_t depth) const {
    // The SAH can peel off a few items at a time. Median splits from this depth on keep the BVH within `max_depth`.
    if (items.size() > 2 && depth + std::bit_width(items.size()) + 2 < BvhNode::max_depth) {
      const SahBins bins(items);
      // Items that were refused as one leaf are best shared evenly.
      const SahBins::Split split = bins.best_split(items.size() > leaf_size_ ? leaf_size_ : 1, scale_);
      const std::size_t count = split.bin > 0 ? bins.partition(items, split) : 0;
      if (count > 0 && count < items.size()) return count;
    }
    return split_by_count(items, leaf_size_);
  }

  /// Finds the best way to share each number of slots between two halves.
  Subtree join(const Subtree& first, const Subtree& second) {
    Subtree both{{first.ref.bounds, static_cast<std::uint32_t>(binary_nodes_.size())},
                 std::min(first.most_slots + second.most_slots, BvhNode::slots)};
    both.ref.bounds.include(second.ref.bounds);
    BinaryNode& binary = binary_nodes_.emplace_back(BinaryNode{{first.ref, second.ref}});
    for (std::size_t slots = 2; slots <= both.most_slots; ++slots) {
      float least = far;
      std::size_t best = 0;
      const std::size_t last = std::min(first.most_slots, slots - 1);
      for (std::size_t share = slots - std::min(second.most_slots, slots - 1); share <= last; ++share) {
        const float cost = first.cost[share - 1] + second.cost[slots - share - 1];
        best = cost < least ? share : best;
        least = std::min(least, cost);
      }
      both.cost[slots - 1] = least;
      binary.first_share[slots - 1] = static_cast<std::uint8_t>(best);
    }
    binary.own_share = binary.first_share[both.most_slots - 1];
    // Even a node with no area takes memory.
    const float area = std::max(SimdBounds::of({both.ref.bounds}).area(scale_), 1e-12F);
    both.cost[0] = area + both.cost[both.most_slots - 1];
    for (std::size_t slots = 2; slots <= BvhNode::slots; ++slots) {
      if (slots > both.most_slots) {
        binary.first_share[slots - 1] = binary.own_share;
      } else if (both.cost[0] < both.cost[slots - 1]) {
        both.cost[slots - 1] = both.cost[0];
        binary.first_share[slots - 1] = 0;
      }
    }
    return both;
  }

  std::uint32_t make_node(const BinaryNode& binary) {
    const auto node = static_cast<std::uint32_t>(nodes_.size());
    nodes_.emplace_back();
    const std::size_t next = place(binary.children[0], binary.own_share, node, 0);
    place(binary.children[1], BvhNode::slots - binary.own_share, node, next);
    return node;
  }

  /// Fills at most `slots` of a node from `slot` on, and returns the next that is free.
  std::size_t place(const BvhChild& ref, std::size_t slots, std::uint32_t node, std::size_t slot) {
    std::uint32_t child = ref.child;
    if (!is_leaf(child)) {
      const BinaryNode& binary = binary_nodes_[child];
      if (const std::size_t share = binary.first_share[slots - 1]; share > 0) {
        return place(binary.children[1], slots - share, node, place(binary.children[0], share, node, slot));
      }
      child = make_node(binary);
    }
    nodes_[node].set(slot, ref.bounds, child);
    return slot + 1;
  }

  std::size_t leaf_size_;
  const LeafMaker& make_leaf_;
  float scale_;
  HookedVector<BinaryNode> binary_nodes_;
  HookedVector<BvhNode> nodes_;
};

}  // namespace

HookedVector<BvhNode> build_bvh(std::span<BvhItem> items, std::size_t leaf_size, const LeafMaker& make_leaf) {
  if (items.empty()) return {BvhNode{}};
  BvhBuilder builder(items, leaf_size, make_leaf);
  return builder.nodes_under(builder.build_subtree(items, 1).ref);
}

}  // namespace surefoot
