#pragma once

#include <algorithm>

#include "character/common/tolerances.hpp"

namespace surefoot {

class BoxTolerances : public Tolerances {
 public:
  BoxTolerances(const CharacterSettings& settings, const Vec3& position, const SlopeLimit& slope);

  /// Removes the rounding error from a length that is very nearly a round number, and leaves any other alone.
  [[nodiscard]] double snap(double value) const;
  [[nodiscard]] Vec3 snap(const Vec3& v) const { return {snap(v.x), snap(v.y), snap(v.z)}; }

  [[nodiscard]] bool is_walkable(const Vec3& normal) const { return normal.y >= slope_cosine; }
  /// The rise over the run of the steepest walkable ground. It stays finite where walls are walkable.
  [[nodiscard]] double steepest_grade() const { return slope_sine / std::max(slope_cosine, 1.0 / 16); }
  /// The gap at which the box rests from a face: none from an axis-aligned one, and the skin from any other.
  [[nodiscard]] double rest_gap(const Vec3& normal) const;

  /// The box's least extent, and the distance from its axis to its furthest corner.
  double size;
  double outer_radius;
  double lip;
  double slack;
  /// A surface that is closer than this is touched.
  double touch_gap;

 private:
  double quantum_;
  double noise_;
};

/// Ticks a second. 1 / (1 / n) is not always n in floating point, so this rounds a result that is nearly whole.
[[nodiscard]] double tick_rate_of(double dt);

}  // namespace surefoot
