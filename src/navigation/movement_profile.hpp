#pragma once

#include <cstddef>
#include <vector>

#include "surefoot/character_settings.hpp"

namespace surefoot::planner {

/// What a character can do. It is measured by playing on bare ground, so it holds for any mover and any law of jumping.
/// Speeds are distances a tick, and accelerations their changes a tick.
class MovementProfile {
 public:
  MovementProfile(const CharacterSettings& character, double tick_rate);

  /// How long a full jump takes to come down to a height above its start, and how far it goes at full speed.
  [[nodiscard]] double air_ticks(double rise) const { return static_cast<double>(landing_tick(rise) + 1); }
  [[nodiscard]] double jump_range(double rise) const { return arc_[landing_tick(rise)].x; }
  /// The same from a lower speed.
  [[nodiscard]] double jump_range(double rise, double speed) const;
  [[nodiscard]] double max_jump_range() const { return arc_.back().x; }
  [[nodiscard]] bool can_jump() const { return apex > 0; }

  CharacterSettings settings;
  /// The spacing of the places that are told apart. A body is wider, so it sweeps all the ground between them.
  double cell_size = 0;
  double max_speed = 0;
  double first_tick_speed = 0;
  double run_up_length = 0;
  /// The share of full speed from which the body can stop within a cell.
  double stopping_throttle = 1;
  double apex = 0;
  double ground_acceleration = 0;
  double air_acceleration = 0;
  /// Whether a jump can be aimed after it has begun.
  bool has_air_control = false;

 private:
  [[nodiscard]] std::size_t landing_tick(double rise) const;

  /// Where the feet are after each tick of a jump along +X, until they are well below its start.
  std::vector<Vec3> arc_;
  std::size_t apex_tick_ = 0;
};

}  // namespace surefoot::planner
