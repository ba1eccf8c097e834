#pragma once

#include <vector>

#include "base/linear.hpp"
#include "planner/agility.hpp"
#include "planner/objective.hpp"
#include "planner/timetable.hpp"

namespace surefoot::planner {

/// All that the planner knows of a level before it plays. It never changes, so threads share it.
struct Scenery {
  Scenery(const Game& game, Objective goal, bool harm_is_allowed);

  [[nodiscard]] const Agility& agility_in(const Game& game) const;
  [[nodiscard]] double height_of(const Vec3& point) const { return frame.to_local(point).y; }

  Objective objective;
  bool allows_harm = false;
  Snapshot start;
  std::uint64_t first_tick = 0;
  /// The lattice of places is laid out in it. Its Y axis is up, everywhere if `is_flat`.
  Frame frame;
  bool is_flat = true;
  bool has_one_way_solids = false;
  /// For each character.
  std::vector<Agility> agilities;
  Timetable timetable;
  /// The solids that never move.
  World still;
  /// Holds those and the sensors.
  Bounds bounds;
  /// A body that falls below this height in the frame has nothing left to meet.
  double bottom = -infinity;

  /// The pickups that a goal or a rule needs, and those that set something off.
  std::vector<ObjectIndex> keys;
  std::vector<ObjectIndex> switches;
  /// The movers that rules start or stop.
  std::vector<ObjectIndex> switched_movers;
  std::vector<ObjectIndex> usables;
  /// For each object, whether it is a sensor that is worth going out of the way to touch.
  std::vector<bool> is_lure;
  /// In the frame: where ground needs a close look, however plain it is.
  std::vector<Bounds> busy;
};

}  // namespace surefoot::planner
