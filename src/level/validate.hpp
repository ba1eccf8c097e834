#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "surefoot/level.hpp"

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
  JsonPath path;
  std::string message;
  ErrorCode code = ErrorCode::invalid_value;
};

[[nodiscard]] ValidationError too_many(const JsonPath& path, std::size_t count, std::size_t limit);

/// Names the file, the place and the cause; and the line too, given the JSON that the level was read from.
[[nodiscard]] Error to_error(const ValidationError& error, const std::filesystem::path& file,
                             std::string_view json = {});

using MaybeError = std::optional<ValidationError>;

/// The first value that is out of its range or at odds with another.
[[nodiscard]] MaybeError first_error(const Level& level);

/// For a level that was valid before a change: no object but the `suspects`, which are in order, is at fault in itself.
[[nodiscard]] MaybeError first_error(const Level& level, std::span<const std::size_t> suspects);

/// All that moving, turning or scaling one object can break.
[[nodiscard]] MaybeError check_pose(const Level& level, std::size_t object);

[[nodiscard]] JsonPath object_path(const Level& level, std::size_t index);

[[nodiscard]] MaybeError check_stroke(const LevelStroke& stroke, const JsonPath& path);
[[nodiscard]] MaybeError check_dab(const LevelDab& dab, const JsonPath& path);
[[nodiscard]] MaybeError check_scale(const std::optional<Vec3>& scale, const LevelShape& shape, const JsonPath& path);

/// The limits that the document alone decides: on terrain, scatter and characters. Each record must be valid in itself.
[[nodiscard]] MaybeError check_total_work(const Level& level);

}  // namespace surefoot::level
