#pragma once

#include <cstdint>
#include <list>
#include <map>
#include <unordered_map>

#include "editor/scene/effort.hpp"
#include "viewer/scene/batches.hpp"

namespace surefoot::editor {

/// What stands still, in groups of neighbours that are joined to be drawn in few calls. A group that has changed is
/// drawn piece by piece until it is joined again.
class Blocks {
 public:
  void add(std::uint64_t identity, viewer::Batches batches, const viewer::Block& block);
  /// It need not be there.
  void remove(std::uint64_t identity);

  /// Returns whether all are joined.
  bool catch_up(Effort& effort, double body_height);
  void show(viewer::RenderScene& picture) const;

 private:
  struct Group {
    std::map<std::uint64_t, viewer::Batches> members;
    /// Empty while it is out of date.
    viewer::Batches joined;
  };

  std::map<viewer::Block, std::list<Group>> blocks_;
  std::unordered_map<std::uint64_t, Group*> homes_;
};

}  // namespace surefoot::editor
