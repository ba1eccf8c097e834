#include "planner/scenery.hpp"

#include <algorithm>
#include <utility>

#include "game/inspection.hpp"

namespace surefoot::planner {
namespace {

template <class Item>
void make_set(std::vector<Item>& items) {
  std::sort(items.begin(), items.end());
  items.erase(std::unique(items.begin(), items.end()), items.end());
}

void append(std::vector<ObjectIndex>& objects, const std::vector<ObjectIndex>& more) {
  objects.insert(objects.end(), more.begin(), more.end());
}

void read_rules(const Game& game, Scenery& scenery) {
  for (const auto& [event, rule] : game::rule_table(game)) {
    if (rule.start.empty() && rule.stop.empty() && !rule.swap) continue;
    append(scenery.keys, rule.needs);
    append(scenery.switched_movers, rule.start);
    append(scenery.switched_movers, rule.stop);
    if (!rule.object) continue;
    const Role role = game::object_info(game, *rule.object).role;
    if (event == GameEventType::use) {
      scenery.usables.push_back(*rule.object);
    } else if (role != Role::solid) {
      scenery.is_lure[*rule.object] = true;
      if (role == Role::pickup) scenery.switches.push_back(*rule.object);
    }
  }
}

void find_lures(const Game& game, Scenery& scenery) {
  scenery.is_lure.resize(game::object_count(game));
  read_rules(game, scenery);
  for (ObjectIndex object = 0; object < game::object_count(game); ++object) {
    const Role role = game::object_info(game, object).role;
    const bool is_prize = role == Role::goal || role == Role::pickup || role == Role::checkpoint;
    if (scenery.objective.is_set() ? !scenery.objective.is_for(object) : !is_prize) continue;
    scenery.is_lure[object] = true;
    append(scenery.keys, game::object_info(game, object).needs);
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
  for (ObjectIndex object = 0; object < game::object_count(game); ++object) {
    if (game::object_info(game, object).role == Role::solid) continue;
    const Bounds bounds = game::object_bounds(game, object);
    scenery.bounds = merged(scenery.bounds, bounds);
    if (scenery.is_lure[object] || game::object_info(game, object).role == Role::hazard) scenery.busy.push_back(bounds);
  }
  for (const ObjectIndex object : scenery.usables) scenery.busy.push_back(game::object_bounds(game, object));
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
  game.save(start);
  is_flat = game::has_fixed_up(game);
  for (const CharacterSettings& settings : game::character_settings(game))
    agilities.emplace_back(settings, game.tick_rate());
  find_lures(game, *this);
  measure_space(game, *this);
}

const Agility& Scenery::agility_in(const Game& game) const { return agilities[game::character_index(game)]; }

}  // namespace surefoot::planner
