#pragma once

#include <vector>

#include "base/linear.hpp"
#include "navigation/movement_profile.hpp"
#include "planner/analysis/objective.hpp"
#include "planner/analysis/platform_schedule.hpp"

namespace surefoot::planner {

/// All that the planner knows of a level before it plays. It never changes, so threads share it.
struct LevelAnalysis {
  LevelAnalysis(const Game& game, Objective goal, bool harm_is_allowed);

  [[nodiscard]] const MovementProfile& profile_for(const Game& game) const;
  [[nodiscard]] double height_of(const Vec3& point) const { return frame.to_local(point).y; }

  Objective objective;
  bool allows_harm = false;
  Snapshot start;
  std::uint64_t first_tick = 0;
  /// The lattice of places is laid out in it. Its Y axis is up, everywhere if `has_fixed_up`.
  Frame frame;
  bool has_fixed_up = true;
  bool has_one_way_solids = false;
  /// For each character.
  std::vector<MovementProfile> profiles;
  PlatformSchedule schedule;
  /// The solids that never move.
  World static_world;
  /// Holds those and the sensors.
  Bounds bounds;
  /// A body that falls below this height in the frame has nothing left to meet.
  double bottom = -infinity;

  /// The pickups that a goal or a rule needs, and those that set something off.
  std::vector<ObjectIndex> keys;
  std::vector<ObjectIndex> switches;
  /// The movers that rules start or stop.
  std::vector<ObjectIndex> switched_platforms;
  std::vector<ObjectIndex> usables;
  /// For each object, whether it is a sensor that is worth going out of the way to touch.
  std::vector<bool> is_interesting;
  /// In the frame: where ground needs a close look, however plain it is.
  std::vector<Bounds> detail_regions;
};

}  // namespace surefoot::planner
