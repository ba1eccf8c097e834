#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "world/tree.hpp"

namespace surefoot {

struct TreeItem {
  FloatBounds bounds;
  std::uint32_t index = 0;
};

/// A leaf of a built tree: a run of the items, in the order that the build left them.
struct LeafRun {
  static constexpr std::uint32_t longest = 4;

  std::uint32_t first = 0;
  std::uint32_t count = 0;

  [[nodiscard]] static LeafRun unpack(std::uint32_t leaf) { return {leaf / longest, leaf % longest + 1}; }
  [[nodiscard]] std::uint32_t packed() const { return first * longest + count - 1; }
};

/// Builds a tree whose root is node 0, and reorders the items to suit it. `leaf_size` is at most `LeafRun::longest`.
[[nodiscard]] std::vector<TreeNode> build_tree(std::span<TreeItem> items, std::size_t leaf_size);

}  // namespace surefoot
