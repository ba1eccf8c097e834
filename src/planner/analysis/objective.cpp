#include "planner/analysis/objective.hpp"

#include <algorithm>
#include <cmath>

#include "base/linear.hpp"
#include "game/inspection.hpp"
#include "io/suggestions.hpp"
#include "io/text.hpp"
#include "navigation/nav_math.hpp"

namespace surefoot::planner {
namespace {

using navigation::closest_point;
using navigation::distance_to_lower_body;

/// In degrees.
constexpr double facing_tolerance = 1;

bool can_be_reached(Role role) { return is_sensor(role) && role != Role::hazard; }

/// An object, and for a model the parts of the triggers that are meant.
struct NamedTarget {
  ObjectIndex object = 0;
  std::vector<SensorId> parts;
};

Result<NamedTarget> target_named(const Game& game, const std::string& name) {
  if (const auto object = game.find(name)) {
    NamedTarget target{*object, game::trigger_parts(game, *object)};
    if (can_be_reached(game::object_info(game, *object).role) || !target.parts.empty()) return target;
    return Error{"object: " + io::quote(name) + " is not a goal, pickup, trigger or checkpoint"};
  }
  std::vector<std::string_view> names;
  for (ObjectIndex object = 0; object < game::object_count(game); ++object) {
    NamedTarget target{object, game::trigger_parts(game, object, name)};
    if (!target.parts.empty()) return target;
    const game::ObjectInfo& info = game::object_info(game, object);
    if (can_be_reached(info.role) && !info.name.empty()) names.emplace_back(info.name);
    for (const SensorId part : game::trigger_parts(game, object)) {
      const std::string& trigger = game::sensor_name(game, part);
      if (!trigger.empty() && (names.empty() || names.back() != trigger)) names.emplace_back(trigger);
    }
  }
  return Error{"object: nothing is called " + io::quote(name) + "; " + io::suggestion(name, names)};
}

Subgoal subgoal_at(const Game& game, ObjectIndex object, const Bounds& bounds) {
  return {bounds, object, distance_to_lower_body(game.player(), closest_point(bounds, game.player().position))};
}

Subgoal subgoal_of(const Game& game, ObjectIndex object) {
  return subgoal_at(game, object, game::object_bounds(game, object));
}

Subgoal next_subgoal_for(const Game& game, ObjectIndex goal) {
  Subgoal subgoal = subgoal_of(game, goal);
  std::uint32_t missing_pickups = 0;
  for (const ObjectIndex need : game::object_info(game, goal).needs) {
    if (game.holds(need)) continue;
    const Subgoal pickup = subgoal_of(game, need);
    if (missing_pickups++ == 0 || pickup.distance < subgoal.distance) subgoal = pickup;
  }
  subgoal.missing_pickups = missing_pickups;
  return subgoal;
}

}  // namespace

Result<Objective> Objective::of(const Game& game, const RouteGoal& goal) {
  if (goal.point && goal.object) return Error{"goal: must be a point or an object, not both"};
  if (goal.point && !is_usable(*goal.point)) return Error{"point: must be finite and within 1e15"};
  if (goal.reach && !(*goal.reach > 0 && *goal.reach < infinity)) return Error{"reach: must be a length above 0"};
  if (goal.reach && !goal.point) return Error{"reach: is only for a goal that is a point"};
  if (!std::isfinite(goal.facing.value_or(0))) return Error{"facing: must be finite"};
  Objective objective;
  objective.point_ = goal.point;
  objective.reach_ = goal.reach;
  objective.facing_ = goal.facing;
  if (goal.object) {
    const auto target = target_named(game, *goal.object);
    if (!target) return target.error();
    objective.objects_.push_back(target->object);
    objective.trigger_parts_ = target->parts;
  }
  if (objective.is_set()) return objective;
  for (ObjectIndex object = 0; object < game::object_count(game); ++object) {
    if (game::object_info(game, object).role == Role::goal) objective.objects_.push_back(object);
  }
  if (!objective.is_set()) return Error{R"(goal: the level has no object with the role "goal")"};
  return objective;
}

bool Objective::is_for(ObjectIndex object) const { return std::ranges::binary_search(objects_, object); }

double Objective::reach_for(const Game& game) const {
  const CharacterSettings& settings = game.player_settings();
  return reach_.value_or(std::max(1.5 * settings.radius, settings.height / 4));
}

Subgoal Objective::next_subgoal(const Game& game) const {
  if (point_) return {.bounds = {*point_, *point_}, .distance = distance_to_lower_body(game.player(), *point_)};
  std::optional<Subgoal> nearest;
  const auto consider = [&](const Subgoal& subgoal) {
    if (!nearest || subgoal.is_nearer_than(*nearest)) nearest = subgoal;
  };
  for (const SensorId part : trigger_parts_) consider(subgoal_at(game, objects_[0], game::part_bounds(game, part)));
  if (nearest) return *nearest;
  for (const ObjectIndex goal : objects_) consider(next_subgoal_for(game, goal));
  return nearest.value_or(Subgoal{});
}

std::optional<double> Objective::facing_to_hold(const Game& game) const {
  if (!facing_) return std::nullopt;
  const Subgoal subgoal = next_subgoal(game);
  const double tick_travel = (length(game.player().velocity) + game.player_settings().run_speed) / game.tick_rate();
  const double close = (point_ ? reach_for(game) : game.player().height) + tick_travel;
  return subgoal.missing_pickups == 0 && subgoal.distance <= close ? facing_ : std::nullopt;
}

bool Objective::is_reached(const Game& game, std::span<const GameEvent> events) const {
  const auto is_goal_event = [&](const GameEvent& event) {
    const bool is_arrival = event.type == GameEventType::goal || event.type == GameEventType::pickup ||
                            event.type == GameEventType::enter || event.type == GameEventType::checkpoint;
    const auto is_its_part = [&](SensorId part) { return game::sensor_name(game, part) == event.name; };
    return is_arrival && event.object && is_for(*event.object) &&
           (trigger_parts_.empty() || std::ranges::any_of(trigger_parts_, is_its_part));
  };
  const bool is_there = point_ ? distance_to_lower_body(game.player(), *point_) <= reach_for(game)
                               : std::ranges::any_of(events, is_goal_event);
  return is_there && (!facing_ || cos_degrees(game.facing() - *facing_) >= cos_degrees(facing_tolerance));
}

}  // namespace surefoot::planner
