#pragma once

#include <span>
#include <vector>

#include "planner/search/snapshot_search.hpp"

namespace surefoot::planner {

/// A move that fell out of the level.
struct Fall {
  PathEnd path_end;
  RolloutStats stats;
};

/// Clusters falls into leaks by where they left the ground, the largest leak first. Walks are linked when they are
/// within `gap` of each other, and jumps within `jump_length`. A jump that near to a walk is the same leak, and is left
/// out.
[[nodiscard]] std::vector<std::vector<const Fall*>> group_falls(std::span<const Fall> falls, double gap,
                                                                double jump_length);

}  // namespace surefoot::planner
