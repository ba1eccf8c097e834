#include "planner/ground_map.hpp"

#include "game/inspection.hpp"

namespace surefoot::planner {
namespace {

/// In seconds. Longer falls are left to the search over snapshots.
constexpr double longest_fall = 2;

}  // namespace

GroundMap::GroundMap(const Game& game, const Scenery& scenery)
    : scenery_(scenery),
      character_(game::character_index(game)),
      agility_(scenery.agility_in(game)),
      dt_(1 / game.tick_rate()),
      world_(game.world()) {
  world_.next_tick();
  for (const Traveller& traveller : scenery.timetable.travellers()) {
    if (game::motion_clock(game, traveller.object).direction == 0) continue;
    for (const ObjectId solid : traveller.solids) world_.remove(solid);
  }
  for (ObjectIndex object = 0; object < game::object_count(game); ++object) {
    if (game::object_info(game, object).role != Role::hazard || game::motion_track(game, object) != nullptr) continue;
    static_cast<void>(hazards_.add(game::object_sensor(game, object)));
  }
  hazards_.optimize();
  sensed_ = SensorMemory(hazards_);
}

std::uint32_t GroundMap::stop_at(const CharacterState& body) {
  const std::uint32_t stop = places_.find_or_add(cell_at(scenery_, character_, body.position));
  if (stop == stops_.size()) {
    stops_.push_back({body});
    stops_.back().body.velocity = {};
    stops_.back().body.memory.jump_held = false;
  }
  return stop;
}

bool GroundMap::is_harmed(const CharacterState& body, const StepResult& result) {
  ++spent;
  for (const Event& event : result.events) {
    if (event.type == EventType::respawn || event.type == EventType::stuck) return true;
  }
  if (hazards_.size() == 0 || !sweep_.start(hazards_, sensed_, travel_of(agility_.settings, body, result)))
    return false;
  bool is_hit = false;
  while (const auto event = sweep_.next()) {
    is_hit = is_hit || event->type == SensorEventType::hit;
    if (event->type == SensorEventType::hit) struck_.push_back(event->sensor);
  }
  for (const SensorId hazard : struck_) sensed_.forget(hazard);
  struck_.clear();
  return is_hit;
}

std::uint32_t GroundMap::land(CharacterState& body, const Input& input) {
  for (double time = 0; time < longest_fall + agility_.air_ticks(0) * dt_; time += dt_) {
    if (is_harmed(body, step(world_, agility_.settings, body, input, dt_, scratch_))) return none;
    if (body.grounded) return stop_at(body);
    if (scenery_.height_of(body.position) < scenery_.bottom) return none;
  }
  return none;
}

std::uint32_t GroundMap::step_from(Stop& stop, const Vec3& way, bool& is_plain) {
  CharacterState body = stop.body;
  const Vec3 target = beyond(scenery_, agility_, cell_at(scenery_, character_, body.position), way);
  const Vec3 offset = across(target - body.position, body.up);
  // It takes as long as it would at a run, which sets how far the probe mover's probes reach.
  const double time = length(offset) / agility_.stride * dt_;
  ++spent;
  if (is_harmed(body, move(world_, agility_.settings, body, offset, time, scratch_))) return none;
  is_plain = body.grounded && length(across(target - body.position, body.up)) < agility_.cell / 2;
  if (body.grounded) return stop_at(body);
  body.velocity = {};
  return land(body, {});
}

std::uint32_t GroundMap::jump_from(const Stop& stop, const Vec3& way) {
  CharacterState body = stop.body;
  const Vec3 ahead = scenery_.frame.vector_to_world(normalized(way));
  const Vec3 apex = body.position + body.up * (agility_.apex + agility_.settings.radius);
  ++spent;
  if (!agility_.jumps() || world_.cast_ray(apex, ahead * (2 * agility_.cell), agility_.settings.filter)) return none;
  body.velocity = ahead * (agility_.stride / dt_);
  return land(body, {.move = ahead, .jump = true});
}

GroundMap::Edge GroundMap::edge(std::uint32_t stop, std::size_t index) {
  Stop& from = stops_[stop];
  const std::size_t way = index % compass.size();
  const bool is_jump = index >= compass.size();
  if ((from.known >> index & 1U) == 0) {
    if (is_jump) edge(stop, way);
    bool is_plain = (from.plain >> way & 1U) != 0;
    from.edges[index] = !is_jump   ? step_from(from, compass[way], is_plain)
                        : is_plain ? none
                                   : jump_from(from, compass[way]);
    from.known |= static_cast<std::uint16_t>(1U << index);
    if (is_plain) from.plain |= static_cast<std::uint8_t>(1U << way);
  }
  return {from.edges[index] == stop ? none : from.edges[index], is_jump};
}

}  // namespace surefoot::planner
