#pragma once

#include "surefoot/level.hpp"
#include "viewer/scene/mesh_builder.hpp"

namespace surefoot::viewer {

/// Everything that a terrain's vertex colors depend on, besides its heights.
struct TerrainPaint {
  std::optional<LevelColor> color;
  std::vector<LevelSlopeColor> slopes;
  double glow = 0;
  /// Slopes are measured after this transform.
  Transform transform;
  LevelUp up;
  double body_height = 1.8;

  friend bool operator==(const TerrainPaint&, const TerrainPaint&) = default;
};

/// The terrain's collision triangles, in its local space.
[[nodiscard]] MeshBuilder builder_of(const Terrain& terrain, const TerrainPaint& paint);

/// In cells.
inline constexpr std::uint32_t tile_side = 32;

/// Squares of `side` cells that cover the terrain, row after row. The last of each row and column may be smaller.
[[nodiscard]] std::vector<CellRange> tiles_of(const Terrain& terrain, std::uint32_t side = tile_side);
/// One tile's mesh, whose normals also depend on the neighboring cells. Null if the tile is all holes.
[[nodiscard]] std::shared_ptr<const RenderMesh> tile_mesh(const Terrain& terrain, const CellRange& tile,
                                                          const TerrainPaint& paint);
/// A stand-in for `tile_mesh`: two triangles between the tile's corners.
[[nodiscard]] std::shared_ptr<const RenderMesh> coarse_tile_mesh(const Terrain& terrain, const CellRange& tile,
                                                                 const TerrainPaint& paint);

}  // namespace surefoot::viewer
