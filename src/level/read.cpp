#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>
#include <utility>

#include <nlohmann/json.hpp>

#include "io/json.hpp"
#include "io/suggestions.hpp"
#include "io/text.hpp"
#include "level/excerpt.hpp"
#include "level/schema.hpp"
#include "level/validate.hpp"
#include "surefoot/level.hpp"

// Turns JSON into a Level. Only the kinds of values are checked here; their ranges are left to validate.cpp.

namespace surefoot {
namespace level {
namespace {

using Json = nlohmann::json;
using Found = std::optional<ValidationError>;

std::string describe(const Json& json) {
  if (json.is_string()) return "the text " + io::quote(json.get_ref<const std::string&>());
  if (json.is_array()) return "a list of " + std::to_string(json.size());
  if (json.is_object()) return "an object";
  if (json.is_number()) return io::format_number(json.get<double>());
  if (json.is_boolean()) return json.get<bool>() ? "true" : "false";
  return "null";
}

ValidationError wrong_kind(const Json& json, const JsonPath& place, std::string_view wanted) {
  return {place, "must be " + std::string(wanted) + ", but is " + describe(json)};
}

/// The value of a field in any letter case. A null counts as left out.
const Json* find_field(const Json& object, std::string_view name) {
  for (auto entry = object.begin(); entry != object.end(); ++entry) {
    if (!entry->is_null() && io::lower_case(entry.key()) == name) return &*entry;
  }
  return nullptr;
}

Found check_keys(const Json& object, const JsonPath& place, std::span<const std::string_view> names) {
  std::vector<bool> seen(names.size());
  for (auto entry = object.begin(); entry != object.end(); ++entry) {
    const std::string& key = entry.key();
    const auto name = std::find(names.begin(), names.end(), io::lower_case(key));
    if (name == names.end())
      return ValidationError{place.field(key), "there is no such field; " + io::suggestion(key, names)};
    if (seen[name - names.begin()])
      return ValidationError{place.field(key), "is given twice, in different letter case"};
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

bool convert(const Json& json, double& number) {
  if (json.is_number()) number = json.get<double>();
  return json.is_number();
}

bool convert(const Json& json, Vec3& vector) {
  if (!json.is_array() || json.size() != 3) return false;
  if (!json[0].is_number() || !json[1].is_number() || !json[2].is_number()) return false;
  vector = {json[0].get<double>(), json[1].get<double>(), json[2].get<double>()};
  return true;
}

bool convert(const Json& json, IndexedTriangle& triangle) {
  if (!json.is_array() || json.size() != 3) return false;
  for (std::size_t corner = 0; corner < 3; ++corner) {
    const auto index = as_index(json[corner]);
    if (!index) return false;
    triangle[corner] = *index;
  }
  return true;
}

Found read(const Json& json, const JsonPath& place, double& number) {
  if (convert(json, number)) return std::nullopt;
  return wrong_kind(json, place, "a number");
}

Found read(const Json& json, const JsonPath& place, std::int64_t& whole) {
  const double number = json.is_number() ? json.get<double>() : infinity;
  if (std::abs(number) > max_magnitude || number != std::floor(number)) {
    return wrong_kind(json, place,
                      json.is_number() && number == std::floor(number) ? "a smaller whole number" : "a whole number");
  }
  whole = static_cast<std::int64_t>(number);
  return std::nullopt;
}

Found read(const Json& json, const JsonPath& place, bool& flag) {
  if (!json.is_boolean()) return wrong_kind(json, place, "true or false");
  flag = json.get<bool>();
  return std::nullopt;
}

Found read(const Json& json, const JsonPath& place, std::string& text) {
  if (!json.is_string()) return wrong_kind(json, place, "text in quotes");
  text = json.get_ref<const std::string&>();
  return std::nullopt;
}

Found read(const Json& json, const JsonPath& place, Vec3& vector) {
  if (convert(json, vector)) return std::nullopt;
  if (json.is_array() && json.size() == 3) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      if (!json[axis].is_number()) return wrong_kind(json[axis], place.item(axis), "a number");
    }
  }
  return wrong_kind(json, place, "a list of 3 numbers");
}

Found read(const Json& json, const JsonPath& place, IndexedTriangle& triangle) {
  if (convert(json, triangle)) return std::nullopt;
  if (json.is_array() && json.size() == 3) {
    for (std::size_t corner = 0; corner < 3; ++corner) {
      if (!as_index(json[corner])) return wrong_kind(json[corner], place.item(corner), "a whole number from 0");
    }
  }
  return wrong_kind(json, place, "a list of 3 vertex numbers");
}

Found read(const Json& json, const JsonPath& place, Layers& layers) {
  if (!json.is_array()) return wrong_kind(json, place, "a list of layer numbers, such as [0, 3]");
  layers = 0;
  for (std::size_t i = 0; i < json.size(); ++i) {
    const auto layer = as_index(json[i]);
    if (!layer || *layer >= layer_count) return wrong_kind(json[i], place.item(i), "a whole number from 0 to 31");
    layers |= Layers{1} << *layer;
  }
  return std::nullopt;
}

Found read(const Json& json, const JsonPath& place, LevelColor& color) {
  const std::string_view text = json.is_string() ? io::trim(json.get_ref<const std::string&>()) : "";
  const char* end = text.data() + text.size();
  std::uint32_t bits = 0;
  if (text.size() != 7 || text[0] != '#' || std::from_chars(&text[1], end, bits, 16).ptr != end) {
    return wrong_kind(json, place, R"(a color of six hexadecimal digits, such as "#66aa44")");
  }
  color = {static_cast<std::uint8_t>(bits >> 16), static_cast<std::uint8_t>(bits >> 8),
           static_cast<std::uint8_t>(bits)};
  return std::nullopt;
}

Found read_choice(const Json& json, const JsonPath& place, std::span<const std::string_view> names,
                  std::size_t& index) {
  std::string word;
  if (auto found = read(json, place, word)) return found;
  index = std::find(names.begin(), names.end(), io::lower_case(io::trim(word))) - names.begin();
  if (index < names.size()) return std::nullopt;
  return ValidationError{place, io::quote(word) + " is not known; " + io::suggestion(word, names)};
}

template <class Enumeration>
requires std::is_enum_v<Enumeration> Found read(const Json& json, const JsonPath& place, Enumeration& choice) {
  std::size_t index = 0;
  if (auto found = read_choice(json, place, Choices<Enumeration>::names, index)) return found;
  choice = static_cast<Enumeration>(index);
  return std::nullopt;
}

template <IsRecord Record>
Found read(const Json& json, const JsonPath& place, Record& record);
template <class... Kinds>
Found read(const Json& json, const JsonPath& place, std::variant<Kinds...>& record);
template <class Item>
Found read(const Json& json, const JsonPath& place, std::vector<Item>& items);
Found read(const Json& json, const JsonPath& place, std::vector<LevelCharacter>& characters);
Found read(const Json& json, const JsonPath& place, std::vector<LevelObject>& objects);

template <class Value>
Found read(const Json& json, const JsonPath& place, std::optional<Value>& value) {
  return read(json, place, value.emplace());
}

/// `names` starts as the keys that the caller reads itself.
template <class Record>
Found read_record(const Json& json, const JsonPath& place, Record& record, std::vector<std::string_view> names = {}) {
  if (!json.is_object()) return wrong_kind(json, place, "an object in braces");
  for_each_field(record, [&](std::string_view name, const auto& /*value*/, Need /*need*/) { names.push_back(name); });
  // Keys are checked first, so that a misspelt field is reported as that and not as missing.
  Found found = check_keys(json, place, names);
  for_each_field(record, [&](std::string_view name, auto& value, Need need) {
    if (found) return;
    if (const Json* stated = find_field(json, name)) {
      found = read(*stated, place.field(name), value);
    } else if (need == Need::required) {
      found = ValidationError{place.field(name), "is missing"};
    }
  });
  return found;
}

template <IsRecord Record>
Found read(const Json& json, const JsonPath& place, Record& record) {
  return read_record(json, place, record);
}

template <class... Kinds>
Found read(const Json& json, const JsonPath& place, std::variant<Kinds...>& record) {
  using Variant = std::variant<Kinds...>;
  constexpr std::array names{Schema<Kinds>::type...};
  if (!json.is_object())
    return wrong_kind(json, place, R"(an object such as {"type": )" + io::quote(names[0]) + ", ...}");
  std::size_t index = 0;
  if (const Json* type = find_field(json, "type")) {
    if (auto found = read_choice(*type, place.field("type"), names, index)) return found;
  } else if (!has_default_type<Variant>) {
    return ValidationError{place.field("type"), "is missing; " + io::suggestion("", names)};
  }
  record = std::array{Variant(Kinds{})...}[index];
  return std::visit([&](auto& kind) { return read_record(json, place, kind, {"type"}); }, record);
}

template <class Item>
Found read(const Json& json, const JsonPath& place, std::vector<Item>& items) {
  constexpr bool is_numeric = requires(Item item) { convert(json, item); };
  if (!json.is_array()) return wrong_kind(json, place, "a list");
  if (!is_numeric && json.size() > max_items) return too_many(place, json.size(), max_items);
  items.resize(json.size());
  for (std::size_t i = 0; i < items.size(); ++i) {
    // There may be millions, so a place is spelt out only for the one that is wrong.
    if constexpr (is_numeric) {
      if (convert(json[i], items[i])) continue;
    }
    if (auto found = read(json[i], place.item(i), items[i])) return found;
  }
  return std::nullopt;
}

Found read(const Json& json, const JsonPath& place, std::vector<LevelCharacter>& characters) {
  if (!json.is_object()) return wrong_kind(json, place, R"(an object such as {"hero": {"height": 1.8}})");
  if (json.size() > max_characters) return too_many(place, json.size(), max_characters);
  for (auto entry = json.begin(); entry != json.end(); ++entry) {
    characters.push_back({.name = entry.key()});
    if (auto found = read_record(*entry, place.field(entry.key()), characters.back())) return found;
  }
  return std::nullopt;
}

std::string_view name_in(const Json& object) {
  const Json* name = object.is_object() ? find_field(object, "name") : nullptr;
  return name != nullptr && name->is_string() ? name->get_ref<const std::string&>() : std::string_view();
}

Found read(const Json& json, const JsonPath& place, std::vector<LevelObject>& objects) {
  if (!json.is_array()) return wrong_kind(json, place, "a list");
  if (json.size() > max_objects) return too_many(place, json.size(), max_objects);
  for (std::size_t i = 0; i < json.size(); ++i) {
    if (auto found = read_record(json[i], place.item(i, name_in(json[i])), objects.emplace_back())) return found;
  }
  return std::nullopt;
}

Found check_format(const Json& json) {
  const Json* format = json.is_object() ? find_field(json, "format") : nullptr;
  if (format == nullptr)
    return ValidationError{JsonPath(), R"(this is not a level, which is an object with the field "format": 1)"};
  const JsonPath place = JsonPath().field("format");
  if (format->is_number() && format->get<double>() > level_format) {
    return ValidationError{place, "the level is in format " + describe(*format) +
                                      ", and this version of Surefoot reads up to " + "format " +
                                      std::to_string(level_format) + "; a newer version is needed"};
  }
  if (as_index(*format).value_or(0) < 1) return wrong_kind(*format, place, "a whole number from 1");
  return std::nullopt;
}

enum class Extent : bool { excerpt, whole };

Found read_level(const Json& json, Level& level, Extent extent) {
  // A newer format may have any fields, so it is named before any of them is complained of.
  if (auto found = check_format(json)) return found;
  if (auto found = read_record(json, JsonPath(), level, {"format"})) return found;
  return extent == Extent::whole ? first_fault(level) : std::nullopt;
}

Result<Level> parse(std::string_view contents, const std::filesystem::path& file, Extent extent) {
  const auto refusal = [&](const Error& error) { return error_of({{}, error.message}, file); };
  const auto text = io::to_utf8(std::string(contents));
  if (!text) return refusal(text.error());
  const auto json = io::parse_json(*text, {.max_depth = max_nesting, .refuse_duplicate_keys = true});
  if (!json) return refusal(json.error());
  Level level{.file = file};
  if (const auto fault = read_level(*json, level, extent)) return error_of(*fault, file, *text);
  return level;
}

}  // namespace

Result<Level> parse_excerpt(std::string_view contents) { return parse(contents, {}, Extent::excerpt); }

}  // namespace level

Result<Level> parse_level(std::string_view contents, const std::filesystem::path& file) {
  return level::parse(contents, file, level::Extent::whole);
}

}  // namespace surefoot
