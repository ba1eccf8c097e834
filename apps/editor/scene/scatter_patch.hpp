#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "editor/scene/frame_budget.hpp"
#include "viewer/scene/scatter.hpp"

namespace surefoot::editor {

/// The solids that scatter can stand on or be covered by.
struct ScatterSurfaces {
  struct Solid {
    const LevelObject* object = nullptr;
    std::vector<ObjectId> parts;
    Bounds bounds;
  };

  World world;
  /// By uid.
  std::unordered_map<std::uint64_t, Solid> solids;
  std::vector<level::LaneCurve> lanes;
  LevelUp up;
  double body_height = 1.8;
};

/// The instances of one scatter patch, cached by tile. A stale tile is still drawn until it is rebuilt.
class ScatterPatch {
 public:
  ScatterPatch(LevelScatter scatter, const ScatterSurfaces& surfaces, viewer::MeshCache& mesh_cache);

  /// Returns the position of a dab that changed, if any did.
  std::optional<Vec3> sync_dabs(const std::vector<LevelDab>& dabs);
  void add_surface(std::uint64_t uid, const LevelObject& object);
  void remove_surface(std::uint64_t uid);
  /// Invalidates the tiles on those cells. The terrain must not be flat, either before or after.
  void sculpt(std::uint64_t uid, const std::vector<CellRange>& changed);
  /// Marks the tiles that overlap these boxes as stale.
  void invalidate(std::vector<Bounds> boxes);

  /// Returns whether every tile is up to date. The patch is thinned to about `max_count` instances.
  bool rebuild(FrameBudget& budget, const ScatterSurfaces& surfaces, std::size_t max_count);
  void show(viewer::RenderScene& render_scene) const;

  [[nodiscard]] const LevelScatter& scatter() const { return scatter_; }
  [[nodiscard]] std::size_t count() const { return count_; }
  [[nodiscard]] std::vector<std::string> warnings() const;

 private:
  struct CachedTile {
    bool is_stale = true;
    /// These are as of the tile's last rebuild.
    Bounds bounds;
    double area = 0;
    double density = 0;
    std::size_t count = 0;
    viewer::BatchList batches;
    viewer::ScatterTile tile;
  };

  bool split_into_tiles(FrameBudget& budget, const viewer::ScatterPlacer& placer, const ScatterSurfaces& surfaces);
  /// Rebuilds the stale tiles, or with `stale` false those whose density differs from the patch's.
  bool scatter_tiles(bool stale, FrameBudget& budget, const viewer::ScatterPlacer& placer, double body_height);

  LevelScatter scatter_;
  viewer::MeshSet mesh_set_;
  /// Both are keyed by the uid of a solid.
  std::map<std::uint64_t, std::vector<CachedTile>> tiles_;
  std::set<std::uint64_t> unsplit_;
  /// The density after thinning. Known once the area of every tile is.
  std::optional<double> density_;
  std::size_t count_ = 0;
  std::size_t max_count_ = 0;
  bool is_up_to_date_ = false;
};

}  // namespace surefoot::editor
