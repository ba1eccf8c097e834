// Chooses the moves that use abilities, launch pads, ladders and water. In a level with none of them, it tries none.

#include <algorithm>
#include <array>

#include "game/inspection.hpp"
#include "planner/rollout/move_random.hpp"
#include "planner/search/node_expander.hpp"

namespace surefoot::planner {
namespace {

/// How many rays one task casts in search of a landing.
constexpr int landing_samples = 8;
/// How often one target, ladder or pad is tried in the frontier. Random rollouts go on trying after that.
constexpr std::uint32_t max_ability_attempts = 48;

/// These keep the keys of different kinds of attempt apart.
enum AttemptKind : std::int8_t { blind_attempt = -2, aimed_attempt = -3, ladder_attempt = -4, pad_attempt = -5 };

/// Each style once, and then random ones.
std::uint32_t flight_seed(std::uint32_t attempts, std::uint32_t node) {
  constexpr auto styles = static_cast<std::uint32_t>(FlightStyle::count);
  return attempts < styles ? (attempts + node) % styles
                           : static_cast<std::uint32_t>(hash_key({attempts, node})) | 0x100U;
}

/// Just behind the part of a ladder that is nearest to the body, so that walking there pushes towards its -Z side.
Vec3 behind_ladder(const Game& game, ObjectIndex ladder) {
  const Object& volume = *game.world().find(game::object_info(game, ladder).solids[0]);
  const Box& box = std::get<Box>(volume.shape);
  const Transform& pose = volume.transform;
  const Vec3 local =
      quotient(rotate(inverse(pose.rotation), game.player().position - pose.position), pose.scale) - box.center;
  const Vec3 half = box.size / 2;
  const double depth = half.z + game.player_settings().radius / std::abs(pose.scale.z);
  return transform_point(pose, box.center + Vec3{std::clamp(local.x, -half.x / 2, half.x / 2),
                                                 std::clamp(local.y, -half.y, half.y), -depth});
}

}  // namespace

// Cells are cubes, which grow with the distance from every solid, so that a lake costs little more than a pool.
GridSquare NodeExpander::square_in_mode(const Vec3& position) {
  constexpr int max_doublings = 4;
  const MovementProfile& profile = rollout_.profile();
  const Vec3 local = analysis_.frame.to_local(position);
  double width = std::max(profile.cell_size, profile.settings.height / 2);
  const Vec3 middle = position + rollout_.body().up * (profile.settings.height / 2);
  const auto nearest =
      analysis_.static_world.closest_point(middle, width * (1 << max_doublings), profile.settings.filter);
  double clearance = nearest ? nearest->distance : infinity;
  for (const Bounds& region : analysis_.detail_regions)
    clearance = std::min(clearance, distance_between(region, {local, local}));
  int doublings = 0;
  for (; doublings < max_doublings && 2 * width <= clearance; ++doublings) width *= 2;
  const std::int64_t x = cell_index(local.x, width);
  const std::int64_t z = cell_index(local.z, width);
  const Vec3 center{static_cast<double>(x) * width, local.y, static_cast<double>(z) * width};
  return {hash_key({x, z, doublings, -2}, profile.index), center, width, width * 0.6};
}

void NodeExpander::steer_in_mode() {
  restore_node();
  const GridSquare square = square_in_mode(body_.position);
  const Frame frame = upright_frame(body_.position, body_.up);
  const auto try_towards = [&](const Vec3& direction) {
    const Vec3 target = frame.to_world(direction * (1.05 * square.width));
    if (timing_.is_in_path || is_unexplored(square_in_mode(target)))
      try_move({.kind = Move::Kind::steer, .target = target});
  };
  for (const double rise : {0.0, -1.0, 1.0}) {
    for (const Vec3& direction : grid_directions) try_towards(direction + unit_y * rise);
    if (rise != 0) try_towards(unit_y * rise);
  }
  const Vec3 waist = body_.up * (body_.height / 2);
  for (const PointOfInterest& sensor : points_of_interest(2 * square.width)) {
    try_move({.kind = Move::Kind::steer, .target = center_of(sensor.bounds) - waist});
  }
  if (const auto& point = analysis_.objective.point(); point && length(*point - body_.position) < 3 * square.width) {
    try_move({.kind = Move::Kind::steer, .target = *point - waist / 2});
  }
  if (timing_.is_near) try_move({.kind = Move::Kind::wait});
}

void NodeExpander::jump_out_of_mode() {
  const AbilityProfile& abilities = analysis_.abilities[profile_->index];
  const auto jump = [&](const Vec3& first, double share_of_jump, const Vec3& then) {
    return try_move({.kind = Move::Kind::ability_jump,
                     .seed = static_cast<std::uint32_t>(FlightStyle::high),
                     .target = body_.position + then * (2 * abilities.range + 2 * profile_->max_jump_range()),
                     .first_stick = first,
                     .first_ticks = 1 + static_cast<int>(share_of_jump * profile_->air_ticks(0))})
        .stats.was_airborne;
  };
  const Vec3& ahead = body_.forward;
  // A swimmer cannot jump.
  if (!jump(-ahead, 0, -ahead)) return;
  for (const Vec3& side : {cross(body_.up, ahead), cross(ahead, body_.up)}) {
    jump(side, 0, side);
    for (const double share : {0.0, 0.25, 0.5}) jump(side, share, ahead);
  }
}

bool NodeExpander::is_cooling_down() const {
  const double since = node_->time - rollout_.abilities().cooldown;
  for (const SearchNode* node = node_; node->parent != no_index && node->time > since;
       node = &graph_.nodes[node->parent]) {
    if (node->move.kind == Move::Kind::ability_jump) return true;
  }
  return false;
}

void NodeExpander::try_flight(std::uint32_t seed, const Vec3& target, bool is_aimed, const std::optional<Vec3>& pad) {
  restore_node();
  try_move({.kind = Move::Kind::ability_jump,
            .seed = seed,
            .target = target,
            .is_aimed = is_aimed,
            .waits_for_cooldown = is_cooling_down(),
            .pad = pad});
}

std::optional<std::uint32_t> NodeExpander::take_attempt(std::uint64_t key, std::uint32_t limit) {
  key = hash_key({node_->progress}, key);
  const std::uint32_t attempts = graph_.attempts_at(key);
  if (attempts >= limit) return std::nullopt;
  expansion_.attempts.push_back(key);
  return attempts;
}

std::optional<Vec3> NodeExpander::sample_landing(MoveRandom& random, double range, double apex) {
  const Game& game = restore_node();
  const Bounds goal = analysis_.objective.next_subgoal(game).bounds;
  const Vec3 to_goal = goal.empty() ? Vec3{} : normalized(rollout_.offset_to(center_of(goal)));
  const Vec3 ahead = upright_frame({}, body_.up).axes().z;
  rollout_.spent += landing_samples;
  for (int sample = 0; sample < landing_samples; ++sample) {
    const bool is_led = to_goal != Vec3{} && random.chance(0.5);
    const double degrees = is_led ? random.between(-45, 45) : random.between(0, 360);
    const Vec3 way = rotate(Rotation::about(body_.up, degrees), is_led ? to_goal : ahead);
    const Vec3 top = body_.position + way * random.between(0, range) + body_.up * (apex * random.between(0.5, 1.25));
    const auto hit = game.world().cast_ray(top, body_.up * (-2 * (apex + body_.height)), profile_->settings.filter);
    if (!hit || hit->fraction == 0 || dot(hit->normal, body_.up) < cos_degrees(profile_->settings.max_slope)) continue;
    // Open ground at the body's own height is mostly found by walking.
    const bool is_level = std::abs(dot(hit->point - body_.position, body_.up)) <= profile_->settings.step_height;
    if ((!is_level || expansion_.blocked != 0) && is_unexplored(grid_.square_at(*profile_, hit->point)))
      return hit->point;
  }
  return std::nullopt;
}

void NodeExpander::fly_blind(const Vec3& ahead, std::size_t direction) {
  using enum FlightStyle;
  const AbilityProfile& abilities = analysis_.abilities[profile_->index];
  // Neighbouring nodes would make much the same flights, so a block of cells makes each only once.
  const std::uint64_t block = hash_key(body_.position - analysis_.frame.origin(), 3 * profile_->cell_size, direction);
  const Vec3 target = body_.position + ahead * (2 * abilities.range + profile_->max_jump_range());
  const auto fly = [&](FlightStyle style) {
    const auto seed = static_cast<std::uint32_t>(style);
    const std::int64_t round = task_.kind == TaskKind::escape_pit ? task_.round + 1 : 0;
    if (take_attempt(hash_key({blind_attempt, seed, round}, block), 1)) try_flight(seed, target, false);
  };
  const auto is_clear_at = [&](double height) {
    const Vec3 from = body_.position + body_.up * height;
    return analysis_.is_clear(*profile_, from, from + ahead * (2 * profile_->cell_size));
  };
  if (is_clear_at(body_.height / 2)) {
    fly(far);
    fly(high_from_edge);
  } else if (abilities.uses_walls || abilities.has_own_modes ||
             is_clear_at(abilities.apex + profile_->settings.radius)) {
    fly(high);
    if (!abilities.hints.empty()) fly(straight_up);
    if (abilities.uses_walls) fly(up_one_wall);
  }
}

void NodeExpander::try_abilities() {
  const AbilityProfile& abilities = analysis_.abilities[profile_->index];
  const auto fly_at = [&](const Vec3& target, std::uint64_t key) {
    if (const auto attempts = take_attempt(hash_key({aimed_attempt}, key), max_ability_attempts)) {
      try_flight(flight_seed(*attempts, task_.node), target, true);
    }
  };
  MoveRandom random(static_cast<std::uint32_t>(hash_key({task_.node, task_.round, aimed_attempt})));
  if (const auto landing = sample_landing(random, abilities.range, abilities.apex)) {
    fly_at(*landing, hash_key(*landing - analysis_.frame.origin(), 2 * body_.height, 0));
  }
  const auto fly_at_bounds = [&](const Bounds& bounds, std::uint64_t key) {
    const Vec3 offset = closest_point(bounds, body_.position) - body_.position;
    const double rise = dot(offset, body_.up);
    const double distance = length(project_on_plane(offset, body_.up));
    const bool needs_ability = rise > profile_->apex + body_.height / 2 || expansion_.blocked != 0;
    if (!needs_ability || rise > abilities.apex + body_.height || distance > abilities.range) return;
    // Far nodes come first, and must not use up the attempts of near ones.
    const auto ring = static_cast<std::int64_t>(distance / body_.height);
    fly_at(body_.position + project_on_plane(center_of(bounds) - body_.position, body_.up) + body_.up * rise,
           hash_key({ring}, key));
  };
  if (task_.kind != TaskKind::escape_pit) {
    for (const PointOfInterest& sensor : points_of_interest(std::max(abilities.range, abilities.apex))) {
      fly_at_bounds(sensor.bounds, sensor.key);
    }
    if (const auto& point = analysis_.objective.point()) fly_at_bounds({*point, *point}, no_index);
  }
  const Frame frame = upright_frame(body_.position, body_.up);
  for (std::size_t i = 0; i < grid_directions.size() && !node_->is_repeat; ++i) {
    if ((expansion_.blocked >> i & 1U) != 0) fly_blind(frame.vector_to_world(normalized(grid_directions[i])), i);
  }
}

void NodeExpander::try_random_flight(std::uint32_t seed) {
  const AbilityProfile& abilities = analysis_.abilities[profile_->index];
  MoveRandom random(seed);
  const auto landing =
      random.chance(0.5) ? sample_landing(random, 1.25 * abilities.range, abilities.apex) : std::nullopt;
  const Bounds goal = analysis_.objective.next_subgoal(restore_node()).bounds;
  const bool is_at_goal = !goal.empty() && random.chance(0.3);
  const double degrees = random.between(0, 360);
  const Vec3 way = upright_frame({}, body_.up).vector_to_world({sin_degrees(degrees), 0, cos_degrees(degrees)});
  const Vec3 blind = body_.position + way * (2 * abilities.range + profile_->max_jump_range());
  try_flight(seed | 0x100U, landing.value_or(is_at_goal ? center_of(goal) : blind), landing || is_at_goal);
}

void NodeExpander::try_ladders() {
  const AbilityProfile& abilities = analysis_.abilities[profile_->index];
  const Bounds axis = body_axis(body_);
  const double reach = std::max(profile_->max_jump_range(), abilities.range);
  for (const auto& [ladder, range] : analysis_.ladders) {
    if (distance_between(range, axis) > reach) continue;
    const Vec3 target = behind_ladder(restore_node(), ladder);
    const double gap = distance_between(game::object_bounds(rollout_.game(), ladder), axis);
    if (gap <= 2 * profile_->cell_size) try_move({.target = target});
    const bool needs_jump = expansion_.blocked != 0 || dot(target - body_.position, body_.up) > body_.height / 2;
    if (!needs_jump || gap > reach) continue;
    const std::uint64_t key =
        hash_key({ladder_attempt, ladder, static_cast<std::int64_t>(gap / body_.height)}, timing_.key);
    const auto attempts = take_attempt(key, max_ability_attempts / 4);
    if (!attempts) continue;
    // It aims through the ladder, so as still to be pushing towards it on arrival.
    const Vec3 beyond = target + normalized(rollout_.offset_to(target)) * body_.height;
    try_flight(flight_seed(*attempts, task_.node), beyond, true);
  }
}

void NodeExpander::try_pads() {
  const AbilityProfile& abilities = analysis_.abilities[profile_->index];
  for (const LaunchPad& pad : analysis_.pads) {
    const Bounds bounds = pad.bounds(restore_node());
    if (distance_between(bounds, body_axis(body_)) > 2 * profile_->cell_size) continue;
    const auto attempts = take_attempt(hash_key({pad_attempt, pad.object}, pad.part.value_or(0)), max_ability_attempts);
    if (!attempts) continue;
    const double gravity = std::max(profile_->settings.gravity, tolerance::smallest_size);
    const double rise = std::max(dot(pad.velocity, body_.up), 0.0);
    const double seconds = std::min(2 * rise / gravity, max_air_seconds);
    const double range = (length(pad.velocity) + profile_->settings.run_speed) * seconds + abilities.range;
    const Vec3 onto = closest_point(bounds, body_.position) * 0.25 + center_of(bounds) * 0.75;
    MoveRandom random(static_cast<std::uint32_t>(hash_key({task_.node, *attempts, pad_attempt})));
    const auto seed = static_cast<std::uint32_t>(FlightStyle::high_from_edge);
    if (const auto landing = sample_landing(random, range, rise * seconds / 4 + abilities.apex)) {
      try_flight(seed, *landing, true, onto);
    }
    for (std::size_t i = (*attempts + task_.node) % 2; i < grid_directions.size(); i += 2) {
      const Vec3 way = upright_frame({}, body_.up).vector_to_world(normalized(grid_directions[i]));
      try_flight(*attempts < 2 ? seed : flight_seed(*attempts, task_.node), body_.position + way * (2 * range), false,
                 onto);
    }
  }
}

}  // namespace surefoot::planner
