#pragma once

#include <functional>
#include <vector>

#include "editor/model/edit.hpp"

// Cutting doorways and windows through walls. A cut wall is a `boxes` shape.

namespace surefoot::editor {

/// A box to take out of some walls.
struct Opening {
  Transform frame;
  Bounds bounds;
  /// The axis of the frame along which it goes through them.
  int axis = 0;
  /// Indices of objects that `can_be_cut`, and whose axes are parallel to the frame's.
  std::vector<std::size_t> walls;
};

/// True for a solid block that is made of boxes.
[[nodiscard]] bool can_be_cut(const LevelObject& object);

/// Deepens an opening through each wall that lies back to back with it, among those that `may_cut` accepts. It does not
/// tunnel into what is thick in that direction, such as a crate or a side wall.
[[nodiscard]] Opening through_adjoining_walls(const Level& level, Opening opening,
                                              const std::function<bool(std::size_t object)>& may_cut);

/// It fails if nothing would be left of a wall.
[[nodiscard]] Result<std::vector<Edit>> cut_edits(const Level& level, const Opening& opening);

/// Appends a sliding door that fills the opening, and the rule that opens it. The opening is in the frame of its first
/// wall, and the door joins that wall's group.
[[nodiscard]] std::vector<Edit> door_edits(const Level& level, const Opening& opening);

}  // namespace surefoot::editor
