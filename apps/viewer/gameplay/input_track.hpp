#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

#include "surefoot/recording.hpp"

namespace surefoot::viewer {

/// Inputs to play from the start of a level, wherever they came from.
struct InputTrack {
  std::vector<InputRow> inputs;
  std::uint64_t last_tick = 0;
  /// What each tick came to when it was recorded, if it was.
  std::vector<StateHash> hashes;
};

[[nodiscard]] InputTrack input_track_of(const Recording& recording);

[[nodiscard]] bool is_recording(const std::filesystem::path& file);

/// Reads a recording or an input.
[[nodiscard]] Result<InputTrack> load_input_track(const std::filesystem::path& file, const FileSourcePtr& files = {});

}  // namespace surefoot::viewer
