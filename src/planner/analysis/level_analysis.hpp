#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "navigation/nav_grid.hpp"
#include "planner/analysis/abilities.hpp"
#include "planner/analysis/objective.hpp"
#include "planner/analysis/platform_schedule.hpp"

namespace surefoot::planner {

/// An object with a rule that launches the player.
struct LaunchPad {
  ObjectIndex object = 0;
  Vec3 velocity;
  /// For a model, the part of its trigger.
  std::optional<SensorId> part;

  [[nodiscard]] Bounds bounds(const Game& game) const;
};

struct LadderRange {
  ObjectIndex object = 0;
  /// The AABB of its whole motion.
  Bounds range;
};

/// What the planner works out about a level before it searches: how each character moves, where the platforms go, and
/// which objects matter to the goal. It never changes, so threads share it.
struct LevelAnalysis : NavLevel {
  LevelAnalysis(const Game& game, Objective goal, bool harm_is_allowed);

  /// The profile of the character that the player is now.
  [[nodiscard]] const MovementProfile& profile_for(const Game& game) const;

  Objective objective;
  bool allows_harm = false;
  /// The state that every route starts from, and the number of the first tick after it.
  Snapshot start;
  std::uint64_t first_tick = 0;
  bool has_one_way_solids = false;
  /// These two have one entry for each character.
  std::vector<MovementProfile> profiles;
  std::vector<AbilityProfile> abilities;
  std::vector<LaunchPad> pads;
  std::vector<LadderRange> ladders;
  PlatformSchedule schedule;

  // These lists are sorted. A rule counts only if it starts or stops something, swaps the character or launches it.

  /// The pickups that a goal or a rule needs.
  std::vector<ObjectIndex> keys;
  /// The pickups that fire a rule, and the objects whose `use` does.
  std::vector<ObjectIndex> switches;
  std::vector<ObjectIndex> usables;
  /// The platforms and doors that rules start or stop.
  std::vector<ObjectIndex> switched_platforms;
  /// The parts of models' triggers that are the goal or fire a rule.
  std::vector<SensorId> trigger_parts;
  /// For each object, whether it is a point of interest: a sensor that is worth a detour to touch.
  std::vector<bool> is_interesting;
};

}  // namespace surefoot::planner
