#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "editor/model/document.hpp"

namespace surefoot::editor {

/// A copy of a document's level for a background thread. A full copy of a large level would take most of a frame, so
/// the main thread captures only what changed and the background thread applies it. The two must not run at once.
class LevelSnapshot {
 public:
  explicit LevelSnapshot(const EditorDocument& document);

  /// Quick, for the main thread. `apply_changes` must be called before the next capture.
  void capture_changes(const EditorDocument& document);
  /// Slow, for the background thread. It does not touch the document.
  const Level& apply_changes();

 private:
  Level level_;
  std::vector<std::uint64_t> uids_;
  /// Anything with a greater revision has changed since the last capture.
  std::uint64_t newest_revision_ = 0;

  struct Changes {
    /// Everything but the objects.
    Level rest;
    std::vector<std::uint64_t> uids;
    std::vector<std::pair<std::size_t, LevelObject>> objects;
    std::vector<SetPose> poses;
    std::vector<std::pair<std::size_t, std::vector<LevelStroke>>> strokes;
  };
  Changes changes_;
};

}  // namespace surefoot::editor
