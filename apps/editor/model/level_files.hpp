#pragma once

#include <filesystem>
#include <string>
#include <vector>

// Which file names can be opened as a level.

namespace surefoot::editor {

/// The file itself, or for a model the NAME.level.json beside it. It need not exist.
[[nodiscard]] std::filesystem::path level_file_for(const std::filesystem::path& file);
/// Also true for a dangling symbolic link.
[[nodiscard]] bool path_exists(const std::filesystem::path& file);
/// Whether the file exists, or has a recovery file.
[[nodiscard]] bool can_be_opened(const std::filesystem::path& file);
/// The entries of the Open dialog: subfolders, each ending in a slash, and then levels and models.
[[nodiscard]] std::vector<std::string> names_to_open(const std::filesystem::path& folder);

}  // namespace surefoot::editor
