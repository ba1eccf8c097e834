#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "surefoot/route.hpp"
#include "surefoot/sensors.hpp"

namespace surefoot::planner {

/// What the search heads for next: the goal, or the nearest pickup that the goal still needs.
struct Subgoal {
  Bounds bounds;
  std::optional<ObjectIndex> object;
  /// From the body.
  double distance = 0;
  /// How many of the goal's pickups are not held yet.
  std::uint32_t missing_pickups = 0;

  [[nodiscard]] bool is_nearer_than(const Subgoal& other) const {
    return missing_pickups != other.missing_pickups ? missing_pickups < other.missing_pickups
                                                    : distance < other.distance;
  }
};

/// The goal test and the heuristic of a search: a `RouteGoal` with its names resolved. The default one is never
/// reached, which suits a survey.
class Objective {
 public:
  [[nodiscard]] static Result<Objective> of(const Game& game, const RouteGoal& goal);

  [[nodiscard]] bool is_set() const { return point_ || !objects_.empty(); }
  [[nodiscard]] const std::optional<Vec3>& point() const { return point_; }
  [[nodiscard]] bool is_for(ObjectIndex object) const;
  /// Empty unless the goal is in a model.
  [[nodiscard]] const std::vector<SensorId>& trigger_parts() const { return trigger_parts_; }
  [[nodiscard]] Subgoal next_subgoal(const Game& game) const;
  /// The facing to hold in the next tick, when the goal asks for one and is close.
  [[nodiscard]] std::optional<double> facing_to_hold(const Game& game) const;
  /// Call it after each tick, with the events of that tick.
  [[nodiscard]] bool is_reached(const Game& game, std::span<const GameEvent> events) const;

 private:
  [[nodiscard]] double reach_for(const Game& game) const;

  std::optional<Vec3> point_;
  std::optional<double> reach_;
  std::vector<ObjectIndex> objects_;
  std::vector<SensorId> trigger_parts_;
  std::optional<double> facing_;
};

}  // namespace surefoot::planner
