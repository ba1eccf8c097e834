#pragma once

#include "surefoot/level.hpp"
#include "viewer/scene/render_scene.hpp"

// The default shapes and colors of ladders and water. An object that is passed here must be a box.

namespace surefoot::viewer {

/// In body heights. The first rung is this far above the bottom of the box.
inline constexpr double rung_spacing = 1.0 / 6;

/// Two rails and their rungs, against the back of the box, in the object's local space.
[[nodiscard]] BoxesShape ladder_shape(const LevelObject& ladder, double body_height);

/// The box, a little wider and deeper, so that its sides do not z-fight with the walls of a pool.
[[nodiscard]] BoxShape water_shape(const LevelObject& water, double body_height);
[[nodiscard]] Color water_color(const LevelObject& water);

/// The atmosphere for a camera that is under water.
[[nodiscard]] Atmosphere submerged(Atmosphere atmosphere, const Color& water, double body_height);

}  // namespace surefoot::viewer
