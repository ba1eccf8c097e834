#include <algorithm>
#include <cmath>
#include <span>
#include <string>
#include <vector>

#include "io/encoding.hpp"
#include "io/text.hpp"
#include "level/excerpt.hpp"
#include "level/schema.hpp"
#include "surefoot/level.hpp"

// The JSON is formatted by hand, so that a vector stays on one line and an edit gives a small diff.

namespace surefoot {
namespace level {
namespace {

using Entries = std::vector<std::string>;

constexpr std::string_view digits = "0123456789abcdef";

std::string on_one_line(char opening, std::span<const std::string> entries, char closing) {
  return opening + io::comma_list(entries) + closing;
}

std::string text_of(double number) {
  // Written as "-0" it would be read as a whole number, and lose its sign.
  return number == 0 && std::signbit(number) ? "-0.0" : io::format_number(number);
}

std::string text_of(bool flag) { return flag ? "true" : "false"; }

std::string text_of(std::string_view words) {
  std::string text = "\"";
  for (const char c : words) {
    if (const auto code = static_cast<unsigned char>(c); code < ' ') {
      text += {'\\', 'u', '0', '0', digits[code / 16], digits[code % 16]};
    } else {
      if (c == '"' || c == '\\') text += '\\';
      text += c;
    }
  }
  return text + '"';
}

std::string text_of(std::int64_t whole) { return std::to_string(whole); }

template <class Enumeration>
requires std::is_enum_v<Enumeration> std::string text_of(Enumeration choice) { return text_of(enum_name(choice)); }

std::string text_of(const Vec3& vector) {
  return on_one_line('[', Entries{text_of(vector.x), text_of(vector.y), text_of(vector.z)}, ']');
}

std::string text_of(const IndexedTriangle& corners) {
  return on_one_line('[', Entries{std::to_string(corners[0]), std::to_string(corners[1]), std::to_string(corners[2])},
                     ']');
}

std::string text_of(const LevelColor& color) {
  std::string text = "#";
  for (const std::uint8_t part : {color.red, color.green, color.blue}) text += {digits[part / 16], digits[part % 16]};
  return text_of(text);
}

std::string text_of(Layers layers) {
  Entries numbers;
  for (int layer = 0; layer < layer_count; ++layer) {
    if ((layers >> layer & 1) != 0) numbers.push_back(std::to_string(layer));
  }
  return on_one_line('[', numbers, ']');
}

template <IsRecord Record>
std::string text_of(const Record& record);
template <class... Kinds>
std::string text_of(const std::variant<Kinds...>& record);
std::string text_of(const std::vector<LevelCharacter>& characters);

template <class Item>
std::string text_of(const std::vector<Item>& items) {
  Entries entries;
  entries.reserve(items.size());
  for (const Item& item : items) entries.push_back(text_of(item));
  return (std::is_same_v<Item, std::string> ? on_one_line : io::indented_list)('[', entries, ']');
}

template <class Value>
std::string text_of(const std::optional<Value>& value) {
  return value ? text_of(*value) : "null";
}

template <class Record, class Value>
std::string text_in(const Record& /*record*/, const Value& value) {
  return text_of(value);
}

/// A line for each row of the grid.
std::string text_in(const TerrainShape& terrain, const std::optional<std::vector<double>>& heights) {
  if (!heights) return "null";
  const auto columns = static_cast<std::size_t>(terrain.columns);
  Entries rows(heights->size() / columns);
  for (std::size_t i = 0; i < heights->size(); ++i) {
    rows[i / columns] += (i % columns == 0 ? "" : ", ") + text_of((*heights)[i]);
  }
  return io::indented_list('[', rows, ']');
}

std::string member(std::string_view key, const std::string& value) { return text_of(key) + ": " + value; }

/// The fields that are stated or required, after `entries`.
template <class Record>
Entries members_of(const Record& record, Entries entries = {}) {
  for_each_field(record, [&]<class Value>(std::string_view name, const Value& value, Presence presence) {
    if (presence == Presence::required || value != Value{}) entries.push_back(member(name, text_in(record, value)));
  });
  return entries;
}

/// On one line, unless a member takes more.
std::string in_braces(const Entries& members) {
  const auto is_long = [](const std::string& text) { return text.find('\n') != std::string::npos; };
  return (std::any_of(members.begin(), members.end(), is_long) ? io::indented_list : on_one_line)('{', members, '}');
}

template <IsRecord Record>
std::string text_of(const Record& record) {
  constexpr bool is_large = std::is_same_v<Record, LevelObject> || std::is_same_v<Record, LevelPlayer> ||
                            std::is_same_v<Record, LevelScatter> || std::is_same_v<Record, LevelLane>;
  return is_large ? io::indented_list('{', members_of(record), '}') : in_braces(members_of(record));
}

template <class... Kinds>
std::string text_of(const std::variant<Kinds...>& record) {
  const auto members = []<class Kind>(const Kind& kind) {
    return members_of(kind, {member("type", text_of(Schema<Kind>::type))});
  };
  return in_braces(std::visit(members, record));
}

std::string text_of(const std::vector<LevelCharacter>& characters) {
  // They are read back in order of name, so any other order would change at the next save.
  std::vector<LevelCharacter> sorted = characters;
  std::ranges::sort(sorted, {}, &LevelCharacter::name);
  Entries entries;
  for (const LevelCharacter& character : sorted) {
    entries.push_back(member(character.name, io::indented_list('{', members_of(character), '}')));
  }
  return io::indented_list('{', entries, '}');
}

}  // namespace

std::string excerpt_text(const Level& excerpt) {
  return io::indented_list('{', members_of(excerpt, {member("format", std::to_string(level_format))}), '}') + '\n';
}

}  // namespace level

Result<std::string> level_text(const Level& level) {
  if (auto error = validate(level)) return *error;
  std::string text = level::excerpt_text(level);
  if (io::is_utf8(text)) return text;
  // The file could not be read back, so it is refused. The error quotes the first line that is not UTF-8.
  std::size_t start = 0;
  const auto line_at = [&] { return std::string_view(text).substr(start, text.find('\n', start) - start); };
  while (io::is_utf8(line_at())) start += line_at().size() + 1;
  return Error{"a level's names and paths must be UTF-8, but it holds " + io::quote(io::trim(line_at()))};
}

}  // namespace surefoot
