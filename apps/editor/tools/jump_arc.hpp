#pragma once

#include <vector>

#include "editor/tools/tool_context.hpp"
#include "surefoot/character.hpp"

// Simulates a jump of the player's character, for the jump aid.

namespace surefoot::editor {

/// The player's character placed on the ground at a point, facing as close to `heading` as it can.
[[nodiscard]] CharacterState stand_at(const ToolContext& context, const Vec3& place, const Vec3& heading);

struct JumpArc {
  /// The position of the feet at take-off, and after every leg of every tick.
  std::vector<Vec3> path;
  /// The highest point of the path.
  Vec3 apex;
  /// False if the simulation stopped while it was still falling.
  bool lands = false;
};

/// Simulates a held jump at full speed, with the real controller at the level's tick rate. `body` must be grounded.
[[nodiscard]] JumpArc running_jump(const ToolContext& context, CharacterState body);

}  // namespace surefoot::editor
