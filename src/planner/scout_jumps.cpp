// Which jumps a scout tries. Every node in reach of a target may have a go at it, and each miss changes the manner of
// the next, so no single one has to be right.

#include <algorithm>
#include <tuple>

#include "game/inspection.hpp"
#include "planner/scout.hpp"

namespace surefoot::planner {
namespace {

constexpr std::size_t most_jumps = 4;
constexpr std::size_t most_jumps_again = 2;
constexpr int most_looks = 96;
/// A trigger is never used up, and a pickup may be out of reach.
constexpr std::uint32_t most_attempts_at_a_lure = 96;
/// What a search for landings costs, as ticks.
constexpr std::uint64_t cost_of_looking = 16;

}  // namespace

void Scout::jump_at(const Aim& aim) {
  constexpr std::array manners{Move::Kind::leap,  Move::Kind::leap, Move::Kind::lob,
                               Move::Kind::climb, Move::Kind::lob,  Move::Kind::vault};
  // Tasks of one batch see the same count, so the node's number spreads them over the manners.
  const std::uint32_t turn = aim.attempts == 0 ? 0 : aim.attempts + task_.node;
  const bool is_overhead = dot(aim.target - body_.position, body_.up) > body_.height;
  const std::size_t manner = turn == 0 && is_overhead ? 2 : turn % manners.size();
  const bool needs_speed = !agility_->steers && agility_->run_up_length > agility_->cell;
  attempt({.kind = manners[manner], .has_run_up = needs_speed || manner == 1 || manner >= 4, .target = aim.target});
  report_.attempts.push_back(aim.key);
}

void Scout::jump_at_landings() {
  const Game& game = at_node();
  found_.clear();
  // Anything lower than the body blocks a walk, so open ground needs a look only by one who can jump over its own head.
  const bool may_be_overhead = scenery_.has_one_way_solids || agility_->apex + agility_->cell > body_.height;
  if (report_.blocked != 0 || may_be_overhead) {
    const double step = std::max(agility_->settings.step_height, agility_->cell / 2);
    landings_.find_still(game, report_.blocked != 0 ? -infinity : step, found_);
    pilot_.spent += cost_of_looking;
  }
  landings_.find_moving(game, found_);

  std::vector<Aim> aims;
  for (const Landing& landing : found_) {
    const Transform pose = landing.mover ? pose_after(game, *landing.mover, agility_->air_ticks(0)) : Transform{};
    const Site site = site_on(landing.mover, pose, landing.position);
    if (!is_wanted(site)) continue;
    const std::uint64_t key = key_of({cell_number(site.middle.y, site.thickness), node_->situation}, site.key);
    aims.push_back({landing.position, landing.distance, key, atlas_.attempts_at(key)});
  }
  const auto order = [](const Aim& aim) { return std::tuple(aim.attempts, aim.distance); };
  std::stable_sort(aims.begin(), aims.end(), [&](const Aim& a, const Aim& b) { return order(a) < order(b); });

  std::vector<Aim> chosen;
  int looks = 0;
  for (const Aim& aim : aims) {
    const auto is_beside = [&](const Aim& other) { return length(other.target - aim.target) < 3 * agility_->cell; };
    if (std::any_of(chosen.begin(), chosen.end(), is_beside)) continue;
    if (landings_.is_in_sight(game, aim.target)) chosen.push_back(aim);
    if (++looks == most_looks || chosen.size() == (node_->is_repeat ? most_jumps_again : most_jumps)) break;
  }
  pilot_.spent += static_cast<std::uint64_t>(looks) / 2;
  for (const Aim& aim : chosen) jump_at(aim);
}

void Scout::jump_at_lures() {
  const auto jump_at_bounds = [this](const Bounds& bounds, double touching_height, std::uint64_t key) {
    const Vec3 offset = nearest_in(bounds, body_.position + body_.up * touching_height) - body_.position;
    const Vec3 level = across(center_of(bounds) - body_.position, body_.up);
    const double rise = dot(offset, body_.up) - touching_height;
    const double distance = length(across(offset, body_.up));
    const bool needs_jump = rise > -agility_->settings.radius || report_.blocked != 0;
    const std::uint32_t attempts = atlas_.attempts_at(key);
    if (!needs_jump || !may_reach(*agility_, distance, rise)) return;
    if (attempts >= most_attempts_at_a_lure && distance > agility_->cell) return;
    jump_at({body_.position + level + body_.up * std::min(rise, agility_->apex), distance, key, attempts});
  };
  const double far = std::max(agility_->reach(0), agility_->apex) + agility_->cell;
  for (const ObjectIndex lure : lures_within(far)) {
    const Transform pose = pose_after(at_node(), lure, agility_->air_ticks(0) / 2);
    const Vec3 shift = pose.position - pilot_.game().pose_of(lure).position;
    const Bounds now = game::object_bounds(pilot_.game(), lure);
    const std::uint64_t moment = shift == Vec3{} ? 0 : timing_.key;
    jump_at_bounds({now.low + shift, now.high + shift}, body_.height, key_of({lure, node_->situation}, moment));
  }
  if (const auto& point = scenery_.objective.point()) {
    jump_at_bounds({*point, *point}, body_.height / 2, key_of({-1, node_->situation}));
  }
}

bool Scout::hook_at(const Vec3& way) {
  const Vec3 beyond = body_.position + way * (2 * agility_->cell);
  const Vec3 waist = body_.up * (body_.height / 2);
  const bool is_an_edge = landings_.is_clear(*agility_, body_.position + waist, beyond + waist) &&
                          landings_.is_clear(*agility_, beyond + waist, beyond - body_.up * body_.height);
  if (!is_an_edge || !agility_->steers) return false;
  attempt({Move::Kind::hook, false, task_.node / 8 + task_.round / 2, beyond});
  return true;
}

// What lies beyond a thin wall, or far below or beneath an edge, is not among the landings.
void Scout::jump_blind() {
  const Frame frame = upright_frame(body_.position, body_.up);
  for (std::size_t i = 0; i < compass.size(); ++i) {
    const std::size_t way = (i + task_.node + task_.round) % compass.size();
    if ((report_.blocked >> way & 1U) == 0) continue;
    const Vec3 ahead = frame.vector_to_world(normalized(compass[way]));
    const Vec3 apex = body_.position + body_.up * (agility_->apex + agility_->settings.radius);
    if (!landings_.is_clear(*agility_, apex, apex + ahead * (2 * agility_->cell))) continue;
    const bool needs_speed = agility_->run_up_length > agility_->cell || !agility_->steers;
    attempt({Move::Kind::vault, needs_speed, 0, body_.position + ahead * (agility_->longest_reach() + agility_->cell)});
    hook_at(ahead);
    if (scenery_.is_flat) return;
  }
}

void Scout::jump_round() {
  jump_at_landings();
  if (task_.kind != Task::Kind::escape) jump_at_lures();
  if (!node_->is_repeat) jump_blind();
}

}  // namespace surefoot::planner
