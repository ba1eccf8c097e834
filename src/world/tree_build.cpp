#include "world/tree_build.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <tuple>
#include <utility>

namespace surefoot {
namespace {

struct Group {
  std::span<TreeItem> items;
  FloatBounds bounds;
};

using Halves = std::pair<Group, Group>;

Group group_of(std::span<TreeItem> items) {
  Group group{items, {}};
  for (const TreeItem& item : items) group.bounds.include(item.bounds);
  return group;
}

/// The axis along which the items' centres are most spread out, and their range on it.
struct Spread {
  std::size_t axis = 0;
  float low = 0;
  float size = 0;
};

Spread widest_spread(std::span<const TreeItem> items) {
  FloatBounds middles;
  for (const TreeItem& item : items) {
    const Float3 middle{item.bounds.middle(0), item.bounds.middle(1), item.bounds.middle(2)};
    middles.include({middle, middle});
  }
  Spread widest;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const float size = middles.high[axis] - middles.low[axis];
    if (size > widest.size) widest = {axis, middles.low[axis], size};
  }
  return widest;
}

/// Splits near the middle, so that the first half fills its leaves.
Halves split_by_count(std::span<TreeItem> items, std::size_t axis, std::size_t leaf_size) {
  const std::size_t leaves = (items.size() + leaf_size - 1) / leaf_size;
  const std::size_t first = leaves / 2 * leaf_size;
  const auto key = [axis](const TreeItem& item) { return std::pair(item.bounds.middle(axis), item.index); };
  std::nth_element(items.data(), items.data() + first, items.data() + items.size(),
                   [&](const TreeItem& a, const TreeItem& b) { return key(a) < key(b); });
  return {group_of(items.first(first)), group_of(items.subspan(first))};
}

/// Sorts the items into bins, and splits where the sum of area times count is least.
std::optional<Halves> split_by_area(std::span<TreeItem> items, const Spread& spread) {
  constexpr std::size_t bins = 16;
  const auto bin_of = [&spread](const TreeItem& item) {
    const float share = (item.bounds.middle(spread.axis) - spread.low) / spread.size;
    return std::min(static_cast<std::size_t>(static_cast<int>(share * bins)), bins - 1);
  };
  std::array<FloatBounds, bins> bounds;
  std::array<std::size_t, bins> counts{};
  for (const TreeItem& item : items) {
    const std::size_t bin = bin_of(item);
    bounds[bin].include(item.bounds);
    ++counts[bin];
  }
  std::array<FloatBounds, bins> from_here_on = bounds;
  for (std::size_t bin = bins - 1; bin > 0; --bin) from_here_on[bin - 1].include(from_here_on[bin]);

  std::optional<Halves> best;
  std::size_t best_bin = 0;
  float least_cost = FloatBounds::far;
  FloatBounds before;
  std::size_t count = 0;
  for (std::size_t bin = 1; bin < bins; ++bin) {
    before.include(bounds[bin - 1]);
    count += counts[bin - 1];
    if (count == 0 || count == items.size()) continue;
    const float cost =
        before.area() * static_cast<float>(count) + from_here_on[bin].area() * static_cast<float>(items.size() - count);
    if (cost < least_cost) {
      least_cost = cost;
      best_bin = bin;
      best = Halves{{items.first(count), before}, {items.subspan(count), from_here_on[bin]}};
    }
  }
  if (best) std::partition(items.begin(), items.end(), [&](const TreeItem& item) { return bin_of(item) < best_bin; });
  return best;
}

struct Builder {
  const TreeItem* first_item;
  std::size_t leaf_size;
  std::vector<TreeNode> nodes;

  [[nodiscard]] std::size_t items_in_one_node() const { return TreeNode::slots * leaf_size; }

  [[nodiscard]] Halves split(const Group& group, bool by_count) const {
    const Spread spread = widest_spread(group.items);
    if (!by_count && spread.size > 0 && group.items.size() > items_in_one_node()) {
      if (const auto halves = split_by_area(group.items, spread)) return *halves;
    }
    return split_by_count(group.items, spread.axis, leaf_size);
  }

  std::uint32_t build_node(const Group& whole, std::size_t depth) {
    // Splitting by area can peel off a few items at a time. Halving from here on keeps any tree within the limit.
    const bool by_count = depth >= TreeNode::max_depth / 3;
    // A group that fits one node is left whole for the next level, where its node is well filled.
    const std::size_t small = whole.items.size() <= items_in_one_node() ? leaf_size : items_in_one_node();
    const auto urgency = [&](const Group& group) {
      if (group.items.size() <= small) return -1.0F;
      return by_count ? static_cast<float>(group.items.size()) : group.bounds.area();
    };
    std::array<Group, TreeNode::slots> groups{whole};
    std::size_t count = 1;
    for (; count < groups.size(); ++count) {
      Group& chosen = *std::max_element(groups.data(), groups.data() + count,
                                        [&](const Group& a, const Group& b) { return urgency(a) < urgency(b); });
      if (chosen.items.size() <= small) break;
      std::tie(chosen, groups[count]) = split(chosen, by_count);
    }

    const auto index = static_cast<std::uint32_t>(nodes.size());
    nodes.emplace_back();
    for (std::size_t slot = 0; slot < count; ++slot) {
      const Group& group = groups[slot];
      const LeafRun run{static_cast<std::uint32_t>(group.items.data() - first_item),
                        static_cast<std::uint32_t>(group.items.size())};
      const std::uint32_t child =
          run.count <= leaf_size ? run.packed() | TreeNode::leaf_bit : build_node(group, depth + 1);
      nodes[index].set(slot, group.bounds, child);
    }
    return index;
  }
};

}  // namespace

std::vector<TreeNode> build_tree(std::span<TreeItem> items, std::size_t leaf_size) {
  if (items.empty()) return {TreeNode{}};
  Builder builder{items.data(), leaf_size, {}};
  builder.build_node(group_of(items), 1);
  builder.nodes.shrink_to_fit();
  return std::move(builder.nodes);
}

}  // namespace surefoot
