#pragma once

#include <filesystem>
#include <string>
#include <vector>

// Which names lead to a level.

namespace surefoot::editor {

/// The file itself, or for a model the NAME.level.json beside it. It need not exist.
[[nodiscard]] std::filesystem::path level_file_for(const std::filesystem::path& file);
/// Whether anything has that name, if only a link that leads nowhere.
[[nodiscard]] bool path_exists(const std::filesystem::path& file);
/// Whether there is such a file, or work to recover under its name.
[[nodiscard]] bool can_be_opened(const std::filesystem::path& file);
/// The folders in a folder, each ending in a slash, and then the levels and models that can be opened there.
[[nodiscard]] std::vector<std::string> names_to_open(const std::filesystem::path& folder);

}  // namespace surefoot::editor
