#include "collision/bvh/build.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <utility>

// The items are split in two again and again, and then the forks of that binary tree are joined into wide nodes.

namespace surefoot {
namespace {

/// One axis in each lane. The fourth means nothing.
using Axes [[gnu::vector_size(16)]] = float;
using Bins [[gnu::vector_size(16)]] = std::int32_t;

constexpr float far = FloatBounds::far;

struct Extent {
  Axes low{far, far, far, far};
  Axes high{-far, -far, -far, -far};

  static Extent of(const TreeItem& item) {
    Extent extent;
    const auto* bytes = reinterpret_cast<const char*>(&item);
    std::memcpy(&extent.low, bytes, sizeof(Axes));
    std::memcpy(&extent.high, bytes + sizeof(Float3), sizeof(Axes));
    return extent;
  }

  void include(const Extent& other) {
    low = low < other.low ? low : other.low;
    high = high > other.high ? high : other.high;
  }

  /// Half the surface area, with lengths multiplied by `scale` so that no sum of areas overflows.
  [[nodiscard]] float area(float scale) const {
    const Axes size = (high - low) * scale;
    return size[0] * size[1] + (size[0] + size[1]) * size[2];
  }

  [[nodiscard]] FloatBounds bounds() const { return {{low[0], low[1], low[2]}, {high[0], high[1], high[2]}}; }
};

/// The bytes of an item.
struct Halves {
  Bins first;
  Bins second;

  static Halves of(const TreeItem& item) {
    static_assert(sizeof item == sizeof(Halves));
    Halves halves;
    std::memcpy(&halves.first, &item, sizeof(Bins));
    std::memcpy(&halves.second, reinterpret_cast<const char*>(&item) + sizeof(Bins), sizeof(Bins));
    return halves;
  }

  void write_to(TreeItem& item) const {
    std::memcpy(reinterpret_cast<char*>(&item), &first, sizeof(Bins));
    std::memcpy(reinterpret_cast<char*>(&item) + sizeof(Bins), &second, sizeof(Bins));
  }
};

Extent extent_of(std::span<const TreeItem> items) {
  Extent extent;
  for (const TreeItem& item : items) extent.include(Extent::of(item));
  return extent;
}

/// Splits at the middle of the longest axis, so that the first half fills its leaves. Returns the size of that half.
std::size_t split_by_count(std::span<TreeItem> items, std::size_t leaf_size) {
  const Extent extent = extent_of(items);
  const Axes size = extent.high - extent.low;
  const std::size_t axis = size[0] >= size[1] && size[0] >= size[2] ? 0 : size[1] >= size[2] ? 1 : 2;
  const std::size_t leaves = (items.size() + leaf_size - 1) / leaf_size;
  const std::size_t first = leaves > 1 ? leaves / 2 * leaf_size : items.size() / 2;
  const auto key = [axis](const TreeItem& item) { return std::pair(item.bounds.middle(axis), item.index); };
  std::nth_element(items.data(), items.data() + first, items.data() + items.size(),
                   [&](const TreeItem& a, const TreeItem& b) { return key(a) < key(b); });
  return first;
}

/// A sample of some items, sorted by their middles into bins along each axis.
class Histogram {
 public:
  struct Cut {
    std::size_t axis = 0;
    /// The first bin of the second half, or 0 if the items cannot be told apart.
    std::size_t bin = 0;
  };

  explicit Histogram(std::span<const TreeItem> items)
      : stride_(items.size() / least_sample | 1), used_(std::min(most_bins, 4 + items.size() / 8)) {
    Extent middles;
    for (std::size_t i = 0; i < items.size(); i += stride_) {
      const Extent extent = Extent::of(items[i]);
      middles.include({extent.low + extent.high, extent.low + extent.high});
    }
    start_ = middles.low;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const float size = middles.high[axis] - middles.low[axis];
      density_[axis] = size > least_spread ? (static_cast<float>(used_) - 0.01F) / size : 0;
    }
    for (std::size_t i = 0; i < items.size(); i += stride_) add(Extent::of(items[i]));
  }

