#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

#include "surefoot/recording.hpp"

namespace surefoot::viewer {

/// A sequence of inputs to play from the start of a level: from a recording, an input file or the planner.
struct InputTrack {
  std::vector<InputRow> inputs;
  std::uint64_t last_tick = 0;
  /// The recorded state hash of each tick. Empty unless the track is from a recording.
  std::vector<StateHash> hashes;
};

[[nodiscard]] InputTrack input_track_of(const Recording& recording);

[[nodiscard]] bool is_recording(const std::filesystem::path& file);

/// Reads an input file.
[[nodiscard]] Result<InputTrack> load_input_track(const std::filesystem::path& file, const FileSourcePtr& files = {});

}  // namespace surefoot::viewer
