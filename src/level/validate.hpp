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

/// The path from the root of a JSON document to one of its values.
class JsonPath {
 public:
  [[nodiscard]] JsonPath field(std::string_view key) const;
  /// An item of a list. Messages show `name` after the index, unless it is empty.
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

/// Formats it as "file: line N: path: message". The line is there only if `json`, the text of the level, is given.
[[nodiscard]] Error to_error(const ValidationError& error, const std::filesystem::path& file,
                             std::string_view json = {});

using MaybeError = std::optional<ValidationError>;

/// The first value that is out of its range, or that conflicts with another.
[[nodiscard]] MaybeError first_error(const Level& level);

/// The same for a level that was valid before an edit. Of the objects, it checks in full only the sorted `changed`.
[[nodiscard]] MaybeError first_error(const Level& level, std::span<const std::size_t> changed);

/// Only the checks that a change of position, rotation or scale can fail.
[[nodiscard]] MaybeError check_pose(const Level& level, std::size_t object);

/// Only the checks that a change of the player's start can fail.
[[nodiscard]] MaybeError check_player(const Level& level);

[[nodiscard]] JsonPath object_path(const Level& level, std::size_t index);

/// Lanes refer to nothing else in the level.
[[nodiscard]] MaybeError check_lanes(const Level& level);
[[nodiscard]] MaybeError check_stroke(const LevelStroke& stroke, const JsonPath& path);
[[nodiscard]] MaybeError check_dab(const LevelDab& dab, const JsonPath& path);
[[nodiscard]] MaybeError check_scale(const std::optional<Vec3>& scale, const LevelShape& shape, const JsonPath& path);

/// The limits on terrain, scatter and characters, which need no file to be opened. Each record must be valid.
[[nodiscard]] MaybeError check_total_work(const Level& level);

}  // namespace surefoot::level
