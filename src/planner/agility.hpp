#pragma once

#include <cstddef>
#include <vector>

#include "surefoot/character_settings.hpp"

namespace surefoot::planner {

/// What a character can do. It is measured by playing on bare ground, so it holds for any mover and any law of jumping.
/// Speeds are distances a tick, and accelerations their changes a tick.
class Agility {
 public:
  Agility(const CharacterSettings& character, double tick_rate);

  /// How long a full jump takes to come down to a height above its start, and how far it goes at full speed.
  [[nodiscard]] double air_ticks(double rise) const { return static_cast<double>(landing(rise) + 1); }
  [[nodiscard]] double reach(double rise) const { return arc_[landing(rise)].x; }
  /// The same from a lower speed.
  [[nodiscard]] double reach(double rise, double speed) const;
  [[nodiscard]] double longest_reach() const { return arc_.back().x; }
  [[nodiscard]] bool jumps() const { return apex > 0; }

  CharacterSettings settings;
  /// The spacing of the places that are told apart. A body is wider, so it sweeps all the ground between them.
  double cell = 0;
  double stride = 0;
  double first_stride = 0;
  double run_up_length = 0;
  /// The share of full speed from which the body can stop within a cell.
  double careful_share = 1;
  double apex = 0;
  double ground_acceleration = 0;
  double air_acceleration = 0;
  /// Whether a jump can be aimed after it has begun.
  bool steers = false;

 private:
  [[nodiscard]] std::size_t landing(double rise) const;

  /// Where the feet are after each tick of a jump along +X, until they are well below its start.
  std::vector<Vec3> arc_;
  std::size_t apex_tick_ = 0;
};

}  // namespace surefoot::planner
