#pragma once

#include "surefoot/level.hpp"
#include "viewer/scene/mesh_builder.hpp"

namespace surefoot::viewer {

/// All that a terrain's colors depend on, besides its heights.
struct TerrainPaint {
  std::optional<LevelColor> color;
  std::vector<LevelSlopeColor> slopes;
  double glow = 0;
  /// Slopes are those that the triangles have once they are placed.
  Transform transform;
  LevelUp up;
  double body_height = 1.8;

  friend bool operator==(const TerrainPaint&, const TerrainPaint&) = default;
};

/// The triangles that collide, in the terrain's own space.
[[nodiscard]] MeshBuilder builder_of(const Terrain& terrain, const TerrainPaint& paint);

/// In cells.
inline constexpr std::uint32_t tile_side = 32;

/// Squares of `side` cells that cover the terrain, row after row. The last of each row and column may be smaller.
[[nodiscard]] std::vector<CellRange> tiles_of(const Terrain& terrain, std::uint32_t side = tile_side);
/// A part of the sketch, which also depends on the cells next to it. Null if it is all hole.
[[nodiscard]] std::shared_ptr<const RenderMesh> tile_mesh(const Terrain& terrain, const CellRange& tile,
                                                          const TerrainPaint& paint);
/// Two triangles between its corners.
[[nodiscard]] std::shared_ptr<const RenderMesh> coarse_tile_mesh(const Terrain& terrain, const CellRange& tile,
                                                                 const TerrainPaint& paint);

}  // namespace surefoot::viewer
