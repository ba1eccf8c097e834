#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "viewer/gameplay/playable_level.hpp"

namespace surefoot::viewer {

/// `wanted` if nothing has that name, and otherwise the first of NAME-2.EXT, NAME-3.EXT and so on that is free.
[[nodiscard]] std::filesystem::path unused_name(const std::filesystem::path& wanted);
[[nodiscard]] std::filesystem::path numbered_name(const std::filesystem::path& wanted, int number);

/// Where to save a run when it ends. An empty path means that the file is not wanted.
struct RunFiles {
  std::filesystem::path recording;
  std::filesystem::path trace;
};

struct SaveReport {
  /// One message for each file.
  std::vector<std::string> messages;
  bool has_failed = false;
};

/// A file that cannot be written at its path is written to a new file in the working folder, or else the temporary one,
/// since a run cannot be repeated.
[[nodiscard]] SaveReport save_run(PlayableLevel& level, const RunFiles& files);

}  // namespace surefoot::viewer
