#pragma once

#include <cstdint>

namespace surefoot::editor {

enum class SculptBrush : std::uint8_t { raise, lower, smooth, flatten, ramp, hole };

/// Control turns the snapping of a drag on if it is off, and off if it is on.
struct Snapping {
  bool to_grid = false;
  /// A length above 0.
  double grid_step = 0.5;
  bool to_angles = true;
  /// Degrees above 0.
  double angle_step = 15;
  bool to_scales = false;
  /// What is scaled grows by a multiple of this. Above 0.
  double scale_step = 0.25;
  /// What is dragged by the middle of the move handles stands on the surface under the pointer.
  bool to_surfaces = true;
  /// It then also tips to the slope of that surface.
  bool aligns_to_normal = false;
};

struct BrushSettings {
  SculptBrush sculpt = SculptBrush::raise;
  /// A length above 0. On a terrain it counts as at least the spacing, or it could miss every sample.
  double radius = 5;
  /// From 0 to 1. Raising and lowering go by the radius too, so that a hill has the same shape at any size.
  double strength = 0.5;
  /// The share of the radius that gets the whole strength, from 0 to 1.
  double hardness = 0.1;
  /// The same for flattening and for ramps, which need a wide floor.
  double level_hardness = 0.6;
  /// Whether the scatter brush takes away.
  bool erases = false;
};

/// What is shown besides the level.
struct AidSettings {
  /// The hero at the pointer, with its body and its step height.
  bool figure = false;
  /// A running jump: along the ruler if one is laid, or else from the pointer to the right.
  bool jump = false;
  /// Marks ground that is too steep for the hero.
  bool slopes = false;
  bool hit_shapes = false;
  /// The paths of all movers. Those of the selection always show.
  bool paths = true;
  bool fog = true;
};

/// The lengths are set anew whenever the hero's height changes.
struct ToolSettings {
  /// Whether the handles that move and turn lie along the axes of the item chosen last. Those that scale always do.
  bool has_local_axes = false;
  Snapping snapping;
  BrushSettings brush;
  AidSettings aids;
  /// Multiplies the speed of flying.
  double fly_speed = 1;
};

/// The limits that the wheel and the toolbox keep to. Those of the radius are in heights of the hero.
inline constexpr double min_brush_radius = 0.1;
inline constexpr double max_brush_radius = 60;
inline constexpr double min_brush_strength = 0.02;
inline constexpr double max_fly_speed = 16;

}  // namespace surefoot::editor
