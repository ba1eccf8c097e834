#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>

#include <nlohmann/json.hpp>

#include "io/json.hpp"
#include "io/suggestions.hpp"
#include "io/text.hpp"
#include "level/excerpt.hpp"
#include "level/schema.hpp"
#include "level/validate.hpp"
#include "surefoot/level.hpp"

// Turns JSON into a Level. Only the types of values are checked here; their ranges are left to validate.cpp.

namespace surefoot {
namespace level {
namespace {

using Json = nlohmann::json;

std::string describe(const Json& json) {
  if (json.is_string()) return "the text " + io::quote(json.get_ref<const std::string&>());
  if (json.is_array()) return "a list of " + std::to_string(json.size());
  if (json.is_object()) return "an object";
  if (json.is_number()) return io::format_number(json.get<double>());
  if (json.is_boolean()) return json.get<bool>() ? "true" : "false";
  return "null";
}

ValidationError type_error(const Json& json, const JsonPath& path, std::string_view wanted) {
  return {path, "must be " + std::string(wanted) + ", but is " + describe(json), ErrorCode::bad_format};
}

/// The value of a field in any letter case. A null counts as left out.
const Json* find_field(const Json& object, std::string_view name) {
  for (auto entry = object.begin(); entry != object.end(); ++entry) {
    if (!entry->is_null() && io::lower_case(entry.key()) == name) return &*entry;
  }
  return nullptr;
}

MaybeError check_keys(const Json& object, const JsonPath& path, std::span<const std::string_view> names) {
  std::vector<bool> seen(names.size());
  for (auto entry = object.begin(); entry != object.end(); ++entry) {
    const std::string& key = entry.key();
    const auto name = std::find(names.begin(), names.end(), io::lower_case(key));
    if (name == names.end())
      return ValidationError{path.field(key), "there is no such field; " + io::suggestion(key, names)};
    if (seen[name - names.begin()]) return ValidationError{path.field(key), "is given twice, in different letter case"};
    seen[name - names.begin()] = true;
  }
  return std::nullopt;
}

std::optional<std::uint32_t> as_index(const Json& json) {
  if (!json.is_number()) return std::nullopt;
  const auto number = json.get<double>();
  const bool fits = number >= 0 && number <= std::numeric_limits<std::uint32_t>::max();
  if (!fits || number != std::floor(number)) return std::nullopt;
  return static_cast<std::uint32_t>(number);
}

bool is_triple(const Json& json) { return json.is_array() && json.size() == 3; }

bool convert(const Json& json, double& number) {
  if (json.is_number()) number = json.get<double>();
  return json.is_number();
}

bool convert(const Json& json, Vec3& vector) {
  return is_triple(json) && convert(json[0], vector.x) && convert(json[1], vector.y) && convert(json[2], vector.z);
}

bool convert(const Json& json, IndexedTriangle& triangle) {
  if (!is_triple(json)) return false;
  for (std::size_t corner = 0; corner < 3; ++corner) {
    const auto index = as_index(json[corner]);
    if (!index) return false;
    triangle[corner] = *index;
  }
  return true;
}

MaybeError read(const Json& json, const JsonPath& path, double& number) {
  if (convert(json, number)) return std::nullopt;
  return type_error(json, path, "a number");
}

MaybeError read(const Json& json, const JsonPath& path, std::int64_t& whole) {
  const double number = json.is_number() ? json.get<double>() : infinity;
  if (std::abs(number) > max_magnitude || number != std::floor(number)) {
    return type_error(json, path,
                      json.is_number() && number == std::floor(number) ? "a smaller whole number" : "a whole number");
  }
  whole = static_cast<std::int64_t>(number);
  return std::nullopt;
}

MaybeError read(const Json& json, const JsonPath& path, bool& flag) {
  if (!json.is_boolean()) return type_error(json, path, "true or false");
  flag = json.get<bool>();
  return std::nullopt;
}

MaybeError read(const Json& json, const JsonPath& path, std::string& text) {
  if (!json.is_string()) return type_error(json, path, "text in quotes");
  text = json.get_ref<const std::string&>();
  return std::nullopt;
}

MaybeError read(const Json& json, const JsonPath& path, Vec3& vector) {
  if (convert(json, vector)) return std::nullopt;
  for (std::size_t axis = 0; axis < 3 && is_triple(json); ++axis) {
    if (!json[axis].is_number()) return type_error(json[axis], path.item(axis), "a number");
  }
  return type_error(json, path, "a list of 3 numbers");
}

MaybeError read(const Json& json, const JsonPath& path, IndexedTriangle& triangle) {
  if (convert(json, triangle)) return std::nullopt;
  for (std::size_t corner = 0; corner < 3 && is_triple(json); ++corner) {
    if (!as_index(json[corner])) return type_error(json[corner], path.item(corner), "a whole number from 0");
  }
  return type_error(json, path, "a list of 3 vertex numbers");
}

MaybeError read(const Json& json, const JsonPath& path, Layers& layers) {
  if (!json.is_array()) return type_error(json, path, "a list of layer numbers, such as [0, 3]");
  layers = 0;
  for (std::size_t i = 0; i < json.size(); ++i) {
    const auto layer = as_index(json[i]);
    if (!layer || *layer >= layer_count) return type_error(json[i], path.item(i), "a whole number from 0 to 31");
    layers |= Layers{1} << *layer;
  }
  return std::nullopt;
}

MaybeError read(const Json& json, const JsonPath& path, LevelColor& color) {
  const std::string_view text = json.is_string() ? io::trim(json.get_ref<const std::string&>()) : "";
  const char* end = text.data() + text.size();
  std::uint32_t bits = 0;
  if (text.size() != 7 || text[0] != '#' || std::from_chars(&text[1], end, bits, 16).ptr != end) {
    return type_error(json, path, R"(a color of six hexadecimal digits, such as "#66aa44")");
  }
  color = {static_cast<std::uint8_t>(bits >> 16), static_cast<std::uint8_t>(bits >> 8),
           static_cast<std::uint8_t>(bits)};
  return std::nullopt;
}

MaybeError read_choice(const Json& json, const JsonPath& path, std::span<const std::string_view> names,
                       std::size_t& index) {
  std::string word;
  if (auto error = read(json, path, word)) return error;
  index = std::find(names.begin(), names.end(), io::lower_case(io::trim(word))) - names.begin();
  if (index < names.size()) return std::nullopt;
  return ValidationError{path, io::quote(word) + " is not known; " + io::suggestion(word, names)};
}

template <class Enumeration>
requires std::is_enum_v<Enumeration> MaybeError read(const Json& json, const JsonPath& path, Enumeration& choice) {
  std::size_t index = 0;
  if (auto error = read_choice(json, path, EnumNames<Enumeration>::names, index)) return error;
  choice = static_cast<Enumeration>(index);
  return std::nullopt;
}

template <IsRecord Record>
MaybeError read(const Json& json, const JsonPath& path, Record& record);
template <class... Kinds>
MaybeError read(const Json& json, const JsonPath& path, std::variant<Kinds...>& record);
template <class Item>
MaybeError read(const Json& json, const JsonPath& path, std::vector<Item>& items);
MaybeError read(const Json& json, const JsonPath& path, std::vector<LevelCharacter>& characters);
MaybeError read(const Json& json, const JsonPath& path, std::vector<LevelObject>& objects);

template <class Value>
MaybeError read(const Json& json, const JsonPath& path, std::optional<Value>& value) {
  return read(json, path, value.emplace());
}

/// `names` starts as the keys that the caller reads itself.
template <class Record>
MaybeError read_record(const Json& json, const JsonPath& path, Record& record,
                       std::vector<std::string_view> names = {}) {
  if (!json.is_object()) return type_error(json, path, "an object in braces");
  for_each_field(record,
                 [&](std::string_view name, const auto& /*value*/, Presence /*presence*/) { names.push_back(name); });
  // Keys are checked first, so that a misspelt field is reported as that and not as missing.
  MaybeError error = check_keys(json, path, names);
  for_each_field(record, [&](std::string_view name, auto& value, Presence presence) {
    if (error) return;
    if (const Json* stated = find_field(json, name)) {
      error = read(*stated, path.field(name), value);
    } else if (presence == Presence::required) {
      error = ValidationError{path.field(name), "is missing"};
    }
  });
  return error;
}

template <IsRecord Record>
MaybeError read(const Json& json, const JsonPath& path, Record& record) {
  return read_record(json, path, record);
}

template <class... Kinds>
MaybeError read(const Json& json, const JsonPath& path, std::variant<Kinds...>& record) {
  using Variant = std::variant<Kinds...>;
  constexpr std::array names{Schema<Kinds>::type...};
  if (!json.is_object())
    return type_error(json, path, R"(an object such as {"type": )" + io::quote(names[0]) + ", ...}");
  std::size_t index = 0;
  if (const Json* type = find_field(json, "type")) {
    if (auto error = read_choice(*type, path.field("type"), names, index)) return error;
  } else if (!has_default_type<Variant>) {
    return ValidationError{path.field("type"), "is missing; " + io::suggestion("", names)};
  }
  record = std::array{Variant(Kinds{})...}[index];
  return std::visit([&](auto& kind) { return read_record(json, path, kind, {"type"}); }, record);
}

template <class Item>
MaybeError read(const Json& json, const JsonPath& path, std::vector<Item>& items) {
  constexpr bool is_numeric = requires(Item item) { convert(json, item); };
  if (!json.is_array()) return type_error(json, path, "a list");
  if (!is_numeric && json.size() > max_items) return too_many(path, json.size(), max_items);
  items.resize(json.size());
  for (std::size_t i = 0; i < items.size(); ++i) {
    // There may be millions, so a path is built only after an error is found.
    if constexpr (is_numeric) {
      if (convert(json[i], items[i])) continue;
    }
    if (auto error = read(json[i], path.item(i), items[i])) return error;
  }
  return std::nullopt;
}

MaybeError read(const Json& json, const JsonPath& path, std::vector<LevelCharacter>& characters) {
  if (!json.is_object()) return type_error(json, path, R"(an object such as {"hero": {"height": 1.8}})");
  if (json.size() > max_characters) return too_many(path, json.size(), max_characters);
  for (auto entry = json.begin(); entry != json.end(); ++entry) {
    characters.push_back({.name = entry.key()});
    if (auto error = read_record(*entry, path.field(entry.key()), characters.back())) return error;
  }
  return std::nullopt;
}

std::string_view name_in(const Json& object) {
  const Json* name = object.is_object() ? find_field(object, "name") : nullptr;
  return name != nullptr && name->is_string() ? name->get_ref<const std::string&>() : std::string_view();
}

MaybeError read(const Json& json, const JsonPath& path, std::vector<LevelObject>& objects) {
  if (!json.is_array()) return type_error(json, path, "a list");
  if (json.size() > max_objects) return too_many(path, json.size(), max_objects);
  for (std::size_t i = 0; i < json.size(); ++i) {
    if (auto error = read_record(json[i], path.item(i, name_in(json[i])), objects.emplace_back())) return error;
  }
  return std::nullopt;
}

MaybeError check_format(const Json& json) {
  const Json* format = json.is_object() ? find_field(json, "format") : nullptr;
  if (format == nullptr)
    return ValidationError{JsonPath(), R"(this is not a level, which is an object with the field "format": 1)",
                           ErrorCode::bad_format};
  const JsonPath path = JsonPath().field("format");
  if (format->is_number() && format->get<double>() > level_format) {
    return ValidationError{path,
                           "the level is in format " + describe(*format) +
                               ", and this version of Surefoot reads up to format " + std::to_string(level_format) +
                               "; a newer version is needed",
                           ErrorCode::unsupported};
  }
  if (as_index(*format).value_or(0) < 1) return type_error(*format, path, "a whole number from 1");
  return std::nullopt;
}

enum class ParseMode : bool { excerpt, whole };

MaybeError read_level(const Json& json, Level& level, ParseMode mode) {
  // A newer format may have unknown fields, so the format is checked first.
  if (auto error = check_format(json)) return error;
  if (auto error = read_record(json, JsonPath(), level, {"format"})) {
    // Whatever does not fit the schema is a format error. Ranges are checked after this.
    if (error->code == ErrorCode::invalid_value) error->code = ErrorCode::bad_format;
    return error;
  }
  return mode == ParseMode::whole ? first_error(level) : std::nullopt;
}

Result<Level> parse(std::string_view contents, const std::filesystem::path& file, ParseMode mode) {
  const auto refusal = [&](const Error& error) { return to_error({{}, error.message, error.code}, file); };
  const auto text = io::to_utf8(std::string(contents));
  if (!text) return refusal(text.error());
  const auto json = io::parse_json(*text, {.max_depth = max_nesting, .refuse_duplicate_keys = true});
  if (!json) return refusal(json.error());
  Level level{.file = file};
  if (const auto error = read_level(*json, level, mode)) return to_error(*error, file, *text);
  return level;
}

}  // namespace

Result<Level> parse_excerpt(std::string_view contents) { return parse(contents, {}, ParseMode::excerpt); }

}  // namespace level

Result<Level> parse_level(std::string_view contents, const std::filesystem::path& file) {
  return level::parse(contents, file, level::ParseMode::whole);
}

}  // namespace surefoot
