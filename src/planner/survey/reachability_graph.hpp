#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "base/union_find.hpp"
#include "planner/search/search_graph.hpp"

namespace surefoot::planner {

/// Which places lead to which, for finding pits. It ignores progress states, so it errs towards finding a way out and
/// seldom reports a false pit.
class ReachabilityGraph {
 public:
  /// `is_two_way` is for a walk that stayed on the ground.
  void add(std::uint32_t from, std::uint32_t to, bool is_two_way);
  /// Marks a place from which a goal was reached, or the player respawned.
  void add_exit(std::uint32_t place, bool is_goal);

  /// For each place, the id of its region: the places that two-way edges connect.
  [[nodiscard]] std::vector<std::uint32_t> regions(const SearchGraph& graph);
  /// For each place, the id of its pit, or `no_index` if a way out of it is known or may yet be found.
  [[nodiscard]] std::vector<std::uint32_t> pits(const SearchGraph& graph) const;

 private:
  UnionFind walks_;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> one_way_edges_;
  std::vector<std::uint32_t> exits_;
  bool leads_to_a_goal_ = false;
};

}  // namespace surefoot::planner
