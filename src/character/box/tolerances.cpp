#include "character/box/tolerances.hpp"

#include <algorithm>
#include <cmath>

#include "base/tolerances.hpp"

namespace surefoot {
namespace {

double power_of_two_under(double value) { return std::ldexp(1.0, std::ilogb(value)); }

double least_extent(const CharacterSettings& settings) {
  const BoxSettings box = settings.box_extents();
  return std::min({box.half_width, box.front, box.back, settings.crouch_height / 2});
}

}  // namespace

BoxTolerances::BoxTolerances(const CharacterSettings& settings, const Vec3& position, const SlopeLimit& slope)
    : Tolerances(settings, slope, least_extent(settings), tolerance::box_skin),
      size(least_extent(settings)),
      outer_radius(settings.outer_radius()),
      lip(size * tolerance::box_lip),
      slack(std::max(size * tolerance::box_slack, largest(absolute(position)) * tolerance::position_rounding)),
      touch_gap(4 * skin),
      quantum_(power_of_two_under(size) * tolerance::box_quantum),
      noise_(power_of_two_under(size) * tolerance::box_noise) {}

double BoxTolerances::snap(double value) const {
  const double round = std::floor(value / quantum_ + 0.5) * quantum_;
  return std::abs(value - round) <= noise_ ? round : value;
}

double BoxTolerances::rest_gap(const Vec3& normal) const {
  const Vec3 parts = absolute(normal);
  return parts.x + parts.y + parts.z - largest(parts) <= tolerance::parallel ? 0 : skin;
}

double tick_rate_of(double dt) {
  const double rate = 1 / dt;
  const double whole = std::floor(rate + 0.5);
  return std::abs(rate - whole) <= tolerance::tick_slack * rate ? whole : rate;
}

}  // namespace surefoot
