#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "surefoot/notes.hpp"

namespace surefoot {

/// Notes are written only while it is open. Nothing reads them back, so they cannot change a result.
struct DebugTrace {
  bool enabled = false;
  std::vector<Note> notes;
  /// Counts the notes of the tick, so that a decision that takes further sweeps can be written beside its cause.
  [[nodiscard]] std::size_t count() const { return enabled ? notes.size() : 0; }

  /// For the note that brought the count to `number`.
  void decide(std::size_t number, Decision decision) {
    if (number > 0) notes[number - 1].decision = decision;
  }

  void undo_since(std::size_t number) {
    if (!enabled) return;
    for (Note& note : std::span(notes).subspan(number)) note.undone = true;
  }
};

}  // namespace surefoot
