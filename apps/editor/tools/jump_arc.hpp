#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "editor/tools/tool_context.hpp"
#include "surefoot/character.hpp"

// Jumps and launches, simulated with the real controller at the level's tick rate.

namespace surefoot::editor {

enum class ArcEnd : std::uint8_t { falls, lands, mantles, climbs, swims };

struct JumpArc {
  /// The position of the feet at take-off, and after every leg of every tick.
  std::vector<Vec3> path;
  /// The highest point of the path, before any mantle.
  Vec3 apex;
  /// It is `falls` if the simulation stopped while the body was still in the air.
  ArcEnd end = ArcEnd::falls;
};

/// The abilities that a jump uses.
struct JumpPlan {
  bool sprints = false;
  int air_jumps = 0;
  /// Each air jump waits until the feet are about to fall below this height above the take-off. With infinity it comes
  /// at the top of the jump before, which goes highest.
  double air_jump_height = infinity;
  /// At the top of the first jump.
  bool dashes = false;
};

/// A held jump at full speed, along the way that the body faces. `body` must be grounded.
[[nodiscard]] JumpArc running_jump(const ToolContext& context, CharacterState body, const JumpPlan& plan);
/// The flight of a body that is launched from `place`, with no input.
[[nodiscard]] JumpArc launched_flight(const ToolContext& context, const Vec3& place, const Vec3& velocity);

/// Such as "lands after 4 units".
[[nodiscard]] std::string describe_end(const ToolContext& context, const JumpArc& arc);
/// How far the apex is above the take-off.
[[nodiscard]] double rise_of(const ToolContext& context, const JumpArc& arc);

/// Draws the path, with a ring where it ends, and writes `text` there.
void show_arc(const ToolContext& context, const JumpArc& arc, const viewer::Color& color, const std::string& text,
              ToolOverlay& overlay);
/// Marks the height of the apex.
void show_rise(const ToolContext& context, const JumpArc& arc, const viewer::Color& color, ToolOverlay& overlay);

}  // namespace surefoot::editor
