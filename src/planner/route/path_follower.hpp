#pragma once

#include <cstdint>
#include <optional>
#include <set>

#include "navigation/a_star_search.hpp"
#include "planner/rollout/moves.hpp"

namespace surefoot::planner {

/// The planner's first resort: plans over walkable ground, plays the plan, and plans again from wherever the body
/// really is. A step that fails is banned, and when every way is banned the bans are cleared once.
class PathFollower {
 public:
  PathFollower(const Game& game, const LevelAnalysis& analysis, std::uint32_t max_plans, std::uint64_t budget);

  [[nodiscard]] bool has_work() const { return !has_given_up_ && rollout_.is_playing() && spent() < budget_; }
  /// Does a small piece of work.
  void advance();

  [[nodiscard]] const Rollout& rollout() const { return rollout_; }
  [[nodiscard]] std::uint64_t spent() const { return rollout_.spent + graph_.spent; }
  [[nodiscard]] std::uint32_t plans() const { return plans_; }
  [[nodiscard]] std::uint32_t places() const { return graph_.size(); }

 private:
  void start_plan();
  void follow();
  /// These go back to where they began if they fail.
  [[nodiscard]] bool try_shortcut(std::size_t last_edge);
  [[nodiscard]] bool try_edge(const PathEdge& edge);
  [[nodiscard]] bool try_move(const Move& move, const std::optional<Vec3>& end);
  [[nodiscard]] bool is_at(const Vec3& place, double cells) const;
  [[nodiscard]] Vec3 end_of(const PathEdge& edge);

  Rollout rollout_;
  NavGraph graph_;
  std::uint32_t max_plans_;
  std::uint64_t budget_;

  Subgoal subgoal_;
  std::optional<AStarSearch> search_;
  std::vector<PathEdge> path_;
  std::size_t next_edge_ = 0;
  std::set<PathEdge> banned_edges_;
  Rollout::SavePoint checkpoint_;
  std::uint32_t plans_ = 0;
  bool has_cleared_bans_ = false;
  bool has_given_up_ = false;
};

}  // namespace surefoot::planner
