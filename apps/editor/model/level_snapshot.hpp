#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "editor/model/document.hpp"

namespace surefoot::editor {

/// A copy of a document's level for another thread. Copying a large level whole would take most of a frame, so the
/// document's thread copies only what has changed, and the other fits it in. The two must take turns.
class LevelSnapshot {
 public:
  explicit LevelSnapshot(const EditorDocument& document);

  /// The quick half. `apply_changes` must follow before it is called again.
  void capture_changes(const EditorDocument& document);
  /// The slow half, which does not touch the document.
  const Level& apply_changes();

 private:
  Level level_;
  std::vector<std::uint64_t> uids_;
  /// Stamps only grow, so what has a greater one has changed.
  std::uint64_t newest_revision_ = 0;

  struct Changes {
    /// All but the objects.
    Level rest;
    std::vector<std::uint64_t> uids;
    std::vector<std::pair<std::size_t, LevelObject>> objects;
    std::vector<SetPose> poses;
    std::vector<std::pair<std::size_t, std::vector<LevelStroke>>> strokes;
  };
  Changes changes_;
};

}  // namespace surefoot::editor
