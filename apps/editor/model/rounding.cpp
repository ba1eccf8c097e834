#include "editor/model/rounding.hpp"

#include <cmath>

namespace surefoot::editor {

double round_to_unit(double number, double unit) {
  // Powers of ten are exact up to here, so one division gives the same double as parsing the short decimal would.
  constexpr double max_parts = 1e22;
  constexpr double max_whole = 0x1p52;
  double parts = 1;
  double lump = 1;
  while (unit * parts < 1 && parts < max_parts) parts *= 10;
  while (lump * 10 <= unit && lump < max_parts) lump *= 10;
  const double count = number * parts / lump;
  // Adding zero turns -0 into 0.
  return std::abs(count) < max_whole ? std::round(count) * lump / parts + 0.0 : number;
}

Vec3 round_to_unit(const Vec3& vector, double unit) {
  return {round_to_unit(vector.x, unit), round_to_unit(vector.y, unit), round_to_unit(vector.z, unit)};
}

Vec3 rounded_sum(const Vec3& point, const Vec3& delta, double unit) {
  const auto sum = [&](double a, double b) { return b == 0 ? a : round_to_unit(a + b, unit); };
  return {sum(point.x, delta.x), sum(point.y, delta.y), sum(point.z, delta.z)};
}

double finest_unit(const Level& level) { return settings_of(player_character(level)).height / 1e6; }

}  // namespace surefoot::editor
