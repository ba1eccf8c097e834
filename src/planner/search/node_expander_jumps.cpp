// Chooses the jumps to try from a node. Any node in range of a target may try it, and each failed attempt makes the
// next use another kind of jump, so no single attempt has to succeed.

#include <algorithm>
#include <array>
#include <utility>

#include "game/inspection.hpp"
#include "planner/search/node_expander.hpp"

namespace surefoot::planner {
namespace {

/// Limits on one task.
constexpr std::size_t max_jumps = 4;
constexpr std::size_t max_jumps_on_repeat = 2;
constexpr int max_sight_tests = 96;
/// For a point of interest. Without a limit, a trigger or an unreachable pickup would be jumped at for ever.
constexpr std::uint32_t max_attempts_per_target = 96;
/// Counted in ticks.
constexpr std::uint64_t landing_search_cost = 16;

}  // namespace

void NodeExpander::jump_at(const JumpTarget& target) {
  using enum Move::Kind;
  constexpr std::array styles{aimed_jump, aimed_jump, high_jump, vertical_jump, high_jump, running_jump};
  // The tasks of one batch all see the same count of attempts, so the node's index spreads them over the styles.
  const std::uint32_t turn = target.attempts == 0 ? 0 : target.attempts + task_.node;
  const bool is_overhead = dot(target.position - body_.position, body_.up) > body_.height;
  const std::size_t style = turn == 0 && is_overhead ? 2 : turn % styles.size();
  const bool needs_speed = !profile_->has_air_control && profile_->run_up_length > profile_->cell_size;
  try_move({.kind = styles[style], .has_run_up = needs_speed || style == 1 || style >= 4, .target = target.position});
  expansion_.attempts.push_back(target.key);
}

std::vector<NodeExpander::JumpTarget> NodeExpander::unexplored_landings() {
  const Game& game = restore_node();
  std::vector<JumpTarget> targets;
  const auto add = [&](const auto& landings, std::optional<ObjectIndex> platform, const Transform& pose) {
    for (const auto& [position, distance] : landings) {
      const GridSquare square = square_on(platform, pose, position);
      if (!is_unexplored(square)) continue;
      const std::uint64_t key = hash_key({cell_index(square.middle.y, square.thickness), node_->progress}, square.key);
      targets.push_back({position, distance, key, graph_.attempts_at(key)});
    }
  };
  // A ledge lower than the body would have blocked a walk. If none was blocked, a landing can only be overhead.
  const bool may_be_overhead = analysis_.has_one_way_solids || profile_->apex + profile_->cell_size > body_.height;
  if (expansion_.blocked != 0 || may_be_overhead) {
    const double step = std::max(profile_->settings.step_height, profile_->cell_size / 2);
    add(landing_finder_.on_static(*profile_, body_.position, expansion_.blocked != 0 ? -infinity : step), {}, {});
    rollout_.spent += landing_search_cost;
  }
  const double far = profile_->max_jump_range() + landing_search_depth(*profile_, body_);
  for (const PlatformSweep& platform : analysis_.schedule.platforms()) {
    if (distance_between(platform.range, {body_.position, body_.position}) > far) continue;
    const Transform pose = pose_after(game, platform.object, profile_->air_ticks(0));
    for (const ObjectId solid : platform.solids) {
      if (solid == body_.ground.object) continue;
      add(LandingFinder::on_shape(*profile_, body_, game.world().find(solid)->shape, pose), platform.object, pose);
    }
  }
  return targets;
}

// Jumps at a few landings that are in sight and well apart: the least tried first, and then the nearest.
void NodeExpander::jump_at_landings() {
  std::vector<JumpTarget> targets = unexplored_landings();
  std::ranges::stable_sort(targets, {}, [](const auto& target) { return std::pair(target.attempts, target.distance); });
  const std::size_t wanted = node_->is_repeat ? max_jumps_on_repeat : max_jumps;
  std::vector<JumpTarget> chosen;
  int sight_tests = 0;
  for (const JumpTarget& target : targets) {
    const auto is_close = [&](const JumpTarget& other) {
      return length(other.position - target.position) < 3 * profile_->cell_size;
    };
    if (std::ranges::any_of(chosen, is_close)) continue;
    if (landing_finder_.is_in_sight(*profile_, body_, target.position)) chosen.push_back(target);
    if (++sight_tests == max_sight_tests || chosen.size() == wanted) break;
  }
  rollout_.spent += static_cast<std::uint64_t>(sight_tests) / 2;
  for (const JumpTarget& target : chosen) jump_at(target);
}

void NodeExpander::jump_at_points_of_interest() {
  const auto jump_at_bounds = [this](const Bounds& bounds, double touching_height, std::uint64_t key) {
    const Vec3 offset = closest_point(bounds, body_.position + body_.up * touching_height) - body_.position;
    const Vec3 sideways = project_on_plane(center_of(bounds) - body_.position, body_.up);
    const double rise = dot(offset, body_.up) - touching_height;
    const double distance = length(project_on_plane(offset, body_.up));
    const bool needs_jump = rise > -profile_->settings.radius || expansion_.blocked != 0;
    const std::uint32_t attempts = graph_.attempts_at(key);
    if (!needs_jump || !is_in_jump_range(*profile_, distance, rise)) return;
    if (attempts >= max_attempts_per_target && distance > profile_->cell_size) return;
    jump_at({body_.position + sideways + body_.up * std::min(rise, profile_->apex), distance, key, attempts});
  };
  const double far = std::max(profile_->jump_range(0), profile_->apex) + profile_->cell_size;
  for (const auto& [object, now, key] : points_of_interest(far)) {
    const Transform pose = pose_after(restore_node(), object, profile_->air_ticks(0) / 2);
    const Vec3 shift = pose.position - rollout_.game().pose_of(object).position;
    const std::uint64_t timing = shift == Vec3{} ? 0 : timing_.key;
    jump_at_bounds({now.low + shift, now.high + shift}, body_.height, hash_key({key, node_->progress}, timing));
  }
  if (const auto& point = analysis_.objective.point()) {
    jump_at_bounds({*point, *point}, body_.height / 2, hash_key({-1, node_->progress}));
  }
}

bool NodeExpander::try_drop_under(const Vec3& direction) {
  const Vec3 beyond = body_.position + direction * (2 * profile_->cell_size);
  const Vec3 waist = body_.up * (body_.height / 2);
  const bool is_an_edge = analysis_.is_clear(*profile_, body_.position + waist, beyond + waist) &&
                          analysis_.is_clear(*profile_, beyond + waist, beyond - body_.up * body_.height);
  if (!is_an_edge || !profile_->has_air_control) return false;
  try_move({Move::Kind::drop_under, false, task_.node / 8 + task_.round / 2, beyond});
  return true;
}

// Jumps where a walk was blocked, with no target. `LandingFinder` misses ground behind a wall or far below an edge.
void NodeExpander::jump_blind() {
  const Frame frame = upright_frame(body_.position, body_.up);
  for (std::size_t i = 0; i < grid_directions.size(); ++i) {
    const std::size_t direction = (i + task_.node + task_.round) % grid_directions.size();
    if ((expansion_.blocked >> direction & 1U) == 0) continue;
    const Vec3 ahead = frame.vector_to_world(normalized(grid_directions[direction]));
    const Vec3 apex = body_.position + body_.up * (profile_->apex + profile_->settings.radius);
    if (!analysis_.is_clear(*profile_, apex, apex + ahead * (2 * profile_->cell_size))) continue;
    const bool needs_speed = profile_->run_up_length > profile_->cell_size || !profile_->has_air_control;
    try_move({Move::Kind::running_jump, needs_speed, 0,
              body_.position + ahead * (profile_->max_jump_range() + profile_->cell_size)});
    try_drop_under(ahead);
    if (analysis_.has_fixed_up) return;
  }
}

void NodeExpander::try_jumps() {
  jump_at_landings();
  if (task_.kind != TaskKind::escape_pit) jump_at_points_of_interest();
  if (!node_->is_repeat) jump_blind();
  if (analysis_.abilities[profile_->index].has_any) try_abilities();
}

}  // namespace surefoot::planner
