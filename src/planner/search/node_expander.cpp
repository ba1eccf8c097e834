#include "planner/search/node_expander.hpp"

#include <algorithm>
#include <utility>

#include "game/inspection.hpp"

namespace surefoot::planner {
namespace {

/// The overhead of a move, counted in ticks.
constexpr std::uint64_t move_cost = 2;
/// One node in this many may start a long wait for a platform.
constexpr std::uint32_t wait_node_stride = 8;

std::optional<ObjectIndex> platform_under(const Game& game) {
  const auto object = game::object_of_solid(game, game.player().ground.object);
  if (!object) return std::nullopt;
  const game::MotionTrack* track = game::motion_track(game, *object);
  return track != nullptr && !track->is_posed() ? object : std::nullopt;
}

bool is_held_by_mode(const Game& game) {
  const Mode* mode = mode_of(game.player_settings(), game.player());
  return mode != nullptr && mode->holds_body_up();
}

/// Whether the last tick hit something that a crouch would pass under.
bool has_hit_overhead(const Rollout& rollout) {
  const CharacterSettings& settings = rollout.profile().settings;
  const CharacterState& body = rollout.body();
  const auto is_overhead = [&](const Contact& contact) {
    return dot(contact.point - body.position, body.up) > settings.crouch_height - settings.radius / 2;
  };
  return body.height > settings.crouch_height && std::ranges::any_of(rollout.last_tick().contacts, is_overhead);
}

}  // namespace

const Game& NodeExpander::restore_node() {
  rollout_.restart(node_->snapshot);
  return rollout_.game();
}

GridSquare NodeExpander::square_on(std::optional<ObjectIndex> platform, const Transform& pose, const Vec3& position) {
  const MovementProfile& profile = rollout_.profile();
  if (!platform) return grid_.square_at(profile, position);
  const double cell = profile.cell_size;
  const Vec3 local = rotate(inverse(pose.rotation), position - pose.position);
  const auto key = hash_key({cell_index(local.x, cell), cell_index(local.z, cell), *platform, -1}, profile.index);
  return {key, local, cell, cell};
}

Successor NodeExpander::make_successor() {
  const Game& game = rollout_.game();
  const CharacterState& body = game.player();
  const auto platform = platform_under(game);
  const PlatformTiming timing = rollout_.timing();
  const bool is_in_mode = is_held_by_mode(game);
  Successor successor{
      .square = is_in_mode ? square_in_mode(body.position)
                           : square_on(platform, platform ? game.pose_of(*platform) : Transform{}, body.position),
      .progress = ProgressState::of(analysis_, game),
      .subgoal = rollout_.subgoal(),
      .time = static_cast<double>(game.ticks() + 1 - analysis_.first_tick) / game.tick_rate(),
      .door_timer = door_timer_of(analysis_, game)};
  game.save(successor.snapshot);
  const GridSquare& square = successor.square;
  const bool is_wide = !is_in_mode && square.width > rollout_.profile().cell_size;
  const Vec3 position = is_wide ? analysis_.frame.to_world(square.middle) : body.position;
  const Filter& filter = rollout_.profile().settings.filter;
  const bool covers_floor = !is_in_mode || game.world().cast_ray(position, body.up * (-0.6 * square.width), filter);
  successor.record = {position,
                      square.width,
                      covers_floor ? square.width * square.width : 0,
                      rollout_.stats().last_ground_solid,
                      platform.has_value(),
                      timing.is_near};
  if (timing.is_near || platform) successor.timing = timing.key;
  // Without this limit, a platform that leaves the level for good would yield new nodes for ever.
  const bool is_in_the_level =
      distance_between(analysis_.bounds, {body.position, body.position}) <= 4 * rollout_.profile().max_jump_range();
  if (platform && is_in_the_level)
    successor.ride = hash_key(body.position - analysis_.frame.origin(), 2 * square.width, *platform);
  return successor;
}

MoveOutcome& NodeExpander::try_move(const Move& move) {
  rollout_.restart(node_->snapshot);
  play(rollout_, move);
  rollout_.spent += move_cost;
  MoveOutcome outcome{move, rollout_.stats()};
  if (rollout_.is_playing() && rollout_.is_supported()) outcome.successor = make_successor();
  return expansion_.outcomes.emplace_back(std::move(outcome));
}

bool NodeExpander::is_unexplored(const GridSquare& square) const {
  const std::uint32_t place = graph_.places.find(square);
  if (task_.kind == TaskKind::escape_pit) {
    return place >= graph_.regions.size() || graph_.regions[place] != graph_.regions[node_->place];
  }
  const double seconds_per_cell = profile_->cell_size / profile_->settings.run_speed;
  const double door_timer = node_->door_timer > 0 ? node_->door_timer + seconds_per_cell : 0;
  return !graph_.is_dominated(place, graph_.progress_states[node_->progress], door_timer);
}

std::vector<PointOfInterest> NodeExpander::points_of_interest(double distance) {
  const Game& game = restore_node();
  const Bounds region = grown(body_axis(body_), splat(distance));
  std::vector<ObjectIndex> objects = game::sensors_touching(game, region);
  const auto is_held = [&](ObjectIndex pickup) { return game.holds(pickup); };
  std::erase_if(objects, [&](ObjectIndex object) {
    if (!analysis_.is_interesting[object] || is_held(object)) return true;
    if (!std::ranges::all_of(game::object_info(game, object).needs, is_held)) return true;
    return graph_.is_touched[object] && !std::ranges::binary_search(analysis_.keys, object);
  });
  std::vector<PointOfInterest> points;
  for (const ObjectIndex object : objects) points.push_back({object, game::object_bounds(game, object), object});
  for (const SensorId part : analysis_.trigger_parts) {
    const Bounds bounds = game::part_bounds(game, part);
    if (gaps_between(bounds, region) != Vec3{}) continue;
    const auto model = static_cast<ObjectIndex>(game.sensors().find(part)->user_data);
    points.push_back({model, bounds, game::object_count(game) + part});
  }
  return points;
}

bool NodeExpander::walk(const Vec3& target) {
  const MoveOutcome& outcome = try_move({.target = target});
  if (outcome.successor && !outcome.stats.was_airborne) {
    const Vec3 carried = body_.ground_velocity * (outcome.successor->time - node_->time);
    const Vec3 miss = project_on_plane(target + carried - rollout_.body().position, body_.up);
    if (length(miss) < 0.6 * profile_->cell_size) return true;
  }
  if (rollout_.stats().harmed_by || (rollout_.is_playing() && has_hit_overhead(rollout_)))
    try_move({.kind = Move::Kind::crouch_walk, .target = target});
  return false;
}

void NodeExpander::walk_to_neighbors() {
  const bool is_on_grid = analysis_.has_fixed_up && !graph_.records[node_->place].is_on_platform;
  const GridSquare square = grid_.square_at(*profile_, body_.position);
  const Frame frame = upright_frame(body_.position, body_.up);
  for (std::size_t i = 0; i < grid_directions.size(); ++i) {
    const Vec3 target = is_on_grid ? analysis_.neighbor_of(*profile_, square, grid_directions[i])
                                   : frame.to_world(normalized(grid_directions[i]) * (1.5 * profile_->cell_size));
    // In the path of a platform, an explored place is worth visiting again at another time.
    if (is_on_grid && !timing_.is_in_path && !is_unexplored(grid_.square_at(*profile_, target))) continue;
    if (!walk(target)) expansion_.blocked |= static_cast<std::uint8_t>(1U << i);
  }
  const bool may_wait = timing_.is_in_path || expansion_.blocked != 0 || node_->is_repeat;
  if (timing_.is_near && may_wait) try_move({.kind = Move::Kind::wait});
  // A long wait can take minutes, so few nodes start one. Those that do go on to wait for each later arrival too.
  const bool starts_waiting = !node_->is_repeat && may_wait && task_.node % wait_node_stride == 0;
  expansion_.should_wait = timing_.may_arrive && (starts_waiting || node_->move.kind == Move::Kind::wait_for_platform);
}

void NodeExpander::walk_to_points_of_interest() {
  const double close = 2 * profile_->cell_size;
  for (const PointOfInterest& sensor : points_of_interest(close)) try_move({.target = center_of(sensor.bounds)});
  const std::optional<Vec3>& point = analysis_.objective.point();
  if (point && length(*point - body_.position) < close + body_.height) try_move({.target = *point});
  // While a door is about to close, one straight run is quicker than a chain of walks from cell to cell.
  if (node_->door_timer > 0 && analysis_.objective.is_set() && task_.node % 8 == 0) {
    const Vec3 subgoal = center_of(analysis_.objective.next_subgoal(restore_node()).bounds);
    try_move({.target = subgoal});
    if (!analysis_.abilities[profile_->index].hints.empty()) try_move({.kind = Move::Kind::steer, .target = subgoal});
  }
  // A belt may be too fast to walk against, and yet not too fast for a sprint.
  const Vec3 upstream = -normalized(project_on_plane(body_.ground_velocity, body_.up));
  if (upstream != Vec3{} && expansion_.blocked != 0 && !analysis_.abilities[profile_->index].hints.empty()) {
    try_move({.kind = Move::Kind::steer, .target = body_.position + upstream * (4 * profile_->cell_size)});
  }
  const Bounds axis = body_axis(body_);
  for (const ObjectIndex usable : analysis_.usables) {
    const Game& game = restore_node();
    const Bounds bounds = game::object_bounds(game, usable);
    if (distance_between(bounds, axis) > game::use_reach(game) + close + 4 * profile_->max_speed) continue;
    const Vec3 nearest = closest_point(bounds, center_of(axis));
    try_move({.kind = Move::Kind::use, .target = nearest + (center_of(bounds) - nearest) / 4});
  }
}

void NodeExpander::try_random_rollout() {
  const auto seed = static_cast<std::uint32_t>(hash_key({task_.node, task_.round}));
  if (analysis_.abilities[profile_->index].has_any && (task_.round + task_.node) % 2 == 0) try_random_flight(seed);
  const Bounds goal = analysis_.objective.next_subgoal(restore_node()).bounds;
  // A random move seldom steers back under an edge by chance, so every other round tries that on purpose.
  for (std::uint32_t turn = 0; turn < 4 && task_.round % 2 == 0 && node_->blocked != 0; ++turn) {
    const double degrees = seed % 90 + 90 * (turn + seed / 90 % 4);
    if (try_drop_under(upright_frame({}, body_.up).vector_to_world({sin_degrees(degrees), 0, cos_degrees(degrees)})))
      break;
  }
  try_move({Move::Kind::random_rollout, false, seed, goal.empty() ? body_.position : center_of(goal)});
}

Expansion NodeExpander::expand_root() {
  rollout_.restart(analysis_.start);
  hold_until_landed(rollout_, {});
  Expansion expansion{.outcomes = {{.stats = rollout_.stats()}}};
  // If it does not land, start in the air, since a move may yet steer it to the ground.
  if (!rollout_.is_playing() || !rollout_.is_supported()) rollout_.restart(analysis_.start);
  expansion.outcomes[0].successor = make_successor();
  expansion.spent = std::exchange(rollout_.spent, 0);
  return expansion;
}

Expansion NodeExpander::expand(const ExpansionTask& task) {
  task_ = task;
  node_ = &graph_.nodes[task.node];
  expansion_ = {.blocked = node_->blocked};
  body_ = restore_node().player();
  profile_ = &rollout_.profile();
  timing_ = rollout_.timing();

  if (task.kind == TaskKind::random_rollout) {
    try_random_rollout();
  } else if (task.kind == TaskKind::wait_for_platform) {
    std::optional<Successor>& successor = try_move({.kind = Move::Kind::wait_for_platform}).successor;
    // If no platform came, the wait would only make a route longer.
    if (successor && successor->time - node_->time >= 0.9 * max_wait_seconds) successor.reset();
  } else if (is_held_by_mode(rollout_.game())) {
    if (task.round == 0) {
      steer_in_mode();
      jump_out_of_mode();
    }
  } else if (task.kind == TaskKind::jump) {
    try_jumps();
  } else {
    if (task.round == 0) walk_to_neighbors();
    if (task.kind == TaskKind::walk) walk_to_points_of_interest();
    if (task.round == 0) try_ladders();
    try_pads();
    const bool is_near_feature = expansion_.blocked != 0 || graph_.records[node_->place].width == profile_->cell_size;
    expansion_.should_jump = is_near_feature && (profile_->can_jump() || analysis_.abilities[profile_->index].has_any);
    if (task.kind == TaskKind::escape_pit && expansion_.should_jump) try_jumps();
  }
  expansion_.spent = std::exchange(rollout_.spent, 0) + move_cost;
  return std::move(expansion_);
}

}  // namespace surefoot::planner
