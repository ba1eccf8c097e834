#include "editor/tools/snapping.hpp"

#include <cmath>

#include "base/linear.hpp"
#include "io/rounding.hpp"

namespace surefoot::editor {
namespace {

constexpr double min_angle = 0.001;

/// Wraps to the range from -180 to 180.
double wrapped(double degrees) { return std::remainder(degrees, 360); }

double difference(const Vec3& a, const Vec3& b) {
  return std::abs(wrapped(a.x - b.x)) + std::abs(wrapped(a.y - b.y)) + std::abs(wrapped(a.z - b.z));
}

double round_angle(double degrees, double before) {
  if (std::abs(wrapped(degrees - before)) < min_angle / 2) return before;
  const double angle = round_to_unit(wrapped(degrees), min_angle);
  return angle == -180 ? 180 : angle;
}

}  // namespace

double snapped(double number, double step) {
  return step > 0 ? round_to_unit(std::round(number / step) * step, step * 1e-6) : number;
}

double nice_number(double number) {
  double power = 1;
  while (power > number) power /= 10;
  while (power * 10 <= number) power *= 10;
  const double lead = number / power;
  if (lead < 3.2) return round_to_digits(lead < 1.4 ? power : 2 * power, 1);
  return round_to_digits(lead < 7 ? 5 * power : 10 * power, 1);
}

Vec3 euler_degrees_of(const Rotation& rotation, const Vec3& before) {
  const Matrix axes = matrix_of(rotation);
  const double level = length(horizontal(axes.z));
  Vec3 degrees{atan2_degrees(-axes.z.y, level), atan2_degrees(axes.z.x, axes.z.z), atan2_degrees(axes.x.y, axes.y.y)};
  if (level < sin_degrees(min_angle / 2)) {
    // Gimbal lock: the rotations about Y and Z do the same, so keep Z as it was.
    const Vec3 side = rotate(rotation * Rotation::about({0, 0, 1}, -before.z), {1, 0, 0});
    degrees = {degrees.x, atan2_degrees(-side.z, side.x), before.z};
  }
  const Vec3 equivalent{180 - degrees.x, degrees.y + 180, degrees.z + 180};
  if (difference(equivalent, before) < difference(degrees, before) - min_angle) degrees = equivalent;
  return {round_angle(degrees.x, before.x), round_angle(degrees.y, before.y), round_angle(degrees.z, before.z)};
}

std::string format_units(double distance, double body_height) {
  const std::string number = io::format_rounded(distance, body_height);
  return number + (number == "1" ? " unit" : " units");
}

std::string format_bodies(double distance, double body_height) {
  const std::string count = io::format_rounded(distance / body_height, 1);
  return count + (count == "1" ? " body" : " bodies");
}

std::string format_degrees(double angle) { return io::format_rounded(angle, 10) + "°"; }

}  // namespace surefoot::editor
