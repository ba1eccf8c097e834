#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "base/union_find.hpp"
#include "planner/search/search_graph.hpp"

namespace surefoot::planner {

/// Which places lead to which, whatever the situation. That errs towards finding a way, so a pit is seldom a false one.
class ReachabilityGraph {
 public:
  /// `is_two_way` is for a plain walk.
  void add(std::uint32_t from, std::uint32_t to, bool is_two_way);
  /// A place from which a goal was reached, or the player respawned.
  void add_exit(std::uint32_t place, bool is_goal);

  /// For each place, a number that it shares with those that it walks to and from.
  [[nodiscard]] std::vector<std::uint32_t> regions(const SearchGraph& graph);
  /// For each place, `no_index` if a way out of it is known or may yet be found, or else a number that its pit shares.
  [[nodiscard]] std::vector<std::uint32_t> pits(const SearchGraph& graph) const;

 private:
  UnionFind walks_;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> one_way_edges_;
  std::vector<std::uint32_t> exits_;
  bool leads_to_a_goal_ = false;
};

}  // namespace surefoot::planner
