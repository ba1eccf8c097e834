#include "level/validate.hpp"

#include <algorithm>

#include "io/text.hpp"
#include "level/json_line_number.hpp"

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
  JsonPath path = *this;
  path.steps_.emplace_back(key);
  if (!text_.empty()) path.text_ += '.';
  path.text_ += is_plain_word(key) ? std::string(key) : io::quote(key);
  return path;
}

JsonPath JsonPath::item(std::size_t index, std::string_view name) const {
  JsonPath path = *this;
  path.steps_.push_back(std::to_string(index));
  path.text_ += '[' + path.steps_.back() + ']';
  if (!name.empty()) path.text_ += " (" + io::quote(name) + ')';
  return path;
}

ValidationError too_many(const JsonPath& path, std::size_t count, std::size_t limit) {
  return {path, "there are " + std::to_string(count) + ", and the limit is " + std::to_string(limit),
          ErrorCode::over_limit};
}

Error to_error(const ValidationError& error, const std::filesystem::path& file, std::string_view json) {
  std::string message;
  if (!file.empty()) message += file.string() + ": ";
  if (!error.path.steps().empty()) {
    if (!json.empty()) message += "line " + std::to_string(line_of(json, error.path.steps())) + ": ";
    message += error.path.text() + ": ";
  }
  return {message + error.message, error.code};
}

}  // namespace surefoot::level
