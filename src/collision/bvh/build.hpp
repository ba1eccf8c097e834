#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "base/function_ref.hpp"
#include "collision/bvh/bvh.hpp"
#include "surefoot/allocator.hpp"

namespace surefoot {

struct alignas(16) BvhItem {
  FloatBounds bounds;
  std::uint32_t index = 0;
};

/// Makes a leaf of some items and returns its id. If it refuses, the items are split. It never refuses a single item.
using LeafMaker = FunctionRef<std::optional<std::uint32_t>(std::span<const BvhItem>)>;

/// Builds a BVH whose root is node 0, and reorders the items. At most `leaf_size`, a power of two, make a leaf.
[[nodiscard]] HookedVector<BvhNode> build_bvh(std::span<BvhItem> items, std::size_t leaf_size,
                                              const LeafMaker& make_leaf);

}  // namespace surefoot
