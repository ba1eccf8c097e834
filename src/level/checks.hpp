#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>

#include "io/text.hpp"
#include "level/schema.hpp"
#include "level/validate.hpp"

// What the validate*.cpp files share. A check that takes a place and a field's name blames that field of that place.

namespace surefoot::level {

inline constexpr const char* out_of_bounds = "each number must be from -1e12 to 1e12";

[[nodiscard]] bool in_bounds(double number);
[[nodiscard]] bool in_bounds(const Vec3& vector);

[[nodiscard]] MaybeError first_of(std::initializer_list<MaybeError> checks);

/// These pass a number that is left out.
[[nodiscard]] MaybeError check_from_zero(std::optional<double> number, const JsonPath& path, std::string_view field);
[[nodiscard]] MaybeError check_above_zero(std::optional<double> number, const JsonPath& path, std::string_view field);

[[nodiscard]] MaybeError check_count(std::int64_t count, std::int64_t least, std::int64_t most, const JsonPath& path,
                                     std::string_view field);
[[nodiscard]] MaybeError check_direction(const Vec3& direction, const JsonPath& path, std::string_view field);

[[nodiscard]] MaybeError check_shape(const LevelShape& shape, const JsonPath& path);
/// `own_shape` is drawn if the look states none.
[[nodiscard]] MaybeError check_look(const LevelLook& look, const LevelShape& own_shape, const JsonPath& path);
/// The light, fog, wind and scatter.
[[nodiscard]] MaybeError check_scenery(const Level& level);
[[nodiscard]] MaybeError check_motion(const LevelMotion& motion, const JsonPath& path);
/// The rules, and the names that they and the goals refer to.
[[nodiscard]] MaybeError check_rules(const Level& level);
/// The names of the rules are left to the checker, so that a level made for a later one still plays.
[[nodiscard]] MaybeError check_intents(const Level& level);

/// The cause, or null.
[[nodiscard]] const char* number_error(double number);
[[nodiscard]] const char* number_error(const Vec3& vector);
template <class Value>
const char* number_error(const Value& /*not_a_number*/) {
  return nullptr;
}
template <class Value>
const char* number_error(const std::optional<Value>& value) {
  return value ? number_error(*value) : nullptr;
}

/// What holds for the numbers of every record, whatever they mean.
template <class Record>
MaybeError check_numbers(const Record& record, const JsonPath& path) {
  MaybeError error;
  for_each_field(record, [&](std::string_view name, const auto& value, Presence /*presence*/) {
    const char* message = number_error(value);
    if (message != nullptr && !error) error = ValidationError{path.field(name), message};
  });
  return error;
}

/// Points an error of the core at a record's field. The core's messages start with the field's name.
template <class Record>
MaybeError blame(const std::optional<Error>& error, const Record& record, const JsonPath& path) {
  if (!error) return std::nullopt;
  const std::size_t colon = error->message.find(": ");
  if (colon == std::string::npos) return ValidationError{path, error->message, error->code};
  const std::string field = error->message.substr(0, colon);
  std::string message = error->message.substr(colon + 2);
  for_each_field(record, [&]<class Value>(std::string_view name, const Value& value, Presence /*presence*/) {
    if constexpr (std::is_constructible_v<std::optional<double>, Value>) {
      const std::optional<double> stated(value);
      if (name == field && stated) message += ", but is " + io::format_number(*stated);
    }
  });
  return ValidationError{path.field(field), message, error->code};
}

}  // namespace surefoot::level
