#pragma once

#include <cstdint>
#include <queue>
#include <set>
#include <tuple>
#include <vector>

#include "navigation/nav_graph.hpp"

namespace surefoot::planner {

/// An edge of the ground map. The index `edges_per_node` stands for the last stretch, from a stop to the mark.
struct PathEdge {
  std::uint32_t node = no_index;
  std::size_t index = 0;

  friend bool operator<(const PathEdge& a, const PathEdge& b) {
    return std::tie(a.node, a.index) < std::tie(b.node, b.index);
  }
};

inline constexpr std::size_t goal_edge = NavGraph::edges_per_node;

/// One A* search of the ground map, from a stop to within a last stretch of a mark. It runs a stop at a time.
class AStarSearch {
 public:
  AStarSearch(NavGraph& graph, const MovementProfile& profile, const std::set<PathEdge>& banned,
              const CharacterState& body, const Bounds& goal);

  /// Returns false when it has found a way, or has run out of ground.
  bool advance();
  /// The way, or nothing.
  [[nodiscard]] std::vector<PathEdge> path() const;

 private:
  struct NodeState {
    double cost = infinity;
    PathEdge from;
    bool is_closed = false;
  };
  /// The estimate, the stop, and whether its jumps are next.
  using OpenEntry = std::tuple<double, std::uint32_t, bool>;

  void relax(std::uint32_t node, double cost, const PathEdge& from);
  [[nodiscard]] bool is_at_goal(std::uint32_t node) const;

  NavGraph& graph_;
  const MovementProfile& profile_;
  const std::set<PathEdge>& banned_;
  Bounds goal_;
  Vec3 up_;
  std::vector<NodeState> states_;
  std::priority_queue<OpenEntry, std::vector<OpenEntry>, std::greater<>> open_;
  std::uint32_t end_ = no_index;
};

}  // namespace surefoot::planner
