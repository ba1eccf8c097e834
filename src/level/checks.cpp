#include "level/checks.hpp"

#include <cmath>

#include "base/linear.hpp"
#include "base/tolerances.hpp"

namespace surefoot::level {

bool in_bounds(double number) { return std::abs(number) <= max_magnitude; }
bool in_bounds(const Vec3& vector) { return in_bounds(vector.x) && in_bounds(vector.y) && in_bounds(vector.z); }

const char* number_fault(double number) { return std::isfinite(number) ? nullptr : "must be a finite number"; }
const char* number_fault(const Vec3& vector) { return in_bounds(vector) ? nullptr : out_of_bounds; }

Found first_of(std::initializer_list<Found> checks) {
  for (const Found& found : checks) {
    if (found) return found;
  }
  return std::nullopt;
}

Found check_from_zero(std::optional<double> number, const JsonPath& place, std::string_view field) {
  if (!number || (*number >= 0 && in_bounds(*number))) return std::nullopt;
  return ValidationError{place.field(field), "must be from 0 to 1e12, but is " + io::format_number(*number)};
}

Found check_above_zero(std::optional<double> number, const JsonPath& place, std::string_view field) {
  if (!number || (*number >= tolerance::smallest_size && in_bounds(*number))) return std::nullopt;
  return ValidationError{place.field(field),
                         "must be above 0, from 1e-12 to 1e12, but is " + io::format_number(*number)};
}

Found check_count(std::int64_t count, std::int64_t least, std::int64_t most, const JsonPath& place,
                  std::string_view field) {
  if (count >= least && count <= most) return std::nullopt;
  return ValidationError{place.field(field), "must be from " + std::to_string(least) + " to " + std::to_string(most) +
                                                 ", but is " + std::to_string(count)};
}

Found check_direction(const Vec3& direction, const JsonPath& place, std::string_view field) {
  if (largest(absolute(direction)) >= tolerance::smallest_size) return std::nullopt;
  return ValidationError{place.field(field), "is a direction, so it cannot be zero"};
}

}  // namespace surefoot::level
