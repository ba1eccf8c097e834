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

/// The solids that scatter may stand on or be buried by.
struct ScatterSurfaces {
  struct Solid {
    const LevelObject* object = nullptr;
    std::vector<ObjectId> parts;
    Bounds bounds;
  };

  World world;
  /// By identity.
  std::unordered_map<std::uint64_t, Solid> solids;
  LevelUp up;
  double body_height = 1.8;
};

/// The copies of one patch of scatter, plot by plot. A plot that is out of date is shown until it is strewn anew.
class ScatterPatch {
 public:
  ScatterPatch(LevelScatter scatter, const ScatterSurfaces& surfaces, viewer::MeshCache& mesh_cache);

  /// Returns the place of a dab that changed.
  std::optional<Vec3> sync_dabs(const std::vector<LevelDab>& dabs);
  void add_surface(std::uint64_t uid, const LevelObject& object);
  void remove_surface(std::uint64_t uid);
  /// For a terrain that is not flat, and was not before.
  void sculpt(std::uint64_t uid, const std::vector<CellRange>& changed);
  /// Has what is in these places strewn anew.
  void invalidate(std::vector<Bounds> places);

  /// Returns whether all is up to date. The patch is thinned to about `most` copies.
  bool rebuild(FrameBudget& budget, const ScatterSurfaces& surfaces, std::size_t most);
  void show(viewer::RenderScene& render_scene) const;

  [[nodiscard]] const LevelScatter& scatter() const { return scatter_; }
  [[nodiscard]] std::size_t count() const { return count_; }
  [[nodiscard]] std::vector<std::string> warnings() const;
  [[nodiscard]] bool is_thinned() const { return density_ && *density_ < scatter_.density; }

 private:
  struct CachedTile {
    bool is_stale = true;
    /// As it was when it was last strewn.
    Bounds bounds;
    double area = 0;
    double density = 0;
    std::size_t count = 0;
    viewer::BatchList batches;
    viewer::ScatterTile plot;
  };

  bool split_into_tiles(FrameBudget& budget, const viewer::ScatterPlacer& placer, const ScatterSurfaces& surfaces);
  /// Strews the lots that are stale, or else those that have another density than the patch.
  bool scatter_tiles(bool stale, FrameBudget& budget, const viewer::ScatterPlacer& placer, double body_height);

  LevelScatter scatter_;
  viewer::MeshSet drawing_;
  /// Both by the identity of a solid.
  std::map<std::uint64_t, std::vector<CachedTile>> tiles_;
  std::set<std::uint64_t> unsplit_;
  /// Known once every lot has been measured.
  std::optional<double> density_;
  std::size_t count_ = 0;
  std::size_t most_ = 0;
  bool is_up_to_date_ = false;
};

}  // namespace surefoot::editor
