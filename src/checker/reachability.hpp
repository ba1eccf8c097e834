#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "checker/context.hpp"
#include "surefoot/route.hpp"

namespace surefoot::checker {

/// A goal or a pickup that must be reached.
struct ReachTarget {
  /// Nothing for a point that the options give.
  std::optional<ObjectIndex> object;
  bool is_goal = false;
  RouteGoal aim;
  bool is_reached = false;
  /// Whether the search for it is over. Then, unless it is reached, `attempt` is the planner's best,
  /// or nothing if there were no ticks to spare.
  bool is_given_up = false;
  std::optional<Route> attempt;
};

/// The planner aims at an object by its name, so each goal and pickup that has none gets one.
[[nodiscard]] Level with_named_targets(Level level);

/// Keeps track of the targets, and of the inputs that reach them.
class ReachabilityTracker {
 public:
  /// `named` came from `with_named_targets`.
  ReachabilityTracker(const Level& named, bool wants_goals, bool wants_pickups, const std::optional<Vec3>& point);

  /// The goals come first.
  [[nodiscard]] const std::vector<ReachTarget>& targets() const { return targets_; }
  [[nodiscard]] const std::vector<CheckRoute>& routes() const { return routes_; }
  /// How many are neither reached nor given up.
  [[nodiscard]] std::size_t left() const { return left_; }
  [[nodiscard]] const ReachTarget* unreached_target(ObjectIndex object) const;

  /// Plays an input, and keeps it if it is the first to reach a target.
  void try_input(CheckContext& context, std::span<const InputRow> inputs, std::optional<std::size_t> saved = {});
  void give_up(std::size_t target, std::optional<Route> attempt);

 private:
  void reach(ReachTarget& target, std::uint64_t tick, CheckRoute& route);

  std::vector<ReachTarget> targets_;
  std::map<ObjectIndex, std::size_t> by_object_;
  std::size_t left_ = 0;
  std::vector<CheckRoute> routes_;
};

/// A finding with all but its remedy, for a target that was given up.
[[nodiscard]] Finding unreached_finding(const CheckContext& context, const ReachTarget& target);

/// What to do about the obstacle. `what` is "goal" or "pickup".
[[nodiscard]] std::string unreached_remedy(const ReachTarget& target, const std::string& what);

}  // namespace surefoot::checker
