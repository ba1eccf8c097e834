#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/linear.hpp"
#include "base/tolerances.hpp"
#include "surefoot/character_settings.hpp"

namespace surefoot {

/// Caches the last slope limit. Most characters share one, and deterministic trigonometry is slow.
struct SlopeLimit {
  double degrees = -1;
  double cosine = 0;
  double sine = 0;

  const SlopeLimit& of(double max_slope) {
    if (degrees != max_slope) {
      degrees = max_slope;
      cosine = cos_degrees(degrees) - tolerance::slope_slack;
      sine = std::sqrt(1 - square(cosine));
    }
    return *this;
  }
};

/// The tolerances that every body has, scaled to its `size`. base/tolerances.hpp explains each.
struct Tolerances {
  Tolerances(const CharacterSettings& settings, const SlopeLimit& slope, double size, double skin_share)
      : skin(size * skin_share),
        least_move(size * tolerance::least_move),
        step_height(settings.step_height + size * tolerance::step_slack),
        slope_cosine(slope.cosine),
        slope_sine(slope.sine) {}

  /// Whether a tick's displacement points away from the ground by more than rounding.
  [[nodiscard]] bool lifts_off(const Vec3& travel, const Vec3& ground_normal) const {
    const double away = std::min(travel.y, dot(travel, ground_normal));
    return away > least_move && away > tolerance::lift_off * length(travel);
  }

  double skin;
  double least_move;
  /// The setting, with a little slack.
  double step_height;
  /// Of the steepest walkable slope.
  double slope_cosine;
  double slope_sine;
};

/// A surface that faces down to within 45 degrees ends a jump. Any other deflects it.
inline bool is_ceiling(const Vec3& normal) { return normal.y <= -1 / std::numbers::sqrt2; }

}  // namespace surefoot
