#include "editor/model/rounding.hpp"

#include <cmath>

namespace surefoot::editor {

double tidy(double number, double unit) {
  // Powers of ten are exact up to here, and one exact division gives the double that the short text reads as.
  constexpr double most_parts = 1e22;
  constexpr double most_whole = 0x1p52;
  double parts = 1;
  double lump = 1;
  while (unit * parts < 1 && parts < most_parts) parts *= 10;
  while (lump * 10 <= unit && lump < most_parts) lump *= 10;
  const double count = number * parts / lump;
  // Adding zero turns -0 into 0.
  return std::abs(count) < most_whole ? std::round(count) * lump / parts + 0.0 : number;
}

Vec3 tidy(const Vec3& vector, double unit) {
  return {tidy(vector.x, unit), tidy(vector.y, unit), tidy(vector.z, unit)};
}

Vec3 tidy_sum(const Vec3& point, const Vec3& way, double unit) {
  const auto sum = [&](double a, double b) { return b == 0 ? a : tidy(a + b, unit); };
  return {sum(point.x, way.x), sum(point.y, way.y), sum(point.z, way.z)};
}

double finest_unit(const Level& level) { return settings_of(player_character(level)).height / 1e6; }

}  // namespace surefoot::editor
