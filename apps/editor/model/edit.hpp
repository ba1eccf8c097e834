#pragma once

#include <cstddef>
#include <optional>
#include <variant>
#include <vector>

#include "surefoot/level.hpp"

// The ways in which a level can change. Carrying an edit out swaps what it holds with what the level holds, which
// turns it into its own undoing.

namespace surefoot::editor {

/// Puts `items` in the place of the `count` that start at `index` in one of the level's lists.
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

/// Takes the fields of `ItemKind::settings` from `settings`, and ignores the others.
struct SetSettings {
  Level settings;
};

/// Copies only the fields that `SetSettings` takes.
[[nodiscard]] Level settings_in(const Level& level);

/// Many splices of one list take a single pass over it if they come from its end towards its start.
using Edit = std::variant<Splice<LevelObject>, Splice<LevelCharacter>, Splice<LevelRule>, Splice<LevelScatter>,
                          Splice<LevelIntent>, SetPose, SpliceStrokes, SpliceDabs, SetPlayer, SetSettings>;

}  // namespace surefoot::editor
