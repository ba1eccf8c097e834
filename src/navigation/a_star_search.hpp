#pragma once

#include <compare>
#include <cstdint>
#include <functional>
#include <queue>
#include <set>
#include <tuple>
#include <vector>

#include "navigation/nav_graph.hpp"

namespace surefoot::navigation {

/// An edge of a `NavGraph`, as its node and its index there.
struct PathEdge {
  std::uint32_t node = no_index;
  std::size_t index = 0;

  friend auto operator<=>(const PathEdge&, const PathEdge&) = default;
};

/// The index of a path's last edge, which leads from a node to the goal itself.
inline constexpr std::size_t goal_edge = NavGraph::edges_per_node;

/// One weighted A* search of a `NavGraph`, from a body to a node beside a goal's AABB. It runs a node at a time.
class AStarSearch {
 public:
  AStarSearch(NavGraph& graph, const std::set<PathEdge>& banned, const CharacterState& body, const Bounds& goal);

  /// Returns false once it has found a path, or has run out of nodes.
  bool advance();
  /// Empty if there is none.
  [[nodiscard]] std::vector<PathEdge> path() const;

 private:
  struct NodeState {
    double cost = infinity;
    PathEdge from;
    bool is_closed = false;
  };
  /// The estimated cost, the node, and whether the entry is for its jumps. Jump edges are slow to evaluate, so a node
  /// goes back on the open list for them, with the penalty added.
  using OpenEntry = std::tuple<double, std::uint32_t, bool>;

  void relax(std::uint32_t node, double cost, const PathEdge& from);
  [[nodiscard]] bool is_at_goal(std::uint32_t node) const;

  NavGraph& graph_;
  const MovementProfile& profile_ = graph_.profile();
  const std::set<PathEdge>& banned_;
  Bounds goal_;
  Vec3 up_;
  std::vector<NodeState> states_;
  std::priority_queue<OpenEntry, std::vector<OpenEntry>, std::greater<>> open_;
  std::uint32_t end_ = no_index;
};

}  // namespace surefoot::navigation
