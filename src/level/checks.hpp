#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>

#include "io/text.hpp"
#include "level/schema.hpp"
#include "level/validation_error.hpp"

// What the validate*.cpp files share. A check that takes a place and a field's name blames that field of that place.

namespace surefoot::level {

using Found = std::optional<ValidationError>;

inline constexpr const char* out_of_bounds = "each number must be from -1e12 to 1e12";

[[nodiscard]] bool in_bounds(double number);
[[nodiscard]] bool in_bounds(const Vec3& vector);

[[nodiscard]] Found first_of(std::initializer_list<Found> checks);

/// These pass a number that is left out.
[[nodiscard]] Found check_from_zero(std::optional<double> number, const JsonPath& place, std::string_view field);
[[nodiscard]] Found check_above_zero(std::optional<double> number, const JsonPath& place, std::string_view field);

[[nodiscard]] Found check_count(std::int64_t count, std::int64_t least, std::int64_t most, const JsonPath& place,
                                std::string_view field);
[[nodiscard]] Found check_direction(const Vec3& direction, const JsonPath& place, std::string_view field);

[[nodiscard]] Found check_shape(const LevelShape& shape, const JsonPath& place);
[[nodiscard]] Found check_scale(const std::optional<Vec3>& scale, const LevelShape& shape, const JsonPath& place);
[[nodiscard]] Found check_stroke(const LevelStroke& stroke, const JsonPath& place);
[[nodiscard]] Found check_dab(const LevelDab& dab, const JsonPath& place);
/// `own_shape` is drawn if the look states none.
[[nodiscard]] Found check_look(const LevelLook& look, const LevelShape& own_shape, const JsonPath& place);
/// The light, fog, wind and scatter.
[[nodiscard]] Found check_scenery(const Level& level);
[[nodiscard]] Found check_motion(const LevelMotion& motion, const JsonPath& place);
/// The rules, and the names that they and the goals refer to.
[[nodiscard]] Found check_rules(const Level& level);
/// The names of the rules are left to the checker, so that a level made for a later one still plays.
[[nodiscard]] Found check_intents(const Level& level);

/// The cause, or null.
[[nodiscard]] const char* number_fault(double number);
[[nodiscard]] const char* number_fault(const Vec3& vector);
template <class Value>
const char* number_fault(const Value& /*not_a_number*/) {
  return nullptr;
}
template <class Value>
const char* number_fault(const std::optional<Value>& value) {
  return value ? number_fault(*value) : nullptr;
}

/// What holds for the numbers of every record, whatever they mean.
template <class Record>
Found check_numbers(const Record& record, const JsonPath& place) {
  Found found;
  for_each_field(record, [&](std::string_view name, const auto& value, Need /*need*/) {
    const char* cause = number_fault(value);
    if (cause != nullptr && !found) found = ValidationError{place.field(name), cause};
  });
  return found;
}

/// Points an error of the core at a record's field. The core's messages start with the field's name.
template <class Record>
Found blame(const std::optional<Error>& error, const Record& record, const JsonPath& place) {
  if (!error) return std::nullopt;
  const std::size_t colon = error->message.find(": ");
  if (colon == std::string::npos) return ValidationError{place, error->message};
  const std::string field = error->message.substr(0, colon);
  std::string cause = error->message.substr(colon + 2);
  for_each_field(record, [&]<class Value>(std::string_view name, const Value& value, Need /*need*/) {
    if constexpr (std::is_constructible_v<std::optional<double>, Value>) {
      const std::optional<double> stated(value);
      if (name == field && stated) cause += ", but is " + io::format_number(*stated);
    }
  });
  return ValidationError{place.field(field), cause};
}

}  // namespace surefoot::level
