#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <vector>

#include "navigation/a_star_search.hpp"
#include "planner/rollout/moves.hpp"

namespace surefoot::planner {

/// The planner's first and cheapest stage. It finds a path on the `NavGraph` with A*, follows it in the real game, and
/// replans from wherever the body really is. An edge that fails in play is banned. When no path is left, the bans are
/// cleared once, and after that it gives up.
class PathFollower {
 public:
  PathFollower(const Game& game, const LevelAnalysis& analysis, std::uint32_t max_plans, std::uint64_t budget);

  [[nodiscard]] bool has_work() const { return !has_given_up_ && rollout_.is_playing() && spent() < budget_; }
  /// Expands one A* node, or follows one stretch of the path.
  void advance();

  [[nodiscard]] const Rollout& rollout() const { return rollout_; }
  [[nodiscard]] std::uint64_t spent() const { return rollout_.spent + graph_.spent; }
  [[nodiscard]] std::uint32_t plans() const { return plans_; }
  [[nodiscard]] std::uint32_t places() const { return graph_.size(); }

 private:
  void start_plan();
  void follow();
  /// These roll back if they fail. A shortcut is one straight walk to the end of a later edge, which smooths the path.
  [[nodiscard]] bool try_shortcut(std::size_t last_edge);
  [[nodiscard]] bool try_edge(const PathEdge& edge);
  /// A move with no `end` succeeds if it takes a pickup that the goal needs.
  [[nodiscard]] bool try_move(const Move& move, const std::optional<Vec3>& end);
  [[nodiscard]] bool is_at(const Vec3& point, double cells) const;
  [[nodiscard]] bool has_taken_pickup() const { return rollout_.subgoal().missing_pickups < subgoal_.missing_pickups; }
  [[nodiscard]] Vec3 end_of(const PathEdge& edge) { return graph_.position_of(graph_.neighbor(edge.node, edge.index)); }

  Rollout rollout_;
  NavGraph graph_;
  std::uint32_t max_plans_;
  std::uint64_t budget_;

  Subgoal subgoal_;
  std::optional<AStarSearch> search_;
  std::vector<PathEdge> path_;
  std::size_t next_edge_ = 0;
  std::set<PathEdge> banned_edges_;
  Rollout::SavePoint save_point_;
  std::uint32_t plans_ = 0;
  bool has_cleared_bans_ = false;
  bool has_given_up_ = false;
};

}  // namespace surefoot::planner
