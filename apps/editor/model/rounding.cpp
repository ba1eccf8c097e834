#include "editor/model/rounding.hpp"

#include <array>
#include <charconv>
#include <cmath>

#include "io/text.hpp"

namespace surefoot::editor {

double round_to_unit(double number, double unit) {
  // Powers of ten are exact up to here, so one division gives the same double as parsing the short decimal would.
  constexpr double max_power = 1e22;
  constexpr double max_integer = 0x1p52;
  double multiplier = 1;
  double divisor = 1;
  while (unit * multiplier < 1 && multiplier < max_power) multiplier *= 10;
  while (divisor * 10 <= unit && divisor < max_power) divisor *= 10;
  const double count = number * multiplier / divisor;
  // Adding zero turns -0 into 0.
  return std::abs(count) < max_integer ? std::round(count) * divisor / multiplier + 0.0 : number;
}

Vec3 round_to_unit(const Vec3& vector, double unit) {
  return {round_to_unit(vector.x, unit), round_to_unit(vector.y, unit), round_to_unit(vector.z, unit)};
}

double round_to_digits(double number, int digits) {
  double unit = std::abs(number);
  for (int i = 1; i < digits; ++i) unit /= 10;
  return round_to_unit(number, unit);
}

double round_as_typed(double number, int digits) {
  std::array<char, 32> text{};
  const auto end = std::to_chars(text.data(), text.data() + text.size(), number, std::chars_format::general, digits);
  return io::parse_number({text.data(), end.ptr}).value_or(number);
}

Vec3 rounded_sum(const Vec3& point, const Vec3& delta, double unit) {
  const auto sum = [&](double a, double b) { return b == 0 ? a : round_to_unit(a + b, unit); };
  return {sum(point.x, delta.x), sum(point.y, delta.y), sum(point.z, delta.z)};
}

}  // namespace surefoot::editor