  /// Where the sum of area times leaves is least.
  [[nodiscard]] Cut best_cut(std::size_t leaf_size, float scale) const {
    // The last leaf of each half is paid for in full, which favours halves that fill their leaves.
    const int leaf_bits = std::countr_zero(leaf_size);
    const auto cost_of = [&](const Extent& extent, std::size_t count) {
      return extent.area(scale) * static_cast<float>(static_cast<int>((count * stride_ + leaf_size - 1) >> leaf_bits));
    };
    Cut best;
    float least = far;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      if (density_[axis] == 0) continue;
      std::array<float, most_bins> second_half;
      Extent extent;
      std::size_t count = 0;
      for (std::size_t bin = used_ - 1; bin > 0; --bin) {
        extent.include(extents_[axis][bin]);
        second_half[bin] = cost_of(extent, count += counts_[axis][bin]);
      }
      extent = {};
      count = 0;
      for (std::size_t bin = 1; bin < used_; ++bin) {
        extent.include(extents_[axis][bin - 1]);
        const float cost = cost_of(extent, count += counts_[axis][bin - 1]) + second_half[bin];
        best = cost < least ? Cut{axis, bin} : best;
        least = std::min(least, cost);
      }
    }
    return best;
  }

  /// Moves the first half to the front and returns its size. It swaps every item, to spare a branch that is a toss-up.
  [[nodiscard]] std::size_t partition(std::span<TreeItem> items, const Cut& cut) const {
    const float start = start_[cut.axis];
    const float density = density_[cut.axis];
    const auto border = static_cast<float>(cut.bin);
    std::size_t count = 0;
    for (TreeItem& item : items) {
      const bool is_first = (item.bounds.middle(cut.axis) - start) * density < border;
      // As two vectors, since the compiler may otherwise call the library to copy an item.
      const Halves moved = Halves::of(item);
      Halves::of(items[count]).write_to(item);
      moved.write_to(items[count]);
      count += is_first ? 1 : 0;
    }
    return count;
  }

 private:
  static constexpr std::size_t most_bins = 16;
  static constexpr std::size_t least_sample = 128;
  /// The inverse of anything less could overflow.
  static constexpr float least_spread = 1e-30F;

  void add(const Extent& extent) {
    const Bins bins = __builtin_convertvector((extent.low + extent.high - start_) * density_, Bins);
    SUREFOOT_UNROLL(3)
    for (std::size_t axis = 0; axis < 3; ++axis) {
      extents_[axis][bins[axis]].include(extent);
      ++counts_[axis][bins[axis]];
    }
  }

  std::size_t stride_;
  std::size_t used_;
  Axes start_{};
  Axes density_{};
  std::array<std::array<Extent, most_bins>, 3> extents_;
  std::array<std::array<std::uint32_t, most_bins>, 3> counts_{};
};

/// A leaf with its `leaf_bit`, or the index of a fork.
struct Branch {
  FloatBounds bounds;
  std::uint32_t child = 0;
};

struct Fork {
  std::array<Branch, 2> halves;
  /// For each number of slots that the fork may take in a node, less one: how many go to its first half. Zero means
  /// that it does best to take just one, as a node of its own.
  std::array<std::uint8_t, BvhNode::slots> first_share{};
  /// The same within that node.
  std::uint8_t own_share = 0;
};

struct Subtree {
  Branch branch;
  /// It has use for no more slots than this.
  std::size_t most_slots = 1;
  /// For each number of slots, less one: the least sum of the areas of the nodes that it needs below them.
  std::array<float, BvhNode::slots> cost{};
};

class Builder {
 public:
  Builder(std::span<const TreeItem> items, std::size_t leaf_size, const LeafMaker& make_leaf)
      : leaf_size_(leaf_size), make_leaf_(make_leaf) {
    const Extent whole = extent_of(items);
    const Axes size = whole.high - whole.low;
    scale_ = 1 / std::max({size[0], size[1], size[2], 1e-30F});
    forks_.reserve(2 * items.size() / leaf_size);
  }

