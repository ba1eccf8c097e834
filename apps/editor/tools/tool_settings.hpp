#pragma once

#include <string>

#include "editor/model/blocks.hpp"
#include "surefoot/terrain.hpp"

// The settings that the toolbox edits.

namespace surefoot::editor {

/// Holding Control during a drag inverts whether it snaps.
struct Snapping {
  /// It is switched on when a tool for blocking out is first chosen.
  bool to_grid = false;
  /// A length above 0.
  double grid_step = 0.5;
  bool to_angles = true;
  /// Degrees above 0.
  double angle_step = 15;
  bool to_scales = false;
  /// The scale factor snaps to multiples of this. Above 0.
  double scale_step = 0.25;
  /// A drag by the move gizmo's center puts the selection on the surface under the pointer.
  bool to_surfaces = true;
  /// It then also rotates to match the surface's normal.
  bool aligns_to_normal = false;
};

struct BrushSettings {
  /// Never `fill`, which is `cut` with Shift held.
  Brush sculpt = Brush::raise;
  /// A length above 0. On a terrain it is raised to the sample spacing, or the brush could miss every sample.
  double radius = 5;
  /// From 0 to 1. Raising and lowering also scale with the radius, so that a hill has the same shape at any size.
  double strength = 0.5;
  /// The fraction of the radius that gets the full strength, from 0 to 1.
  double hardness = 0.1;
  /// The hardness for flattening and for ramps, which need a wide floor.
  double level_hardness = 0.6;
  /// Whether the scatter brush erases.
  bool erases = false;
};

struct BlockSettings {
  /// What the draw tool makes.
  BlockKind kind = BlockKind::box;
  /// Whether the cut tool fills each opening with a sliding door.
  bool adds_door = false;
};

/// The design aids that are drawn over the level.
struct AidSettings {
  /// The character preview at the pointer, with its collision shape and step height.
  bool figure = false;
  /// The arc of a running jump: along the ruler if there is one, or else from the pointer to the right.
  bool jump = false;
  /// Marks ground that is too steep for the player's character.
  bool slopes = false;
  bool hit_shapes = false;
  /// The paths of all moving platforms. Those of selected ones always show.
  bool paths = true;
  bool fog = true;
  /// The wires of all rules. Those of the selection always show.
  bool rules = true;
};

/// The grid step and the brush radius are reset whenever the height of the player's character changes.
struct ToolSettings {
  /// Whether the move and turn gizmos use the local axes of the last selected item. The scale gizmo always does.
  bool has_local_axes = false;
  Snapping snapping;
  BrushSettings brush;
  AidSettings aids;
  /// Multiplies the camera's flying speed.
  double fly_speed = 1;
  BlockSettings blocks;
  /// For hints: what the keyboard's layout calls the keys that fly level, and those that fly down and up.
  std::string fly_keys = "WASD";
  std::string climb_keys = "Q and E";
};

/// Limits for the wheel and the toolbox. The radius limits are in character heights.
inline constexpr double min_brush_radius = 0.1;
inline constexpr double max_brush_radius = 60;
inline constexpr double min_brush_strength = 0.02;
inline constexpr double max_fly_speed = 16;

}  // namespace surefoot::editor
