#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "surefoot/result.hpp"

namespace surefoot::level {

/// The way from the top of a document to one of its values.
class Place {
 public:
  [[nodiscard]] Place field(std::string_view key) const;
  /// An item of a list, which a message calls by its name too if it has one.
  [[nodiscard]] Place item(std::size_t index, std::string_view name = {}) const;

  /// Keys, and indices as decimal text.
  [[nodiscard]] const std::vector<std::string>& steps() const { return steps_; }
  /// Such as `objects[2] ("keep").shape.size`.
  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  std::vector<std::string> steps_;
  std::string text_;
};

struct Fault {
  Place place;
  std::string cause;
};

[[nodiscard]] Fault too_many(const Place& place, std::size_t count, std::size_t limit);

/// Names the file, the place and the cause; and the line too, given the JSON that the level was read from.
[[nodiscard]] Error error_of(const Fault& fault, const std::filesystem::path& file, std::string_view json = {});

}  // namespace surefoot::level
