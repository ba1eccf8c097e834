#include "level/validation_error.hpp"

#include <algorithm>

#include "io/text.hpp"
#include "level/json_lines.hpp"

namespace surefoot::level {
namespace {

bool is_plain_word(std::string_view key) {
  constexpr std::size_t longest = 40;
  const auto is_plain = [](char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
  };
  return !key.empty() && key.size() <= longest && std::all_of(key.begin(), key.end(), is_plain);
}

}  // namespace

JsonPath JsonPath::field(std::string_view key) const {
  JsonPath place = *this;
  place.steps_.emplace_back(key);
  if (!text_.empty()) place.text_ += '.';
  place.text_ += is_plain_word(key) ? std::string(key) : io::quote(key);
  return place;
}

JsonPath JsonPath::item(std::size_t index, std::string_view name) const {
  JsonPath place = *this;
  place.steps_.push_back(std::to_string(index));
  place.text_ += '[' + place.steps_.back() + ']';
  if (!name.empty()) place.text_ += " (" + io::quote(name) + ')';
  return place;
}

ValidationError too_many(const JsonPath& place, std::size_t count, std::size_t limit) {
  return {place, "there are " + std::to_string(count) + ", and the limit is " + std::to_string(limit)};
}

Error error_of(const ValidationError& fault, const std::filesystem::path& file, std::string_view json) {
  std::string message;
  if (!file.empty()) message += file.string() + ": ";
  if (!fault.place.steps().empty()) {
    if (!json.empty()) message += "line " + std::to_string(line_of(json, fault.place.steps())) + ": ";
    message += fault.place.text() + ": ";
  }
  return {message + fault.cause};
}

}  // namespace surefoot::level
