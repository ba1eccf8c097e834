#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "editor/scene/frame_budget.hpp"
#include "viewer/scene/terrain_mesh.hpp"

namespace surefoot::editor {

/// Whether two ranges have a cell in common, or lie within `margin` cells of that.
[[nodiscard]] bool cells_overlap(const CellRange& a, const CellRange& b, std::uint32_t margin = 0);

/// The meshes of a terrain that is not flat. One that is out of date is shown until its turn comes to be made anew.
class TerrainTiles {
 public:
  /// It starts with a rough likeness.
  TerrainTiles(const Terrain& terrain, viewer::TerrainPaint paint);

  /// `changed` holds all the cells in which the terrain differs from the last, which had the same grid.
  void sculpt(const Terrain& terrain, const std::vector<CellRange>& changed);
  void repaint(const viewer::TerrainPaint& paint);
  void place(const viewer::Placement& placement);
  [[nodiscard]] TerrainGrid grid() const { return terrain_.grid(); }

  /// Returns whether all are up to date.
  bool rebuild(FrameBudget& budget);
  void show(viewer::RenderScene& render_scene) const;

 private:
  struct Tile {
    CellRange cells;
    /// Null for one that is all hole.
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
