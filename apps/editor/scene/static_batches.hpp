#pragma once

#include <cstdint>
#include <list>
#include <map>
#include <unordered_map>

#include "editor/scene/frame_budget.hpp"
#include "editor/scene/visibility.hpp"
#include "viewer/scene/batches.hpp"

namespace surefoot::editor {

/// Static batching: the meshes of nearby objects are combined to save draw calls. A group that has changed is drawn
/// mesh by mesh until it is combined again.
class StaticBatches {
 public:
  void add(std::uint64_t uid, viewer::BatchList batches, const viewer::BatchCell& cell);
  /// Does nothing for an unknown uid.
  void remove(std::uint64_t uid);

  /// Returns whether every group is combined.
  bool rebuild(FrameBudget& budget, double body_height);
  /// A group with a hidden member is drawn mesh by mesh.
  void show(viewer::RenderScene& render_scene, const Visibility::UidSet& hidden = {}) const;

 private:
  struct Group {
    std::map<std::uint64_t, viewer::BatchList> members;
    /// Empty while it is out of date.
    viewer::BatchList combined;
  };

  std::map<viewer::BatchCell, std::list<Group>> cells_;
  std::unordered_map<std::uint64_t, Group*> group_of_;
};

}  // namespace surefoot::editor
