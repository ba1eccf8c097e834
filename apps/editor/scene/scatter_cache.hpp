#pragma once

#include <functional>
#include <vector>

#include "editor/model/document.hpp"
#include "editor/scene/scatter_patch.hpp"

namespace surefoot::editor {

/// The scatter (grass and props) of a whole level, rebuilt only where the level changes.
class ScatterCache {
 public:
  /// Drops every patch. The next `sync` recreates them.
  void set_scale(const LevelUp& up, double body_height);
  /// Drops only the patches that match.
  void drop_if(const std::function<bool(const LevelScatter&)>& is_out_of_date);
  /// Returns the position of a dab that changed, if any did.
  std::optional<Vec3> sync(const EditorDocument& document, viewer::MeshCache& mesh_cache);

  void set_lanes(std::vector<level::LaneCurve> lanes);

  /// `object` must not change or move until the solid is removed. `parts` are ids in `world`.
  void add_solid(std::uint64_t uid, const LevelObject& object, const World& world, const std::vector<ObjectId>& parts);
  /// These two do nothing for an unknown uid.
  void remove_solid(std::uint64_t uid);
  void sculpt(std::uint64_t uid, const Terrain& terrain, const std::vector<CellRange>& changed);

  /// Returns whether everything is up to date.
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
  /// The bounds of the solids and the pieces of lanes that were added or removed since the last `rebuild`.
  std::vector<Bounds> dirty_bounds_;
};

}  // namespace surefoot::editor
