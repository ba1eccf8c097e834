#pragma once

#include "character/journal.hpp"
#include "surefoot/character_settings.hpp"

namespace surefoot::probes {

/// The settings that the geometry of movement needs, with the tolerances as lengths.
class Measures {
 public:
  Measures(const CharacterSettings& settings, const Vec3& position, const SlopeLimit& slope);

  /// Takes the rounding out of a length that is all but a round one, and leaves any other alone.
  [[nodiscard]] double tidy(double value) const;
  [[nodiscard]] Vec3 tidy(const Vec3& v) const { return {tidy(v.x), tidy(v.y), tidy(v.z)}; }

  [[nodiscard]] bool is_walkable(const Vec3& normal) const { return normal.y >= slope_cosine; }
  /// The gap at which the body rests from a face.
  [[nodiscard]] double rest_gap(const Vec3& normal) const;

  /// The box's least extent, and the distance from its axis to its furthest corner.
  double size;
  double girth;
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
[[nodiscard]] double rate_of(double dt);

}  // namespace surefoot::probes
