#include "level/checks.hpp"

#include <cmath>

#include "base/linear.hpp"
#include "base/tolerances.hpp"
#include "io/suggestions.hpp"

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

MaybeError check_not_negative(std::optional<double> number, const JsonPath& path, std::string_view field) {
  if (!number || (*number >= 0 && in_bounds(*number))) return std::nullopt;
  return ValidationError{path.field(field), "must be from 0 to 1e12, but is " + io::format_number(*number)};
}

MaybeError check_positive(std::optional<double> number, const JsonPath& path, std::string_view field) {
  if (!number || (*number >= tolerance::smallest_size && in_bounds(*number))) return std::nullopt;
  return ValidationError{path.field(field),
                         "must be above 0, from 1e-12 to 1e12, but is " + io::format_number(*number)};
}

MaybeError check_count(std::int64_t count, std::int64_t min, std::int64_t max, const JsonPath& path,
                       std::string_view field) {
  if (count >= min && count <= max) return std::nullopt;
  return ValidationError{path.field(field), "must be from " + std::to_string(min) + " to " + std::to_string(max) +
                                                ", but is " + std::to_string(count)};
}

MaybeError check_direction(const Vec3& direction, const JsonPath& path, std::string_view field) {
  if (largest(absolute(direction)) >= tolerance::smallest_size) return std::nullopt;
  return ValidationError{path.field(field), "is a direction, so it cannot be zero"};
}

ValidationError no_such_object(const Level& level, const std::string& name, const ReferenceKind& kind,
                               const JsonPath& path) {
  std::vector<std::string_view> names;
  for (const LevelObject& object : level.objects) {
    if (!object.name.empty() && kind.accepts(object)) names.emplace_back(object.name);
  }
  return {path, "no object is called " + io::quote(name) + "; " + io::suggestion(name, names)};
}

MaybeError check_character_name(const Level& level, const std::optional<std::string>& name, const JsonPath& path) {
  if (!name) return std::nullopt;
  std::vector<std::string_view> names;
  for (const LevelCharacter& character : level.characters) {
    if (character.name == *name) return std::nullopt;
    names.emplace_back(character.name);
  }
  return ValidationError{path, "no character is called " + io::quote(*name) + "; " + io::suggestion(*name, names)};
}

}  // namespace surefoot::level
