#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "checker/context.hpp"
#include "surefoot/route.hpp"

namespace surefoot::checker {

/// A goal or a pickup that must be reached.
struct ReachTarget {
  /// Empty for the point in `CheckOptions::goal`.
  std::optional<ObjectIndex> object;
  bool is_goal = false;
  RouteGoal aim;
  bool is_reached = false;
  /// Set when the search ends without reaching it. A route to another target may still reach it later.
  bool is_given_up = false;
  /// The planner's best failed attempt. Empty if the budget ran out before it could start.
  std::optional<Route> attempt;
};

/// Gives a name to each goal and pickup that has none, since the planner finds its target by name.
[[nodiscard]] Level with_named_targets(Level level);

/// Tracks which targets have been reached, and by which inputs.
class ReachabilityTracker {
 public:
  /// `named` must come from `with_named_targets`. A `point` replaces the level's goals.
  ReachabilityTracker(const Level& named, bool wants_goals, bool wants_pickups, const std::optional<Vec3>& point);

  /// The goals come first.
  [[nodiscard]] const std::vector<ReachTarget>& targets() const { return targets_; }
  [[nodiscard]] const std::vector<CheckRoute>& routes() const { return routes_; }
  /// How many targets are neither reached nor given up.
  [[nodiscard]] std::size_t left() const { return left_; }
  [[nodiscard]] const ReachTarget* unreached_target(ObjectIndex object) const;

  /// Plays an input, and keeps it as a route if it reaches a target that nothing has reached before.
  void try_input(CheckContext& context, std::span<const InputRow> inputs, std::optional<std::size_t> saved = {});
  void give_up(std::size_t target, std::optional<Route> attempt);

 private:
  void reach(ReachTarget& target, std::uint64_t tick, CheckRoute& route);

  std::vector<ReachTarget> targets_;
  std::map<ObjectIndex, std::size_t> by_object_;
  std::size_t left_ = 0;
  std::vector<CheckRoute> routes_;
};

/// The finding for a target whose search has been given up.
[[nodiscard]] Finding unreached_finding(const CheckContext& context, const ReachTarget& target);

}  // namespace surefoot::checker
