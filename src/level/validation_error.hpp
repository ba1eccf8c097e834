#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "surefoot/result.hpp"

namespace surefoot::level {

/// The way from the top of a document to one of its values.
class JsonPath {
 public:
  [[nodiscard]] JsonPath field(std::string_view key) const;
  /// An item of a list, which a message calls by its name too if it has one.
  [[nodiscard]] JsonPath item(std::size_t index, std::string_view name = {}) const;

  /// Keys, and indices as decimal text.
  [[nodiscard]] const std::vector<std::string>& steps() const { return steps_; }
  /// Such as `objects[2] ("keep").shape.size`.
  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  std::vector<std::string> steps_;
  std::string text_;
};

struct ValidationError {
  JsonPath place;
  std::string cause;
};

[[nodiscard]] ValidationError too_many(const JsonPath& place, std::size_t count, std::size_t limit);

/// Names the file, the place and the cause; and the line too, given the JSON that the level was read from.
[[nodiscard]] Error error_of(const ValidationError& fault, const std::filesystem::path& file,
                             std::string_view json = {});

}  // namespace surefoot::level
