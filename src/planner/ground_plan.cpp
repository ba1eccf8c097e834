#include "planner/ground_plan.hpp"

#include <algorithm>

namespace surefoot::planner {
namespace {

/// How much the distance to go counts. Above 1 it searches less, for a way that may be that much longer.
constexpr double greed = 1.5;
/// In jumps' lengths: how much further it is worth walking to avoid one.
constexpr double jump_penalty = 2;

}  // namespace

GroundPlan::GroundPlan(GroundMap& map, const Agility& agility, const std::set<Step>& banned, const CharacterState& body,
                       const Bounds& mark)
    : map_(map), agility_(agility), banned_(banned), mark_(mark), up_(body.up) {
  reach(map.stop_at(body), 0, {});
}

void GroundPlan::reach(std::uint32_t stop, double cost, const Step& from) {
  visits_.resize(map_.size());
  if (visits_[stop].is_closed || cost >= visits_[stop].cost) return;
  visits_[stop] = {cost, from};
  const Vec3& position = map_.position_of(stop);
  open_.emplace(cost + greed * distance_between(mark_, {position, position}), stop, false);
}

bool GroundPlan::is_by_the_mark(std::uint32_t stop) const {
  const Vec3& feet = map_.position_of(stop);
  const CharacterSettings& settings = agility_.settings;
  const Vec3 middle = feet + up_ * (settings.height / 2);
  const Vec3 offset = nearest_in(mark_, middle) - feet;
  const double rise = dot(offset, up_);
  if (length(across(offset, up_)) > 1.5 * agility_.cell) return false;
  if (rise < -1.5 * agility_.cell || rise > settings.height + agility_.apex) return false;
  // The line ends a little above the mark, which may lie on the ground.
  const Vec3 end = feet + offset + up_ * (rise < settings.height / 2 ? settings.radius : -settings.radius);
  return !map_.world().cast_ray(middle, end - middle, settings.filter);
}

bool GroundPlan::advance() {
  if (open_.empty()) return false;
  const auto [estimate, stop, is_for_jumps] = open_.top();
  open_.pop();
  ++map_.spent;
  const double penalty = jump_penalty * agility_.reach(0);
  if (!is_for_jumps) {
    if (std::exchange(visits_[stop].is_closed, true)) return true;
    if (is_by_the_mark(stop) && !banned_.contains({stop, last_stretch})) {
      end_ = stop;
      return false;
    }
    open_.emplace(estimate + penalty, stop, true);
  }
  for (std::size_t way = 0; way < compass.size(); ++way) {
    const Step step{stop, is_for_jumps ? way + compass.size() : way};
    if (banned_.contains(step)) continue;
    const GroundMap::Edge edge = map_.edge(stop, step.index);
    if (edge.to == none) continue;
    const double distance = length(map_.position_of(edge.to) - map_.position_of(stop));
    reach(edge.to, visits_[stop].cost + distance + (edge.is_jump ? penalty : 0), step);
  }
  return true;
}

std::vector<Step> GroundPlan::steps() const {
  std::vector<Step> steps;
  for (Step step{end_, last_stretch}; step.stop != none; step = visits_[step.stop].from) steps.push_back(step);
  std::reverse(steps.begin(), steps.end());
  return steps;
}

}  // namespace surefoot::planner
