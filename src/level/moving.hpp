#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "surefoot/level.hpp"

// Naming the same files from another place.

namespace surefoot::level {

/// The level with its relative paths rewritten to hold in a level at `file`.
[[nodiscard]] Level moved_to(Level level, const std::filesystem::path& file);

/// The relative path by which a level at `level_file` names `file`.
[[nodiscard]] std::string name_from(const std::filesystem::path& level_file, const std::filesystem::path& file);

/// Puts what `change` gives in the place of the path of every model and image.
void change_paths(Level& level, const std::function<std::string(const std::string&)>& change);

/// A path that leads from anywhere to where `name` does from a level at `level_file`.
[[nodiscard]] std::string absolute_name(const std::filesystem::path& level_file, const std::string& name);

}  // namespace surefoot::level
