#pragma once

#include <cstdint>
#include <list>
#include <map>
#include <unordered_map>

#include "editor/scene/frame_budget.hpp"
#include "viewer/scene/batches.hpp"

namespace surefoot::editor {

/// What stands still, in groups of neighbours that are joined to be drawn in few calls. A group that has changed is
/// drawn piece by piece until it is joined again.
class StaticBatches {
 public:
  void add(std::uint64_t uid, viewer::BatchList batches, const viewer::BatchCell& block);
  /// It need not be there.
  void remove(std::uint64_t uid);

  /// Returns whether all are joined.
  bool rebuild(FrameBudget& budget, double body_height);
  void show(viewer::RenderScene& render_scene) const;

 private:
  struct Group {
    std::map<std::uint64_t, viewer::BatchList> members;
    /// Empty while it is out of date.
    viewer::BatchList combined;
  };

  std::map<viewer::BatchCell, std::list<Group>> batches_;
  std::unordered_map<std::uint64_t, Group*> group_of_;
};

}  // namespace surefoot::editor
