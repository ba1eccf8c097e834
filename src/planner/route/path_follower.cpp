#include "planner/route/path_follower.hpp"

#include <algorithm>
#include <utility>

#include "game/inspection.hpp"

namespace surefoot::planner {
namespace {

/// The most steps that one straight run may take the place of.
constexpr std::size_t max_shortcut_edges = 64;

}  // namespace

PathFollower::PathFollower(const Game& game, const LevelAnalysis& analysis, std::uint32_t max_plans,
                           std::uint64_t budget)
    : rollout_(game, analysis), graph_(game, analysis), max_plans_(max_plans), budget_(budget) {
  // One idle tick shows whether the player starts at the goal.
  rollout_.save(checkpoint_);
  if (rollout_.tick({})) rollout_.restore(checkpoint_);
  hold_until_landed(rollout_, {});
  has_given_up_ = !analysis.has_fixed_up || !rollout_.body().grounded || rollout_.profile().max_speed <= 0;
}

void PathFollower::advance() {
  if (next_edge_ < path_.size()) return follow();
  if (!search_) return start_plan();
  if (search_->advance()) return;
  path_ = search_->path();
  next_edge_ = 0;
  search_.reset();
  if (!path_.empty()) return;
  has_given_up_ = banned_edges_.empty() || std::exchange(has_cleared_bans_, true);
  banned_edges_.clear();
}

void PathFollower::start_plan() {
  // The map is for one body.
  has_given_up_ = plans_ == max_plans_ || game::character_index(rollout_.game()) != graph_.character();
  if (has_given_up_) return;
  ++plans_;
  subgoal_ = rollout_.analysis.objective.next_subgoal(rollout_.game());
  search_.emplace(graph_, rollout_.profile(), banned_edges_, rollout_.body(), subgoal_.bounds);
}

void PathFollower::follow() {
  std::size_t walks = 0;
  while (walks < max_shortcut_edges && path_[next_edge_ + walks].index < grid_directions.size()) ++walks;
  for (; walks > 1; walks = walks * 2 / 3) {
    if (!try_shortcut(next_edge_ + walks - 1)) continue;
    next_edge_ += walks;
    return;
  }
  const PathEdge edge = path_[next_edge_++];
  if (try_edge(edge)) return;
  banned_edges_.insert(edge);
  path_.clear();
}

Vec3 PathFollower::end_of(const PathEdge& edge) { return graph_.position_of(graph_.edge(edge.node, edge.index).to); }

bool PathFollower::is_at(const Vec3& place, double cells) const {
  const CharacterState& body = rollout_.body();
  const MovementProfile& profile = rollout_.profile();
  const Vec3 offset = place - body.position;
  return rollout_.is_playing() && body.grounded &&
         length(project_on_plane(offset, body.up)) <= cells * profile.cell_size &&
         std::abs(dot(offset, body.up)) <= std::max(profile.settings.step_height, profile.cell_size);
}

bool PathFollower::try_shortcut(std::size_t last_edge) {
  rollout_.save(checkpoint_);
  const Vec3 end = end_of(path_[last_edge]);
  walk_to(rollout_, end, false, false);
  if (rollout_.stats().status == RolloutStatus::arrived || is_at(end, 0.5)) return true;
  rollout_.restore(checkpoint_);
  return false;
}

bool PathFollower::try_move(const Move& move, const std::optional<Vec3>& end) {
  rollout_.save(checkpoint_);
  play(rollout_, move);
  if (rollout_.stats().status == RolloutStatus::arrived) return true;
  if (end ? is_at(*end, move.kind == Move::Kind::walk ? 0.75 : 2)
          : is_at(rollout_.body().position, 1) &&
                rollout_.analysis.objective.next_subgoal(rollout_.game()).missing_pickups < subgoal_.missing_pickups) {
    return true;
  }
  rollout_.restore(checkpoint_);
  return false;
}

bool PathFollower::try_edge(const PathEdge& edge) {
  if (edge.index == goal_edge) {
    // A pickup may have been taken on the way to it.
    if (rollout_.analysis.objective.next_subgoal(rollout_.game()).missing_pickups < subgoal_.missing_pickups)
      return true;
    const Vec3& feet = rollout_.body().position;
    const Vec3 under = feet + project_on_plane(center_of(subgoal_.bounds) - feet, rollout_.body().up);
    return try_move({.target = under}, std::nullopt) ||
           try_move({.kind = Move::Kind::aimed_jump, .target = under}, std::nullopt);
  }
  const Vec3 end = end_of(edge);
  if (edge.index < grid_directions.size()) return try_move({.target = end}, end);
  return try_move({Move::Kind::running_jump, false, 0, end}, end) ||
         try_move({Move::Kind::running_jump, true, 0, end}, end) ||
         try_move({Move::Kind::aimed_jump, true, 0, end}, end);
}

}  // namespace surefoot::planner