  Subtree divide(std::span<TreeItem> items, std::size_t depth) {
    if (items.size() <= leaf_size_) {
      if (const auto leaf = make_leaf_(items)) return {{extent_of(items).bounds(), *leaf | BvhNode::leaf_bit}};
    }
    const std::size_t count = split(items, depth);
    const Subtree first = divide(items.first(count), depth + 1);
    return join(first, divide(items.subspan(count), depth + 1));
  }

  std::vector<BvhNode> nodes_under(const Branch& root) {
    if (is_leaf(root)) {
      nodes_.emplace_back().set(0, root.bounds, root.child);
    } else {
      nodes_.reserve(forks_.size() / (BvhNode::slots / 2) + 1);
      make_node(forks_[root.child]);
    }
    // A copy has no room to spare.
    return nodes_;
  }

 private:
  static bool is_leaf(const Branch& branch) { return (branch.child & BvhNode::leaf_bit) != 0; }

  [[nodiscard]] std::size_t split(std::span<TreeItem> items, std::size_t depth) const {
    // Splitting by area can peel off a few items at a time. Halving from here on keeps any tree within the limit.
    if (items.size() > 2 && depth + std::bit_width(items.size()) + 2 < BvhNode::max_depth) {
      const Histogram histogram(items);
      // Items that were refused as one leaf are best shared evenly.
      const Histogram::Cut cut = histogram.best_cut(items.size() > leaf_size_ ? leaf_size_ : 1, scale_);
      const std::size_t count = cut.bin > 0 ? histogram.partition(items, cut) : 0;
      if (count > 0 && count < items.size()) return count;
    }
    return split_by_count(items, leaf_size_);
  }

  /// Finds the best way to share each number of slots between two halves.
  Subtree join(const Subtree& first, const Subtree& second) {
    Subtree both{{first.branch.bounds, static_cast<std::uint32_t>(forks_.size())},
                 std::min(first.most_slots + second.most_slots, BvhNode::slots)};
    both.branch.bounds.include(second.branch.bounds);
    Fork& fork = forks_.emplace_back(Fork{{first.branch, second.branch}});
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
      fork.first_share[slots - 1] = static_cast<std::uint8_t>(best);
    }
    fork.own_share = fork.first_share[both.most_slots - 1];
    // Even a node with no area takes memory.
    const float area = std::max(Extent::of({both.branch.bounds}).area(scale_), 1e-12F);
    both.cost[0] = area + both.cost[both.most_slots - 1];
    for (std::size_t slots = 2; slots <= BvhNode::slots; ++slots) {
      if (slots > both.most_slots) {
        fork.first_share[slots - 1] = fork.own_share;
      } else if (both.cost[0] < both.cost[slots - 1]) {
        both.cost[slots - 1] = both.cost[0];
        fork.first_share[slots - 1] = 0;
      }
    }
    return both;
  }

  std::uint32_t make_node(const Fork& fork) {
    const auto node = static_cast<std::uint32_t>(nodes_.size());
    nodes_.emplace_back();
    const std::size_t next = place(fork.halves[0], fork.own_share, node, 0);
    place(fork.halves[1], BvhNode::slots - fork.own_share, node, next);
    return node;
  }

  /// Fills at most `slots` of a node from `slot` on, and returns the next that is free.
  std::size_t place(const Branch& branch, std::size_t slots, std::uint32_t node, std::size_t slot) {
    std::uint32_t child = branch.child;
    if (!is_leaf(branch)) {
      const Fork& fork = forks_[child];
      if (const std::size_t share = fork.first_share[slots - 1]; share > 0) {
        return place(fork.halves[1], slots - share, node, place(fork.halves[0], share, node, slot));
      }
      child = make_node(fork);
    }
    nodes_[node].set(slot, branch.bounds, child);
    return slot + 1;
  }

  std::size_t leaf_size_;
  const LeafMaker& make_leaf_;
  float scale_;
  std::vector<Fork> forks_;
  std::vector<BvhNode> nodes_;
};

}  // namespace

std::vector<BvhNode> build_tree(std::span<TreeItem> items, std::size_t leaf_size, const LeafMaker& make_leaf) {
  if (items.empty()) return {BvhNode{}};
  Builder builder(items, leaf_size, make_leaf);
  return builder.nodes_under(builder.divide(items, 1).branch);
}

}  // namespace surefoot
