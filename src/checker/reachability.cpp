#include "checker/reachability.hpp"

#include <algorithm>
#include <set>
#include <string>
#include <utility>

namespace surefoot::checker {
namespace {

/// Nine hours at the usual rate. A saved input may name any tick, and must not hold up the check for that long.
constexpr std::uint64_t longest_replay = 1 << 21;

struct TargetArrival {
  ObjectIndex object = 0;
  std::uint64_t tick = 0;
};

bool is_target(const LevelObject& object) { return role_of(object) == Role::goal || role_of(object) == Role::pickup; }

std::vector<InputRow> cut_at(std::span<const InputRow> inputs, std::uint64_t tick) {
  const auto end = std::find_if(inputs.begin(), inputs.end(), [=](const InputRow& row) { return row.tick >= tick; });
  std::vector<InputRow> rows(inputs.begin(), end);
  rows.push_back({tick, input_at(inputs, tick)});
  return rows;
}

/// The unreached targets that the input touches before any hit, crush or respawn, each listed once.
std::vector<TargetArrival> arrivals_of(CheckContext& context, const ReachabilityTracker& reachability,
                                       std::span<const InputRow> inputs) {
  using enum GameEventType;
  const auto is_unreached = [](const ReachTarget& target) { return target.object && !target.is_reached; };
  const std::size_t open = std::count_if(reachability.targets().begin(), reachability.targets().end(), is_unreached);
  std::vector<TargetArrival> arrivals;
  std::set<ObjectIndex> met;
  Game& game = context.fresh_game();
  for (std::uint64_t tick = 1; tick <= inputs.back().tick && arrivals.size() < open; ++tick) {
    ++context.work_done;
    for (const GameEvent& event : game.tick(input_at(inputs, tick)).events) {
      if (event.type == hit || event.type == crushed || event.type == respawn) return arrivals;
      if ((event.type != goal && event.type != pickup) || !event.object) continue;
      if (reachability.unreached_target(*event.object) != nullptr && met.insert(*event.object).second) {
        arrivals.push_back({*event.object, tick});
      }
    }
  }
  return arrivals;
}

/// The tick at which the input reaches the target by the planner's own test, if it does.
std::optional<std::uint64_t> verified_arrival_tick(CheckContext& context, std::span<const InputRow> inputs,
                                                   const ReachTarget& target) {
  const auto route = try_route(context.game(), inputs, {.goal = target.aim});
  if (!route || !route->found) {
    context.work_done += inputs.back().tick;
    return std::nullopt;
  }
  return route->inputs.empty() ? 1 : route->inputs.back().tick;
}

std::string unreached_remedy(const ReachTarget& target) {
  const std::string what = target.is_goal ? "goal" : "pickup";
  const std::string otherwise = " If you know a way, save an input that takes it as a route, or raise the budget.";
  if (!target.attempt) return "Raise the budget, or save an input that reaches the " + what + " as a route.";
  switch (target.attempt->obstacle.kind) {
    case Obstacle::Kind::solid:
      return "Open a way past that solid, or move the " + what + " to this side of it." + otherwise;
    case Obstacle::Kind::drop:
      return "Narrow the gap or bridge it." + otherwise;
    case Obstacle::Kind::hazard:
      return "Leave room to pass the hazard unharmed." + otherwise;
    case Obstacle::Kind::height:
      return "Bring the " + what + " nearer to the ground, or add steps to it." + otherwise;
    case Obstacle::Kind::missing_pickup:
      return R"(Open a way to that pickup, or take it out of "needs".)" + otherwise;
    default:
      return "Move the " + what + " to where the player can go." + otherwise;
  }
}

}  // namespace

Level with_named_targets(Level level) {
  std::set<std::string_view> taken;
  for (const LevelObject& object : level.objects) {
    if (object.name.starts_with("objects[")) taken.insert(object.name);
  }
  for (std::size_t i = 0; i < level.objects.size(); ++i) {
    LevelObject& object = level.objects[i];
    if (!object.name.empty() || !is_target(object)) continue;
    object.name = "objects[" + std::to_string(i) + ']';
    while (taken.contains(object.name)) object.name += '\'';
  }
  return level;
}

ReachabilityTracker::ReachabilityTracker(const Level& named, bool wants_goals, bool wants_pickups,
                                         const std::optional<Vec3>& point) {
  const auto add_all = [&](Role role) {
    for (ObjectIndex i = 0; i < named.objects.size(); ++i) {
      if (role_of(named.objects[i]) != role) continue;
      by_object_.emplace(i, targets_.size());
      targets_.push_back({.object = i, .is_goal = role == Role::goal, .aim = {.object = named.objects[i].name}});
    }
  };
  if (wants_goals && point) targets_.push_back({.is_goal = true, .aim = {.point = point}});
  if (wants_goals && !point) add_all(Role::goal);
  if (wants_pickups) add_all(Role::pickup);
  left_ = targets_.size();
}

const ReachTarget* ReachabilityTracker::unreached_target(ObjectIndex object) const {
  const auto found = by_object_.find(object);
  return found == by_object_.end() || targets_[found->second].is_reached ? nullptr : &targets_[found->second];
}

void ReachabilityTracker::reach(ReachTarget& target, std::uint64_t tick, CheckRoute& route) {
  if (!target.is_given_up) --left_;
  target.is_reached = true;
  if (target.object) route.objects.push_back(*target.object);
  if (target.is_goal && !route.goal_tick) route.goal_tick = tick;
}

void ReachabilityTracker::try_input(CheckContext& context, std::span<const InputRow> inputs,
                                    std::optional<std::size_t> saved) {
  if (targets_.empty()) return;
  // A target at the very start is reached by an input with no rows.
  const std::uint64_t last_tick = inputs.empty() ? 1 : std::clamp<std::uint64_t>(inputs.back().tick, 1, longest_replay);
  const std::vector<InputRow> rows = cut_at(inputs, last_tick);
  std::vector<TargetArrival> arrivals = arrivals_of(context, *this, rows);
  // If the route to the last arrival is valid, so are the routes to all earlier ones.
  while (!arrivals.empty() && !verified_arrival_tick(context, rows, *unreached_target(arrivals.back().object)))
    arrivals.pop_back();

  CheckRoute route{.saved = saved};
  std::uint64_t end = 0;
  for (const TargetArrival& arrival : arrivals) {
    reach(targets_[by_object_.at(arrival.object)], arrival.tick, route);
    end = arrival.tick;
  }
  ReachTarget& first = targets_.front();
  if (const auto tick = first.object || first.is_reached ? std::nullopt : verified_arrival_tick(context, rows, first)) {
    reach(first, *tick, route);
    end = std::max(end, *tick);
  }
  if (end == 0) return;
  route.inputs = cut_at(rows, end);
  routes_.push_back(std::move(route));
}

void ReachabilityTracker::give_up(std::size_t target, std::optional<Route> attempt) {
  ReachTarget& missed = targets_[target];
  --left_;
  missed.is_given_up = true;
  missed.attempt = std::move(attempt);
}

Finding unreached_finding(const CheckContext& context, const ReachTarget& target) {
  Finding finding = target.object ? context.new_finding(*target.object) : Finding{.subject = "the goal"};
  finding.position = target.object ? center_of_object(context.level().objects[*target.object]) : target.aim.point;
  finding.remedy = unreached_remedy(target);
  finding.cause = "A way to it was not found within this budget";
  if (!target.attempt) {
    finding.cause += ", which had too few ticks left to aim at it.";
    return finding;
  }
  const Route& best = *target.attempt;
  finding.cause += ". The nearest point reached is " + context.format_point(best.end) + '.';
  if (!best.obstacle.description.empty()) finding.cause += " Blocked: " + best.obstacle.description + '.';
  finding.inputs = best.inputs;
  return finding;
}

}  // namespace surefoot::checker
