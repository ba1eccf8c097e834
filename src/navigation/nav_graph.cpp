#include "navigation/nav_graph.hpp"

#include "game/inspection.hpp"

namespace surefoot::planner {
namespace {

/// In seconds. Longer falls are left to the search over snapshots.
constexpr double max_fall_seconds = 2;

}  // namespace

NavGraph::NavGraph(const Game& game, const LevelAnalysis& analysis)
    : analysis_(analysis),
      character_(game::character_index(game)),
      profile_(analysis.profile_for(game)),
      dt_(1 / game.tick_rate()),
      world_(game.world()) {
  world_.next_tick();
  for (const PlatformSweep& platform : analysis.schedule.platforms()) {
    if (game::motion_clock(game, platform.object).direction == 0) continue;
    for (const ObjectId solid : platform.solids) world_.remove(solid);
  }
  for (ObjectIndex object = 0; object < game::object_count(game); ++object) {
    if (game::object_info(game, object).role != Role::hazard || game::motion_track(game, object) != nullptr) continue;
    static_cast<void>(hazards_.add(game::object_sensor(game, object)));
  }
  hazards_.optimize();
  hazard_memory_ = SensorMemory(hazards_);
}

std::uint32_t NavGraph::node_at(const CharacterState& body) {
  const std::uint32_t node = places_.find_or_add(cell_at(analysis_, character_, body.position));
  if (node == nodes_.size()) {
    nodes_.push_back({body});
    nodes_.back().body.velocity = {};
    nodes_.back().body.memory.jump_held = false;
  }
  return node;
}

bool NavGraph::is_harmed(const CharacterState& body, const StepResult& result) {
  ++spent;
  for (const Event& event : result.events) {
    if (event.type == EventType::respawn || event.type == EventType::stuck) return true;
  }
  if (hazards_.size() == 0 || !sweep_.start(hazards_, hazard_memory_, travel_of(profile_.settings, body, result)))
    return false;
  bool is_hit = false;
  while (const auto event = sweep_.next()) {
    is_hit = is_hit || event->type == SensorEventType::hit;
    if (event->type == SensorEventType::hit) hit_hazards_.push_back(event->sensor);
  }
  for (const SensorId hazard : hit_hazards_) hazard_memory_.forget(hazard);
  hit_hazards_.clear();
  return is_hit;
}

std::uint32_t NavGraph::simulate_fall(CharacterState& body, const Input& input) {
  for (double time = 0; time < max_fall_seconds + profile_.air_ticks(0) * dt_; time += dt_) {
    if (is_harmed(body, step(world_, profile_.settings, body, input, dt_, scratch_))) return no_index;
    if (body.grounded) return node_at(body);
    if (analysis_.height_of(body.position) < analysis_.bottom) return no_index;
  }
  return no_index;
}

std::uint32_t NavGraph::walk_from(NavNode& node, const Vec3& direction, bool& is_unobstructed) {
  CharacterState body = node.body;
  const Vec3 target = neighbor_center(analysis_, profile_, cell_at(analysis_, character_, body.position), direction);
  const Vec3 offset = project_on_plane(target - body.position, body.up);
  // It takes as long as it would at a run, which sets how far the probe mover's probes reach.
  const double time = length(offset) / profile_.max_speed * dt_;
  ++spent;
  if (is_harmed(body, move(world_, profile_.settings, body, offset, time, scratch_))) return no_index;
  is_unobstructed = body.grounded && length(project_on_plane(target - body.position, body.up)) < profile_.cell_size / 2;
  if (body.grounded) return node_at(body);
  body.velocity = {};
  return simulate_fall(body, {});
}

std::uint32_t NavGraph::jump_from(const NavNode& node, const Vec3& direction) {
  CharacterState body = node.body;
  const Vec3 ahead = analysis_.frame.vector_to_world(normalized(direction));
  const Vec3 apex = body.position + body.up * (profile_.apex + profile_.settings.radius);
  ++spent;
  if (!profile_.can_jump() || world_.cast_ray(apex, ahead * (2 * profile_.cell_size), profile_.settings.filter))
    return no_index;
  body.velocity = ahead * (profile_.max_speed / dt_);
  return simulate_fall(body, {.move = ahead, .jump = true});
}

NavGraph::Edge NavGraph::edge(std::uint32_t node, std::size_t index) {
  NavNode& from = nodes_[node];
  const std::size_t direction = index % grid_directions.size();
  const bool is_jump = index >= grid_directions.size();
  if ((from.evaluated >> index & 1U) == 0) {
    if (is_jump) edge(node, direction);
    bool is_unobstructed = (from.unobstructed >> direction & 1U) != 0;
    from.edges[index] = !is_jump          ? walk_from(from, grid_directions[direction], is_unobstructed)
                        : is_unobstructed ? no_index
                                          : jump_from(from, grid_directions[direction]);
    from.evaluated |= static_cast<std::uint16_t>(1U << index);
    if (is_unobstructed) from.unobstructed |= static_cast<std::uint8_t>(1U << direction);
  }
  return {from.edges[index] == node ? no_index : from.edges[index], is_jump};
}

}  // namespace surefoot::planner
