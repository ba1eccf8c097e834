#pragma once

#include "stage/sketch.hpp"
#include "surefoot/level.hpp"

namespace surefoot::game {

/// The triangles that collide, in the terrain's own space. Slopes are those that they have once they are placed.
[[nodiscard]] Sketch sketch_of(const Terrain& terrain, const LevelLook& look, const Transform& transform,
                               const LevelUp& up, double body_height);

}  // namespace surefoot::game
