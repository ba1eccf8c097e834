#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "surefoot/character_settings.hpp"

namespace surefoot::navigation {

/// How a character runs and jumps, for aiming moves. It is measured by stepping the real controller on a bare floor, so
/// it holds for any body and locomotion. Speeds are in distance per tick, and accelerations in speed per tick.
class MovementProfile {
 public:
  MovementProfile(const CharacterSettings& character, double tick_rate, std::uint32_t character_index);

  /// How long a full jump takes to come down to `rise` above its start, and how far it goes at full speed.
  [[nodiscard]] double air_ticks(double rise) const { return static_cast<double>(landing_tick(rise) + 1); }
  [[nodiscard]] double jump_range(double rise) const { return arc_[landing_tick(rise)].x; }
  /// The same from a lower take-off speed.
  [[nodiscard]] double jump_range(double rise, double speed) const;
  [[nodiscard]] double max_jump_range() const { return arc_.back().x; }
  [[nodiscard]] bool can_jump() const { return apex > 0; }

  CharacterSettings settings;
  /// Seeds the keys of grid squares, so that each character has places of its own.
  std::uint32_t index = 0;
  /// The width of a grid cell. The body is wider, so walks between cells sweep all the ground.
  double cell_size = 0;
  double max_speed = 0;
  double first_tick_speed = 0;
  double run_up_length = 0;
  /// The fraction of full speed from which the body can stop within a cell.
  double stopping_throttle = 1;
  double apex = 0;
  /// The highest ledge that it can get onto. Whoever knows of its abilities raises this above the apex.
  double reach_height = 0;
  double ground_acceleration = 0;
  double air_acceleration = 0;
  /// Whether a jump can be steered and braked after take-off.
  bool has_air_control = false;

 private:
  [[nodiscard]] std::size_t landing_tick(double rise) const;

  /// Where the feet are after each tick of a jump along +X, until they are well below its start.
  std::vector<Vec3> arc_;
  std::size_t apex_tick_ = 0;
};

}  // namespace surefoot::navigation
