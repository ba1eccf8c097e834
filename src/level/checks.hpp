#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "io/text.hpp"
#include "level/references.hpp"
#include "level/schema.hpp"
#include "level/validate.hpp"

// What the validate*.cpp files share. A check that takes `path` and `field` reports its error at `path.field`.

namespace surefoot::level {

inline constexpr const char* out_of_bounds = "each number must be from -1e12 to 1e12";

[[nodiscard]] bool in_bounds(double number);
[[nodiscard]] bool in_bounds(const Vec3& vector);

[[nodiscard]] MaybeError first_of(std::initializer_list<MaybeError> checks);

/// These two accept a number that is left out.
[[nodiscard]] MaybeError check_not_negative(std::optional<double> number, const JsonPath& path, std::string_view field);
[[nodiscard]] MaybeError check_positive(std::optional<double> number, const JsonPath& path, std::string_view field);

[[nodiscard]] MaybeError check_count(std::int64_t count, std::int64_t min, std::int64_t max, const JsonPath& path,
                                     std::string_view field);
[[nodiscard]] MaybeError check_name(const std::string& name, const JsonPath& path);
[[nodiscard]] MaybeError check_direction(const Vec3& direction, const JsonPath& path, std::string_view field);

/// It suggests a similar name among the objects of the wanted kind.
[[nodiscard]] ValidationError no_such_object(const Level& level, const std::string& name, const ReferenceKind& kind,
                                             const JsonPath& path);
[[nodiscard]] MaybeError check_character_name(const Level& level, const std::optional<std::string>& name,
                                              const JsonPath& path);

[[nodiscard]] MaybeError check_shape(const LevelShape& shape, const JsonPath& path);
/// `own_shape` is drawn if the look states none.
[[nodiscard]] MaybeError check_look(const LevelLook& look, const LevelShape& own_shape, const JsonPath& path);
/// The light, fog, wind and scatter.
[[nodiscard]] MaybeError check_environment(const Level& level);
[[nodiscard]] MaybeError check_motion(const LevelMotion& motion, const JsonPath& path);
/// The rules and the intents, and the names that they and the goals refer to.
[[nodiscard]] MaybeError check_rules(const Level& level);

/// The message for a number that is not finite or a vector that is out of bounds. Null for any other value.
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

/// Applies `number_error` to each of a record's own fields.
template <class Record>
MaybeError check_numbers(const Record& record, const JsonPath& path) {
  MaybeError error;
  for_each_field(record, [&](std::string_view name, const auto& value, Presence /*presence*/) {
    const char* message = number_error(value);
    if (message != nullptr && !error) error = ValidationError{path.field(name), message};
  });
  return error;
}

/// Calls `check(item, path)` for each item. There may be many thousands, so an item's path is built only after it has
/// failed, and it is then checked again.
template <class Item, class Check>
MaybeError check_each(const std::vector<Item>& items, const JsonPath& path, const Check& check) {
  for (std::size_t i = 0; i < items.size(); ++i) {
    std::string_view name;
    if constexpr (requires { items[i].name; }) name = items[i].name;
    if (check(items[i], JsonPath())) return check(items[i], path.item(i, name));
  }
  return std::nullopt;
}

/// The same, for a list that may have at most `max` items.
template <class Item, class Check>
MaybeError check_list(const std::vector<Item>& items, std::size_t max, const JsonPath& path, const Check& check) {
  return items.size() > max ? too_many(path, items.size(), max) : check_each(items, path, check);
}

/// Turns an error of the core, which reads "field: rule", into one at that field of the record, with the stated value.
template <class Record>
MaybeError locate_error(const std::optional<Error>& error, const Record& record, const JsonPath& path) {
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
  // As in "dash.time".
  const std::size_t dot = field.find('.');
  return ValidationError{
      dot == std::string::npos ? path.field(field) : path.field(field.substr(0, dot)).field(field.substr(dot + 1)),
      message, error->code};
}

}  // namespace surefoot::level
