#include "planner/scenery.hpp"

#include <algorithm>
#include <utility>

#include "game/game_data.hpp"
#include "sensors/sensors_data.hpp"

namespace surefoot::planner {
namespace {

template <class Item>
void make_set(std::vector<Item>& items) {
  std::sort(items.begin(), items.end());
  items.erase(std::unique(items.begin(), items.end()), items.end());
}

void add_keys(const GameData& data, std::span<const SensorId> needs, Scenery& scenery) {
  for (const SensorId need : needs)
    scenery.keys.push_back(static_cast<ObjectIndex>(data.sensors.find(need)->user_data));
}

void read_rules(const GameData& data, Scenery& scenery) {
  for (const auto& [event, rule] : data.setup.rules) {
    if (rule.start.empty() && rule.stop.empty() && !rule.swap) continue;
    add_keys(data, rule.needs, scenery);
    for (const auto* objects : {&rule.start, &rule.stop}) {
      for (const ObjectIndex object : *objects) scenery.switched_movers.push_back(*data.setup.things[object].mover);
    }
    if (!rule.object) continue;
    const Role role = data.setup.things[*rule.object].role;
    if (event == GameEventType::use) {
      scenery.usables.push_back(*rule.object);
    } else if (role != Role::solid) {
      scenery.is_lure[*rule.object] = true;
      if (role == Role::pickup) scenery.switches.push_back(*rule.object);
    }
  }
}

void find_lures(const GameData& data, Scenery& scenery) {
  const auto& things = data.setup.things;
  scenery.is_lure.resize(things.size());
  read_rules(data, scenery);
  for (ObjectIndex object = 0; object < things.size(); ++object) {
    const Role role = things[object].role;
    const bool is_prize = role == Role::goal || role == Role::pickup || role == Role::checkpoint;
    if (scenery.objective.is_set() ? !scenery.objective.is_for(object) : !is_prize) continue;
    scenery.is_lure[object] = true;
    add_keys(data, data.sensors.data().slots[things[object].sensor].needs, scenery);
  }
  make_set(scenery.keys);
  make_set(scenery.switches);
  make_set(scenery.switched_movers);
  make_set(scenery.usables);
  for (const ObjectIndex key : scenery.keys) scenery.is_lure[key] = true;
}

void measure_space(const Game& game, Scenery& scenery) {
  Bounds moving;
  for (const Traveller& traveller : scenery.timetable.travellers()) {
    for (const ObjectId id : traveller.solids) scenery.still.remove(id);
    moving = merged(moving, traveller.range);
    scenery.busy.push_back(traveller.range);
  }
  scenery.bounds = merged({}, game.player().position);
  for (const ObjectId id : scenery.still.objects()) {
    const Object& solid = *scenery.still.find(id);
    scenery.bounds = merged(scenery.bounds, bounds_of(solid.shape, solid.transform));
    scenery.has_one_way_solids = scenery.has_one_way_solids || solid.options.one_way;
  }
  const auto& things = game.data().setup.things;
  for (ObjectIndex object = 0; object < things.size(); ++object) {
    if (things[object].role == Role::solid) continue;
    const Bounds bounds = sensor_bounds(game, object);
    scenery.bounds = merged(scenery.bounds, bounds);
    if (scenery.is_lure[object] || things[object].role == Role::hazard) scenery.busy.push_back(bounds);
  }
  for (const ObjectIndex object : scenery.usables) scenery.busy.push_back(object_bounds(game, object));
  if (const auto& point = scenery.objective.point()) {
    scenery.bounds = merged(scenery.bounds, *point);
    scenery.busy.push_back({*point, *point});
  }
  for (Bounds& bounds : scenery.busy) bounds = scenery.frame.to_local(bounds);
  if (scenery.is_flat) scenery.bottom = scenery.frame.to_local(merged(scenery.bounds, moving)).low.y;
}

}  // namespace

Scenery::Scenery(const Game& game, Objective goal, bool harm_is_allowed)
    : objective(std::move(goal)),
      allows_harm(harm_is_allowed),
      first_tick(game.ticks() + 1),
      frame(upright_frame(game.player().position, game.player().up)),
      timetable(game),
      still(game.world()) {
  const GameData& data = game.data();
  game.save(start);
  is_flat = !data.setup.up || std::holds_alternative<FixedUp>(*data.setup.up);
  for (const game::Character& character : data.setup.characters) {
    agilities.emplace_back(character.settings, game.tick_rate());
  }
  find_lures(data, *this);
  measure_space(game, *this);
}

const Agility& Scenery::agility_in(const Game& game) const { return agilities[game.data().state.player.character]; }

Bounds object_bounds(const Game& game, ObjectIndex object) {
  const game::Entity& thing = game.data().setup.things[object];
  if (thing.role != Role::solid) return sensor_bounds(game, object);
  Bounds bounds;
  for (const ObjectId part : thing.parts) {
    const Object& solid = *game.world().find(part);
    bounds = merged(bounds, bounds_of(solid.shape, solid.transform));
  }
  return bounds;
}

std::optional<ObjectIndex> object_of_solid(const Game& game, ObjectId solid) {
  const Object* object = game.data().world.find(solid);
  if (object == nullptr) return std::nullopt;
  return static_cast<ObjectIndex>(object->options.user_data);
}

}  // namespace surefoot::planner
