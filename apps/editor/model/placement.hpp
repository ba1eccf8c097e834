#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string_view>

#include "editor/model/document.hpp"

// Where models and pasted objects go, so that they stand at the pointer and keep to the grid.

namespace surefoot::editor {

/// The point of a surface on which something is set down.
struct DropTarget {
  Vec3 point;
  /// 0 if snapping is off.
  double grid_step = 0;
};

/// A shape's AABB in its own space, as far as it is known without loading a model or building a terrain.
[[nodiscard]] Bounds shape_bounds(const LevelShape& shape);
/// Loads a model file to measure it. Empty if it cannot be read.
[[nodiscard]] Bounds model_bounds(const std::filesystem::path& file);

/// Where the origin of an upright model with these bounds goes, for the model to stand on the target.
[[nodiscard]] Vec3 model_origin_for(const Level& level, const Bounds& bounds, const DropTarget& target);

/// The offset that stands a group of objects on the target. There must be at least one, with paths as in `level`.
[[nodiscard]] Vec3 drop_offset(const Level& level, std::span<const LevelObject> objects, const DropTarget& target);

/// As `paste`, with a grid.
[[nodiscard]] std::optional<Error> paste_onto(EditorDocument& document, std::string_view text,
                                              const std::optional<DropTarget>& target);

}  // namespace surefoot::editor
