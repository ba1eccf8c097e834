#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "viewer/gameplay/playable_level.hpp"

namespace surefoot::viewer {

/// Where a run is to be saved when it ends. An empty path is not wanted.
struct RunFiles {
  std::filesystem::path recording;
  std::filesystem::path trace;
};

struct SaveReport {
  /// A line for each file.
  std::vector<std::string> messages;
  bool has_failed = false;
};

/// What cannot be written where it is wanted goes to a new file in the working folder or else the temporary one, since
/// play cannot be had again.
[[nodiscard]] SaveReport save_run(PlayableLevel& level, const RunFiles& files);

}  // namespace surefoot::viewer
