#pragma once

#include <memory>
#include <vector>

#include "editor/scene/frame_budget.hpp"
#include "viewer/scene/terrain_mesh.hpp"

namespace surefoot::editor {

/// Whether two ranges overlap, or come within `margin` cells of overlapping.
[[nodiscard]] bool cells_overlap(const CellRange& a, const CellRange& b, std::uint32_t margin = 0);

/// The render meshes of a terrain that is not flat, by tile. A stale tile is still drawn until it is rebuilt.
class TerrainTiles {
 public:
  /// Starts with coarse meshes, all of them stale.
  TerrainTiles(const Terrain& terrain, viewer::TerrainPaint paint);

  /// `changed` covers every cell that differs from the previous terrain, which must have the same grid.
  void sculpt(const Terrain& terrain, const std::vector<CellRange>& changed);
  void repaint(const viewer::TerrainPaint& paint);
  void place(const viewer::Placement& placement);
  [[nodiscard]] TerrainGrid grid() const { return terrain_.grid(); }

  /// Returns whether every tile is up to date.
  bool rebuild(FrameBudget& budget);
  void show(viewer::RenderScene& render_scene) const;

 private:
  struct Tile {
    CellRange cells;
    /// Null if the whole tile is a hole.
    std::shared_ptr<const viewer::InstanceBatch> batch;
    bool is_stale = true;
  };

  void set(Tile& tile, const std::shared_ptr<const viewer::RenderMesh>& mesh) const;

  Terrain terrain_;
  viewer::TerrainPaint paint_;
  viewer::Placement placement_;
  std::vector<Tile> tiles_;
};

}  // namespace surefoot::editor
