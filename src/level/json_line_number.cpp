#include "level/json_line_number.hpp"

#include <algorithm>
#include <optional>

#include "io/text.hpp"

namespace surefoot::level {
namespace {

std::size_t skip_space(std::string_view json, std::size_t at) {
  return std::min(json.find_first_not_of(" \t\r\n", at), json.size());
}

std::size_t closing_quote(std::string_view json, std::size_t opening) {
  std::size_t at = opening + 1;
  while (at < json.size() && json[at] != '"') at += json[at] == '\\' ? 2 : 1;
  return std::min(at, json.size());
}

/// The comma or closing bracket that follows the item or member which starts at `at`.
std::size_t end_of_entry(std::string_view json, std::size_t at) {
  for (int depth = 0; at < json.size(); ++at) {
    const char c = json[at];
    const bool closes = c == ']' || c == '}';
    if (depth == 0 && (closes || c == ',')) return at;
    if (c == '"') at = closing_quote(json, at);
    if (c == '[' || c == '{') ++depth;
    if (closes) --depth;
  }
  return json.size();
}

/// The offset of the value with the key or index `step`, in the list or object that opens at `opening`.
std::optional<std::size_t> find_value(std::string_view json, std::size_t opening, const std::string& step) {
  if (opening >= json.size() || (json[opening] != '[' && json[opening] != '{')) return std::nullopt;
  std::optional<std::size_t> in_other_case;
  std::size_t at = opening;
  for (std::size_t index = 0; at == opening || (at < json.size() && json[at] == ','); ++index) {
    at = skip_space(json, at + 1);
    if (json[opening] == '[') {
      if (std::to_string(index) == step) return at;
    } else if (at < json.size() && json[at] == '"') {
      const std::size_t closing = closing_quote(json, at);
      const std::string_view key = json.substr(at + 1, closing - at - 1);
      const std::size_t value = skip_space(json, skip_space(json, closing + 1) + 1);
      if (key == step) return value;
      if (io::lower_case(key) == step) in_other_case = value;
    }
    at = end_of_entry(json, at);
  }
  return in_other_case;
}

}  // namespace

std::size_t line_of(std::string_view json, std::span<const std::string> steps) {
  std::size_t at = skip_space(json, 0);
  for (const std::string& step : steps) {
    const auto next = find_value(json, at, step);
    if (!next) break;
    at = *next;
  }
  const std::string_view before = json.substr(0, at);
  return 1 + static_cast<std::size_t>(std::count(before.begin(), before.end(), '\n'));
}

}  // namespace surefoot::level
