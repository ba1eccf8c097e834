#include "editor/scene/terrain_tiles.hpp"

#include <utility>

#include "viewer/scene/batches.hpp"

namespace surefoot::editor {
namespace {

constexpr double cost_of_cell = 0.4;

}  // namespace

bool cells_overlap(const CellRange& a, const CellRange& b, std::uint32_t margin) {
  return !a.empty() && !b.empty() && a.column < b.column + b.columns + margin &&
         b.column < a.column + a.columns + margin && a.row < b.row + b.rows + margin && b.row < a.row + a.rows + margin;
}

TerrainTiles::TerrainTiles(const Terrain& terrain, viewer::TerrainPaint paint)
    : terrain_(terrain), paint_(std::move(paint)) {
  for (const CellRange& cells : viewer::tiles_of(terrain)) {
    set(tiles_.emplace_back(Tile{cells}), viewer::coarse_tile_mesh(terrain, cells, paint_));
  }
}

void TerrainTiles::sculpt(const Terrain& terrain, const std::vector<CellRange>& changed) {
  terrain_ = terrain;
  for (const CellRange& cells : changed) {
    // The normals at a tile's edge depend on the cells beyond it.
    for (Tile& tile : tiles_) tile.is_stale = tile.is_stale || cells_overlap(tile.cells, cells, 1);
  }
}

void TerrainTiles::repaint(const viewer::TerrainPaint& paint) {
  if (paint == paint_) return;
  paint_ = paint;
  for (Tile& tile : tiles_) tile.is_stale = true;
}

void TerrainTiles::place(const viewer::Placement& placement) {
  if (placement.transform == placement_.transform && placement.tint == placement_.tint) return;
  placement_ = placement;
  for (Tile& tile : tiles_) {
    if (tile.batch) set(tile, tile.batch->mesh);
  }
}

bool TerrainTiles::rebuild(FrameBudget& budget) {
  const double spacing = terrain_.grid().spacing;
  std::vector<std::pair<double, Tile*>> stale;
  for (Tile& tile : tiles_) {
    if (!tile.is_stale) continue;
    const std::uint32_t column = tile.cells.column + tile.cells.columns / 2;
    const std::uint32_t row = tile.cells.row + tile.cells.rows / 2;
    const Vec3 middle{column * spacing, terrain_.sample(column, row), row * spacing};
    stale.emplace_back(length(transform_point(placement_.transform, middle) - budget.focus), &tile);
  }
  return run_nearest_first(std::move(stale), budget, [&](Tile* tile) {
    set(*tile, viewer::tile_mesh(terrain_, tile->cells, paint_));
    tile->is_stale = false;
    budget.left -= cost_of_cell * tile->cells.columns * tile->cells.rows;
  });
}

void TerrainTiles::show(viewer::RenderScene& render_scene) const {
  for (const Tile& tile : tiles_) {
    if (tile.batch) render_scene.batches.push_back(tile.batch);
  }
}

void TerrainTiles::set(Tile& tile, const std::shared_ptr<const viewer::RenderMesh>& mesh) const {
  tile.batch = mesh ? viewer::batch_of(mesh, {&placement_, 1}) : nullptr;
}

}  // namespace surefoot::editor
