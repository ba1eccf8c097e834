#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

#include "viewer/gameplay/input_track.hpp"
#include "viewer/scene/avatar.hpp"

namespace surefoot::viewer {

struct GhostSample {
  std::uint64_t tick = 0;
  AvatarPose avatar;
};

/// Another run of a level, to be shown beside the player. It is sorted by tick, and never empty.
using Ghost = std::vector<GhostSample>;

/// Plays an input track in a copy of `start`, which is at tick 0.
[[nodiscard]] Ghost ghost_of(const Game& start, const InputTrack& track);

/// Whether a file is a CSV table with the columns tick, x, y and z.
[[nodiscard]] bool is_trace(const std::filesystem::path& file);

/// Loads a trace, an input file or a recording. An input file is played in `start`, which is `level` at tick 0. A
/// recording is played in the level that it names.
[[nodiscard]] Result<Ghost> load_ghost(const std::filesystem::path& file, const Level& level, const Game& start);

/// The interpolated pose at a fractional tick, clamped to the first and last samples.
[[nodiscard]] AvatarPose ghost_at(const Ghost& ghost, double tick);

}  // namespace surefoot::viewer
