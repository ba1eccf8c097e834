#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "surefoot/level.hpp"

namespace surefoot::level {

inline constexpr std::size_t max_file_bytes = std::size_t{1} << 30;

/// Turns the name by which a level refers to a model or image into a path. A backslash separates folders on any system.
[[nodiscard]] std::filesystem::path path_of(std::string name);

/// The same, resolved from the level's folder.
[[nodiscard]] std::filesystem::path file_of(const std::string& name, const Level& level);

/// Every model and image, those of looks too.
[[nodiscard]] std::vector<std::filesystem::path> files_used_by(const Level& level);
/// Those of one of the level's records.
[[nodiscard]] std::vector<std::filesystem::path> files_used_by(const LevelObject& object, const Level& level);
[[nodiscard]] std::vector<std::filesystem::path> files_used_by(const LevelScatter& scatter, const Level& level);

/// Rewrites the relative paths of models and images for a level that moves from one file to another.
/// Each call returns whether it changed a path.
class PathRebaser {
 public:
  PathRebaser(const std::filesystem::path& from_file, const std::filesystem::path& to_file);

  bool operator()(std::string& name) const;
  bool operator()(LevelObject& object) const;
  bool operator()(LevelScatter& scatter) const;

 private:
  std::filesystem::path from_;
  std::filesystem::path to_;
};

/// Whether a file is one of the level's models or images, by any path.
[[nodiscard]] bool uses_file(const Level& level, const std::filesystem::path& file);

/// Refuses to save a level over a model, or over a file that it uses.
[[nodiscard]] std::optional<Error> check_save_target(const Level& level, const std::filesystem::path& file);

/// The level with its relative paths rewritten for saving it as `file`.
[[nodiscard]] Level rebased(Level level, const std::filesystem::path& file);

/// The relative path by which a level at `level_file` names `file`.
[[nodiscard]] std::string relative_name(const std::filesystem::path& level_file, const std::filesystem::path& file);

/// Replaces the path of every model and image by `change(path)`.
void change_paths(Level& level, const std::function<std::string(const std::string&)>& change);

/// The absolute path of the file that a level at `level_file` calls `name`.
[[nodiscard]] std::string absolute_name(const std::filesystem::path& level_file, const std::string& name);

}  // namespace surefoot::level
