// Which jumps a scout tries. Every node in reach of a target may have a go at it, and each miss changes the manner of
// the next, so no single one has to be right.

#include <algorithm>
#include <tuple>

#include "game/inspection.hpp"
#include "planner/search/node_expander.hpp"

namespace surefoot::planner {
namespace {

constexpr std::size_t max_jumps = 4;
constexpr std::size_t max_jumps_on_repeat = 2;
constexpr int max_sight_tests = 96;
/// A trigger is never used up, and a pickup may be out of reach.
constexpr std::uint32_t max_attempts_per_target = 96;
/// What a search for landings costs, as ticks.
constexpr std::uint64_t landing_search_cost = 16;

}  // namespace

void NodeExpander::jump_at(const JumpTarget& aim) {
  constexpr std::array styles{Move::Kind::aimed_jump,    Move::Kind::aimed_jump, Move::Kind::high_jump,
                              Move::Kind::vertical_jump, Move::Kind::high_jump,  Move::Kind::running_jump};
  // Tasks of one batch see the same count, so the node's number spreads them over the manners.
  const std::uint32_t turn = aim.attempts == 0 ? 0 : aim.attempts + task_.node;
  const bool is_overhead = dot(aim.target - body_.position, body_.up) > body_.height;
  const std::size_t style = turn == 0 && is_overhead ? 2 : turn % styles.size();
  const bool needs_speed = !profile_->has_air_control && profile_->run_up_length > profile_->cell_size;
  try_move({.kind = styles[style], .has_run_up = needs_speed || style == 1 || style >= 4, .target = aim.target});
  expansion_.attempts.push_back(aim.key);
}

void NodeExpander::jump_at_landings() {
  const Game& game = restore_node();
  landings_.clear();
  // Anything lower than the body blocks a walk, so open ground needs a look only by one who can jump over its own head.
  const bool may_be_overhead = analysis_.has_one_way_solids || profile_->apex + profile_->cell_size > body_.height;
  if (expansion_.blocked != 0 || may_be_overhead) {
    const double step = std::max(profile_->settings.step_height, profile_->cell_size / 2);
    landing_finder_.find_static(game, expansion_.blocked != 0 ? -infinity : step, landings_);
    rollout_.spent += landing_search_cost;
  }
  landing_finder_.find_moving(game, landings_);

  std::vector<JumpTarget> aims;
  for (const Landing& landing : landings_) {
    const Transform pose = landing.platform ? pose_after(game, *landing.platform, profile_->air_ticks(0)) : Transform{};
    const GridSquare square = square_on(landing.platform, pose, landing.position);
    if (!is_unexplored(square)) continue;
    const std::uint64_t key = hash_key({cell_index(square.middle.y, square.thickness), node_->progress}, square.key);
    aims.push_back({landing.position, landing.distance, key, graph_.attempts_at(key)});
  }
  const auto order = [](const JumpTarget& aim) { return std::tuple(aim.attempts, aim.distance); };
  std::stable_sort(aims.begin(), aims.end(),
                   [&](const JumpTarget& a, const JumpTarget& b) { return order(a) < order(b); });

  std::vector<JumpTarget> chosen;
  int sight_tests = 0;
  for (const JumpTarget& aim : aims) {
    const auto is_beside = [&](const JumpTarget& other) {
      return length(other.target - aim.target) < 3 * profile_->cell_size;
    };
    if (std::any_of(chosen.begin(), chosen.end(), is_beside)) continue;
    if (landing_finder_.is_in_sight(game, aim.target)) chosen.push_back(aim);
    if (++sight_tests == max_sight_tests || chosen.size() == (node_->is_repeat ? max_jumps_on_repeat : max_jumps))
      break;
  }
  rollout_.spent += static_cast<std::uint64_t>(sight_tests) / 2;
  for (const JumpTarget& aim : chosen) jump_at(aim);
}

void NodeExpander::jump_at_points_of_interest() {
  const auto jump_at_bounds = [this](const Bounds& bounds, double touching_height, std::uint64_t key) {
    const Vec3 offset = closest_point(bounds, body_.position + body_.up * touching_height) - body_.position;
    const Vec3 level = project_on_plane(center_of(bounds) - body_.position, body_.up);
    const double rise = dot(offset, body_.up) - touching_height;
    const double distance = length(project_on_plane(offset, body_.up));
    const bool needs_jump = rise > -profile_->settings.radius || expansion_.blocked != 0;
    const std::uint32_t attempts = graph_.attempts_at(key);
    if (!needs_jump || !is_in_jump_range(*profile_, distance, rise)) return;
    if (attempts >= max_attempts_per_target && distance > profile_->cell_size) return;
    jump_at({body_.position + level + body_.up * std::min(rise, profile_->apex), distance, key, attempts});
  };
  const double far = std::max(profile_->jump_range(0), profile_->apex) + profile_->cell_size;
  for (const ObjectIndex object : points_of_interest(far)) {
    const Transform pose = pose_after(restore_node(), object, profile_->air_ticks(0) / 2);
    const Vec3 shift = pose.position - rollout_.game().pose_of(object).position;
    const Bounds now = game::object_bounds(rollout_.game(), object);
    const std::uint64_t save_point = shift == Vec3{} ? 0 : timing_.key;
    jump_at_bounds({now.low + shift, now.high + shift}, body_.height, hash_key({object, node_->progress}, save_point));
  }
  if (const auto& point = analysis_.objective.point()) {
    jump_at_bounds({*point, *point}, body_.height / 2, hash_key({-1, node_->progress}));
  }
}

bool NodeExpander::try_drop_under(const Vec3& direction) {
  const Vec3 beyond = body_.position + direction * (2 * profile_->cell_size);
  const Vec3 waist = body_.up * (body_.height / 2);
  const bool is_an_edge = landing_finder_.is_clear(*profile_, body_.position + waist, beyond + waist) &&
                          landing_finder_.is_clear(*profile_, beyond + waist, beyond - body_.up * body_.height);
  if (!is_an_edge || !profile_->has_air_control) return false;
  try_move({Move::Kind::drop_under, false, task_.node / 8 + task_.round / 2, beyond});
  return true;
}

// What lies beyond a thin wall, or far below or beneath an edge, is not among the landings.
void NodeExpander::jump_blind() {
  const Frame frame = upright_frame(body_.position, body_.up);
  for (std::size_t i = 0; i < grid_directions.size(); ++i) {
    const std::size_t direction = (i + task_.node + task_.round) % grid_directions.size();
    if ((expansion_.blocked >> direction & 1U) == 0) continue;
    const Vec3 ahead = frame.vector_to_world(normalized(grid_directions[direction]));
    const Vec3 apex = body_.position + body_.up * (profile_->apex + profile_->settings.radius);
    if (!landing_finder_.is_clear(*profile_, apex, apex + ahead * (2 * profile_->cell_size))) continue;
    const bool needs_speed = profile_->run_up_length > profile_->cell_size || !profile_->has_air_control;
    try_move({Move::Kind::running_jump, needs_speed, 0,
              body_.position + ahead * (profile_->max_jump_range() + profile_->cell_size)});
    try_drop_under(ahead);
    if (analysis_.has_fixed_up) return;
  }
}

void NodeExpander::try_jumps() {
  jump_at_landings();
  if (task_.kind != ExpansionTask::Kind::escape_pit) jump_at_points_of_interest();
  if (!node_->is_repeat) jump_blind();
}

}  // namespace surefoot::planner
