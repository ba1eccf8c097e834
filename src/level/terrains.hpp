#pragma once

#include "surefoot/level.hpp"
#include "surefoot/terrain.hpp"

// From the document's terrain to the core's.

namespace surefoot::level {

[[nodiscard]] TerrainGrid grid_of(const TerrainShape& shape);
[[nodiscard]] TerrainNoise noise_of(const LevelNoise& noise);
[[nodiscard]] Stroke stroke_of(const LevelStroke& stroke);

/// `shape` is valid. An image is found from the level's folder.
[[nodiscard]] Result<Terrain> make_terrain(const TerrainShape& shape, const Level& level);

}  // namespace surefoot::level
