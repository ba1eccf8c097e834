#pragma once

#include "character/common/step_output.hpp"
#include "surefoot/character_settings.hpp"

namespace surefoot::probes {

/// The settings that the geometry of movement needs, with the tolerances as lengths.
class BoxTolerances {
 public:
  BoxTolerances(const CharacterSettings& settings, const Vec3& position, const SlopeLimit& slope);

  /// Takes the rounding out of a length that is all but a round one, and leaves any other alone.
  [[nodiscard]] double snap(double value) const;
  [[nodiscard]] Vec3 snap(const Vec3& v) const { return {snap(v.x), snap(v.y), snap(v.z)}; }

  [[nodiscard]] bool is_walkable(const Vec3& normal) const { return normal.y >= slope_cosine; }
  /// The gap at which the body rests from a face.
  [[nodiscard]] double rest_gap(const Vec3& normal) const;

  /// The box's least extent, and the distance from its axis to its furthest corner.
  double size;
  double outer_radius;
  double skin;
  double lip;
  double slack;
  double least_move;
  /// With its slack.
  double step_height;
  /// Of the steepest walkable slope.
  double slope_cosine;
  double slope_sine;

 private:
  double quantum_;
  double noise_;
};

/// Ticks a second. The reciprocal of a reciprocal is not always the whole number that it came from.
[[nodiscard]] double tick_rate_of(double dt);

}  // namespace surefoot::probes
