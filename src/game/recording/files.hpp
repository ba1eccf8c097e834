#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include "surefoot/recording.hpp"

namespace surefoot::recording {

/// The extension by which recordings are found in a folder.
inline constexpr std::string_view file_ending = ".recording";

/// Where a recording's level is to be found.
[[nodiscard]] std::filesystem::path level_file_of(const Recording& recording);

/// The recordings in a folder and all below it, in order of name, or else the one file. To find none is an error.
[[nodiscard]] Result<std::vector<std::filesystem::path>> find_recordings(const std::filesystem::path& path);

}  // namespace surefoot::recording
