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

/// Sorts falls into leaks, the largest first. Each starts with its plainest fall. A jump counts only where no walk
/// leads out within `jump_length` of it. Falls are of one leak if a chain of them lies no more than `gap` apart.
[[nodiscard]] std::vector<std::vector<const Fall*>> group_falls(std::span<const Fall> falls, double gap,
                                                                double jump_length);

}  // namespace surefoot::planner
