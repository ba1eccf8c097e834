#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "editor/model/document.hpp"

namespace surefoot::editor {

/// A copy of a document's level for another thread. Copying a large level whole would take most of a frame, so the
/// document's thread copies only what has changed, and the other fits it in. The two must take turns.
class Mirror {
 public:
  explicit Mirror(const Document& document);

  /// The quick half. `catch_up` must follow before it is called again.
  void note_changes(const Document& document);
  /// The slow half, which does not touch the document.
  const Level& catch_up();

 private:
  Level level_;
  std::vector<std::uint64_t> identities_;
  /// Stamps only grow, so what has a greater one has changed.
  std::uint64_t newest_stamp_ = 0;

  struct Changes {
    /// All but the objects.
    Level rest;
    std::vector<std::uint64_t> identities;
    std::vector<std::pair<std::size_t, LevelObject>> objects;
    std::vector<SetPose> poses;
    std::vector<std::pair<std::size_t, std::vector<LevelStroke>>> strokes;
  };
  Changes changes_;
};

}  // namespace surefoot::editor
