#include "navigation/nav_graph.hpp"

#include <utility>

namespace surefoot::navigation {
namespace {

/// A longer fall makes no edge.
constexpr double max_fall_seconds = 2;

}  // namespace

NavGraph::NavGraph(const NavLevel& level, const MovementProfile& profile, World world, Sensors hazards, double dt)
    : level_(level), profile_(profile), dt_(dt), world_(std::move(world)), hazards_(std::move(hazards)) {
  world_.next_tick();
  hazards_.optimize();
}

std::uint32_t NavGraph::node_at(const CharacterState& body) {
  const std::uint32_t node = places_.find_or_add(level_.cell_at(profile_, body.position));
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
  hit_hazards_.clear();
  while (const auto event = sweep_.next()) {
    if (event->type == SensorEventType::hit) hit_hazards_.push_back(event->sensor);
  }
  // The next edge may start anywhere, so it must be able to hit the same hazards again.
  for (const SensorId hazard : hit_hazards_) hazard_memory_.forget(hazard);
  return !hit_hazards_.empty();
}

std::uint32_t NavGraph::simulate_fall(CharacterState& body, const Input& input) {
  for (double time = 0; time < max_fall_seconds + profile_.air_ticks(0) * dt_; time += dt_) {
    if (is_harmed(body, step(world_, profile_.settings, body, input, dt_, scratch_))) return no_index;
    if (body.grounded) return node_at(body);
    if (level_.height_of(body.position) < level_.bottom) return no_index;
  }
  return no_index;
}

std::uint32_t NavGraph::walk_from(NavNode& node, std::size_t direction) {
  CharacterState body = node.body;
  const Vec3 target = level_.neighbor_of(profile_, level_.cell_at(profile_, body.position), grid_directions[direction]);
  const Vec3 offset = project_on_plane(target - body.position, body.up);
  // The move takes as long as it would at a run, because the length of a probe depends on the speed.
  const double time = length(offset) / profile_.max_speed * dt_;
  ++spent;
  if (is_harmed(body, move(world_, profile_.settings, body, offset, time, scratch_))) return no_index;
  if (body.grounded && length(project_on_plane(target - body.position, body.up)) < profile_.cell_size / 2)
    node.unobstructed |= static_cast<std::uint8_t>(1U << direction);
  if (body.grounded) return node_at(body);
  body.velocity = {};
  return simulate_fall(body, {});
}

std::uint32_t NavGraph::jump_from(std::uint32_t node, std::size_t direction) {
  neighbor(node, direction);
  if ((nodes_[node].unobstructed >> direction & 1U) != 0) return no_index;
  CharacterState body = nodes_[node].body;
  const Vec3 ahead = level_.frame.vector_to_world(normalized(grid_directions[direction]));
  const Vec3 apex = body.position + body.up * (profile_.apex + profile_.settings.radius);
  ++spent;
  if (!profile_.can_jump() || world_.cast_ray(apex, ahead * (2 * profile_.cell_size), profile_.settings.filter))
    return no_index;
  body.velocity = ahead * (profile_.max_speed / dt_);
  return simulate_fall(body, {.move = ahead, .jump = true});
}

std::uint32_t NavGraph::neighbor(std::uint32_t node, std::size_t edge) {
  NavNode& from = nodes_[node];
  if ((from.evaluated >> edge & 1U) == 0) {
    const std::size_t direction = edge % grid_directions.size();
    from.edges[edge] = edge == direction ? walk_from(from, direction) : jump_from(node, direction);
    from.evaluated |= static_cast<std::uint16_t>(1U << edge);
  }
  return from.edges[edge] == node ? no_index : from.edges[edge];
}

}  // namespace surefoot::navigation
