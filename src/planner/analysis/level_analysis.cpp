#include "planner/analysis/level_analysis.hpp"

#include <algorithm>
#include <utility>

#include "game/inspection.hpp"

namespace surefoot::planner {
namespace {

void append(std::vector<ObjectIndex>& objects, const std::vector<ObjectIndex>& more) {
  objects.insert(objects.end(), more.begin(), more.end());
}

/// Returns whether the rule is for a model's triggers.
bool read_trigger_rule(const Game& game, GameEventType event, const game::CompiledRule& rule, LevelAnalysis& analysis) {
  if (event != GameEventType::enter && event != GameEventType::exit) return false;
  const std::vector<SensorId> parts = game::trigger_parts(game, *rule.object, rule.event_name);
  for (const SensorId part : parts) {
    analysis.trigger_parts.push_back(part);
    if (rule.launch) analysis.pads.push_back({*rule.object, *rule.launch, part});
  }
  return !parts.empty();
}

void read_rules(const Game& game, LevelAnalysis& analysis) {
  for (const auto& [event, rule] : game::rule_table(game)) {
    if (rule.start.empty() && rule.stop.empty() && !rule.swap && !rule.launch) continue;
    append(analysis.keys, rule.needs);
    append(analysis.switched_platforms, rule.start);
    append(analysis.switched_platforms, rule.stop);
    if (!rule.object || read_trigger_rule(game, event, rule, analysis)) continue;
    if (rule.launch) analysis.pads.push_back({*rule.object, *rule.launch});
    const Role role = game::object_info(game, *rule.object).role;
    if (event == GameEventType::use) {
      analysis.usables.push_back(*rule.object);
    } else if (role != Role::solid) {
      analysis.is_interesting[*rule.object] = true;
      if (role == Role::pickup) analysis.switches.push_back(*rule.object);
    }
  }
}

void find_points_of_interest(const Game& game, LevelAnalysis& analysis) {
  analysis.is_interesting.resize(game::object_count(game));
  analysis.trigger_parts = analysis.objective.trigger_parts();
  read_rules(game, analysis);
  for (ObjectIndex object = 0; object < game::object_count(game); ++object) {
    const Role role = game::object_info(game, object).role;
    const bool is_visit_target = role == Role::goal || role == Role::pickup || role == Role::checkpoint;
    // A survey has no objective, and visits everything that can be reached or taken.
    if (analysis.objective.is_set() ? !analysis.objective.is_for(object) : !is_visit_target) continue;
    analysis.is_interesting[object] = role != Role::solid;
    append(analysis.keys, game::object_info(game, object).needs);
  }
  for (auto* objects :
       {&analysis.keys, &analysis.switches, &analysis.switched_platforms, &analysis.usables, &analysis.trigger_parts}) {
    std::ranges::sort(*objects);
    objects->erase(std::unique(objects->begin(), objects->end()), objects->end());
  }
  for (const ObjectIndex key : analysis.keys) analysis.is_interesting[key] = true;
}

/// Takes the platforms out of the static world, and fills in the bounds and the detail regions.
void find_bounds(const Game& game, LevelAnalysis& analysis) {
  Bounds moving;
  for (const PlatformSweep& platform : analysis.schedule.platforms()) {
    for (const ObjectId id : platform.solids) analysis.static_world.remove(id);
    moving = merged(moving, platform.range);
    analysis.detail_regions.push_back(platform.range);
  }
  analysis.bounds = merged({}, game.player().position);
  for (const ObjectId id : analysis.static_world.objects()) {
    const Object& solid = *analysis.static_world.find(id);
    analysis.bounds = merged(analysis.bounds, bounds_of(solid.shape, solid.transform));
    analysis.has_one_way_solids = analysis.has_one_way_solids || solid.options.one_way;
  }
  for (ObjectIndex object = 0; object < game::object_count(game); ++object) {
    const Role role = game::object_info(game, object).role;
    if (role == Role::solid) continue;
    const Bounds bounds = game::object_bounds(game, object);
    analysis.bounds = merged(analysis.bounds, bounds);
    if (analysis.is_interesting[object] || role == Role::hazard || role == Role::ladder)
      analysis.detail_regions.push_back(bounds);
    if (role != Role::ladder) continue;
    const auto platforms = analysis.schedule.platforms();
    const auto sweep = std::ranges::find(platforms, object, &PlatformSweep::object);
    analysis.ladders.push_back({object, sweep != platforms.end() ? sweep->range : bounds});
  }
  for (const LaunchPad& pad : analysis.pads) analysis.detail_regions.push_back(pad.bounds(game));
  for (const SensorId part : analysis.trigger_parts) {
    analysis.detail_regions.push_back(game::part_bounds(game, part));
    analysis.bounds = merged(analysis.bounds, analysis.detail_regions.back());
  }
  for (const ObjectIndex object : analysis.usables)
    analysis.detail_regions.push_back(game::object_bounds(game, object));
  if (const auto& point = analysis.objective.point()) {
    analysis.bounds = merged(analysis.bounds, *point);
    analysis.detail_regions.push_back({*point, *point});
  }
  for (Bounds& bounds : analysis.detail_regions) bounds = analysis.frame.to_local(bounds);
  if (analysis.has_fixed_up) analysis.bottom = analysis.frame.to_local(merged(analysis.bounds, moving)).low.y;
}

}  // namespace

Bounds LaunchPad::bounds(const Game& game) const {
  return part ? game::part_bounds(game, *part) : game::object_bounds(game, object);
}

LevelAnalysis::LevelAnalysis(const Game& game, Objective goal, bool harm_is_allowed)
    : NavLevel{upright_frame(game.player().position, game.player().up), game::has_fixed_up(game), game.world()},
      objective(std::move(goal)),
      allows_harm(harm_is_allowed),
      first_tick(game.ticks() + 1),
      schedule(game) {
  game.save(start);
  for (const CharacterSettings& settings : game::character_settings(game)) {
    profiles.emplace_back(settings, game.tick_rate(), static_cast<std::uint32_t>(profiles.size()));
    profiles.back().reach_height =
        std::max(profiles.back().apex, abilities.emplace_back(settings, game.tick_rate()).apex);
  }
  find_points_of_interest(game, *this);
  find_bounds(game, *this);
}

const MovementProfile& LevelAnalysis::profile_for(const Game& game) const {
  return profiles[game::character_index(game)];
}

}  // namespace surefoot::planner
