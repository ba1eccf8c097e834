#pragma once

#include <optional>
#include <string_view>

#include "surefoot/level.hpp"

// A shape grows about its middle, so a new size alone would sink an object into the ground or lift it off.

namespace surefoot::editor {

/// Whether a change to an object's property at `path` can change its size.
[[nodiscard]] bool is_size_path(std::string_view path);

/// Adjusts the center or the position of an object that has been resized. A face that lay on its origin stays there,
/// such as a door's hinge. `standing` is its AABB in its own space if it stood on the ground, where it then still does.
void keep_footing(const Level& level, const LevelObject& before, const std::optional<Bounds>& standing,
                  LevelObject& after);

}  // namespace surefoot::editor
