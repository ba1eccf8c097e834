#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

#include "viewer/gameplay/input_track.hpp"
#include "viewer/scene/avatar.hpp"

namespace surefoot::viewer {

/// Another run of a level, to be shown beside the player.
struct Ghost {
  struct PoseSample {
    std::uint64_t tick = 0;
    AvatarPose avatar;
  };

  /// In rising order of tick, and never empty.
  std::vector<PoseSample> samples;
};

/// Plays a tape in a copy of a game that is at tick 0.
[[nodiscard]] Ghost ghost_of(const Game& start, const InputTrack& track);

/// Whether a file is a table with the columns tick, x, y and z.
[[nodiscard]] bool is_trace(const std::filesystem::path& file);

/// Reads a trace, or plays an input in `start`, or a recording in the level that it names. `start` was started from
/// `level`, and is at tick 0.
[[nodiscard]] Result<Ghost> load_ghost(const std::filesystem::path& file, const Level& level, const Game& start);

/// Where a ghost is at a time in ticks. It waits at each end.
[[nodiscard]] AvatarPose ghost_at(const Ghost& ghost, double tick);

}  // namespace surefoot::viewer
