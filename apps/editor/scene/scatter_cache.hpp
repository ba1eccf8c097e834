#pragma once

#include <functional>
#include <vector>

#include "editor/model/document.hpp"
#include "editor/scene/scatter_patch.hpp"

namespace surefoot::editor {

/// All of a level's scatter.
class ScatterCache {
 public:
  /// Drops the patches, for the next `sync` to make anew.
  void set_scale(const LevelUp& up, double body_height);
  /// The same for some of them.
  void drop_if(const std::function<bool(const LevelScatter&)>& is_out_of_date);
  /// Returns the place of a dab that changed.
  std::optional<Vec3> sync(const EditorDocument& document, viewer::MeshCache& mesh_cache);

  /// `object` must stay as it is until the solid is removed. `parts` are in `world`.
  void add_solid(std::uint64_t uid, const LevelObject& object, const World& world, const std::vector<ObjectId>& parts);
  /// These two do nothing for a solid that is not there.
  void remove_solid(std::uint64_t uid);
  void sculpt(std::uint64_t uid, const Terrain& terrain, const std::vector<CellRange>& changed);

  /// Returns whether all is up to date.
  bool rebuild(FrameBudget& budget);
  void show(viewer::RenderScene& render_scene) const;

  /// In the level's order.
  [[nodiscard]] std::size_t size() const { return patches_.size(); }
  [[nodiscard]] const ScatterPatch& patch(std::size_t index) const { return patches_[index].patch; }

 private:
  struct Entry {
    Revisions revisions;
    ScatterPatch patch;
    bool is_up_to_date = false;
  };

  ScatterSurfaces surfaces_;
  std::vector<Entry> patches_;
  /// Where solids have come or gone since the patches were last told.
  std::vector<Bounds> dirty_bounds_;
};

}  // namespace surefoot::editor
