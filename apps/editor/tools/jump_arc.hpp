#pragma once

#include <vector>

#include "editor/tools/tool_context.hpp"
#include "surefoot/character.hpp"

namespace surefoot::editor {

/// The hero set down at a place in the scene, facing as nearly that way as it can.
[[nodiscard]] CharacterState stand_at(const ToolContext& context, const Vec3& place, const Vec3& heading);

struct JumpArc {
  /// The feet at take-off, and after every leg of every tick.
  std::vector<Vec3> path;
  /// The highest of those places.
  Vec3 apex;
  /// False if it was given up while it still fell.
  bool lands = false;
};

/// A held jump at full speed, played by the hero's own mover at the level's tick rate. `body` must be grounded.
[[nodiscard]] JumpArc running_jump(const ToolContext& context, CharacterState body);

}  // namespace surefoot::editor
