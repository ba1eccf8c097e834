#pragma once

#include <cstddef>
#include <optional>
#include <variant>
#include <vector>

#include "surefoot/level.hpp"

// The primitive edits of a level. Applying one swaps its contents with the level's, which turns it into its inverse.

namespace surefoot::editor {

/// Replaces the `count` records from `index` in one of the level's lists with `items`.
template <class Record>
struct Splice {
  std::size_t index = 0;
  std::size_t count = 0;
  std::vector<Record> items;
};

/// Moves an object without copying its shape.
struct SetPose {
  std::size_t object = 0;
  std::optional<Vec3> position;
  std::optional<Vec3> rotation;
  std::optional<Vec3> scale;
};

inline void set_pose(LevelObject& object, const SetPose& pose) {
  object.position = pose.position;
  object.rotation = pose.rotation;
  object.scale = pose.scale;
}

/// Changes the strokes of a terrain without copying its heights.
struct SpliceStrokes {
  std::size_t object = 0;
  Splice<LevelStroke> strokes;
};

struct SpliceDabs {
  std::size_t scatter = 0;
  Splice<LevelDab> dabs;
};

struct SetPlayer {
  LevelPlayer player;
};

/// Sets the level-wide settings. The player and the lists of `settings` are ignored.
struct SetSettings {
  Level settings;
};

/// A copy of only the fields that `SetSettings` sets.
[[nodiscard]] Level settings_in(const Level& level);

/// Consecutive splices of one list are applied in a single pass if they come in descending order of index.
using Edit =
    std::variant<Splice<LevelObject>, Splice<LevelCharacter>, Splice<LevelRule>, Splice<LevelScatter>,
                 Splice<LevelIntent>, Splice<LevelLane>, SetPose, SpliceStrokes, SpliceDabs, SetPlayer, SetSettings>;

}  // namespace surefoot::editor
