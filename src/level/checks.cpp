#include "level/checks.hpp"

#include <cmath>

#include "base/linear.hpp"
#include "base/tolerances.hpp"

namespace surefoot::level {

bool in_bounds(double number) { return std::abs(number) <= max_magnitude; }
bool in_bounds(const Vec3& vector) { return in_bounds(vector.x) && in_bounds(vector.y) && in_bounds(vector.z); }

const char* number_error(double number) { return std::isfinite(number) ? nullptr : "must be a finite number"; }
const char* number_error(const Vec3& vector) { return in_bounds(vector) ? nullptr : out_of_bounds; }

MaybeError first_of(std::initializer_list<MaybeError> checks) {
  for (const MaybeError& error : checks) {
    if (error) return error;
  }
  return std::nullopt;
}

MaybeError check_from_zero(std::optional<double> number, const JsonPath& path, std::string_view field) {
  if (!number || (*number >= 0 && in_bounds(*number))) return std::nullopt;
  return ValidationError{path.field(field), "must be from 0 to 1e12, but is " + io::format_number(*number)};
}

MaybeError check_above_zero(std::optional<double> number, const JsonPath& path, std::string_view field) {
  if (!number || (*number >= tolerance::smallest_size && in_bounds(*number))) return std::nullopt;
  return ValidationError{path.field(field),
                         "must be above 0, from 1e-12 to 1e12, but is " + io::format_number(*number)};
}

MaybeError check_count(std::int64_t count, std::int64_t least, std::int64_t most, const JsonPath& path,
                       std::string_view field) {
  if (count >= least && count <= most) return std::nullopt;
  return ValidationError{path.field(field), "must be from " + std::to_string(least) + " to " + std::to_string(most) +
                                                ", but is " + std::to_string(count)};
}

MaybeError check_direction(const Vec3& direction, const JsonPath& path, std::string_view field) {
  if (largest(absolute(direction)) >= tolerance::smallest_size) return std::nullopt;
  return ValidationError{path.field(field), "is a direction, so it cannot be zero"};
}

}  // namespace surefoot::level
