#include "planner/route/path_follower.hpp"

#include <algorithm>
#include <utility>

#include "game/inspection.hpp"

namespace surefoot::planner {
namespace {

constexpr std::size_t max_shortcut_edges = 64;

/// The graph leaves out running platforms and moving hazards, which it cannot time.
NavGraph make_nav_graph(const Game& game, const LevelAnalysis& analysis) {
  World world = game.world();
  Sensors hazards;
  for (ObjectIndex object = 0; object < game::object_count(game); ++object) {
    const game::ObjectInfo& info = game::object_info(game, object);
    if (game::motion_track(game, object) == nullptr) {
      if (info.role == Role::hazard) static_cast<void>(hazards.add(game::object_sensor(game, object)));
    } else if (game::motion_clock(game, object).direction != 0) {
      for (const ObjectId solid : info.solids) world.remove(solid);
    }
  }
  return {analysis, analysis.profile_for(game), std::move(world), std::move(hazards), 1 / game.tick_rate()};
}

}  // namespace

PathFollower::PathFollower(const Game& game, const LevelAnalysis& analysis, std::uint32_t max_plans,
                           std::uint64_t budget)
    : rollout_(game, analysis), graph_(make_nav_graph(game, analysis)), max_plans_(max_plans), budget_(budget) {
  // One idle tick shows whether the player starts at the goal.
  rollout_.save(save_point_);
  if (rollout_.tick({})) rollout_.restore(save_point_);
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
  // The graph is for one character, so a swap ends this stage.
  has_given_up_ = plans_ == max_plans_ || rollout_.profile().index != graph_.profile().index;
  if (has_given_up_) return;
  ++plans_;
  subgoal_ = rollout_.subgoal();
  search_.emplace(graph_, banned_edges_, rollout_.body(), subgoal_.bounds);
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

bool PathFollower::is_at(const Vec3& point, double cells) const {
  const CharacterState& body = rollout_.body();
  const MovementProfile& profile = rollout_.profile();
  const Vec3 offset = point - body.position;
  return rollout_.is_playing() && body.grounded &&
         length(project_on_plane(offset, body.up)) <= cells * profile.cell_size &&
         std::abs(dot(offset, body.up)) <= std::max(profile.settings.step_height, profile.cell_size);
}

bool PathFollower::try_shortcut(std::size_t last_edge) {
  rollout_.save(save_point_);
  const Vec3 end = end_of(path_[last_edge]);
  walk_to(rollout_, end, false, false);
  if (rollout_.has_arrived() || is_at(end, 0.5)) return true;
  rollout_.restore(save_point_);
  return false;
}

bool PathFollower::try_move(const Move& move, const std::optional<Vec3>& end) {
  rollout_.save(save_point_);
  play(rollout_, move);
  if (rollout_.has_arrived()) return true;
  if (end && is_at(*end, move.kind == Move::Kind::walk ? 0.75 : 2)) return true;
  if (!end && rollout_.is_playing() && rollout_.body().grounded && has_taken_pickup()) return true;
  rollout_.restore(save_point_);
  return false;
}

bool PathFollower::try_edge(const PathEdge& edge) {
  using enum Move::Kind;
  if (edge.index == goal_edge) {
    // The pickup may already have been taken on the way.
    if (has_taken_pickup()) return true;
    const Vec3 under = rollout_.body().position + rollout_.offset_to(center_of(subgoal_.bounds));
    return try_move({.target = under}, std::nullopt) || try_move({.kind = aimed_jump, .target = under}, std::nullopt);
  }
  const Vec3 end = end_of(edge);
  if (edge.index < grid_directions.size()) return try_move({.target = end}, end);
  return try_move({running_jump, false, 0, end}, end) || try_move({running_jump, true, 0, end}, end) ||
         try_move({aimed_jump, true, 0, end}, end);
}

}  // namespace surefoot::planner
