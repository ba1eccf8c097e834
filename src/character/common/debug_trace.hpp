#pragma once

#include <cstddef>
#include <span>

#include "surefoot/allocator.hpp"
#include "surefoot/notes.hpp"

namespace surefoot {

/// The sweeps and decisions of a step, for `Scratch::notes`. Nothing reads them back, so they cannot change a result.
struct DebugTrace {
  bool enabled = false;
  HookedVector<Note> notes;
  /// The number of the last note, counted from 1. With it, a later decision can be added to the note that caused it.
  [[nodiscard]] std::size_t count() const { return enabled ? notes.size() : 0; }

  /// Sets the decision of the note with this number. 0 stands for no note.
  void decide(std::size_t number, Decision decision) {
    if (number > 0) notes[number - 1].decision = decision;
  }

  void undo_since(std::size_t number) {
    if (!enabled) return;
    for (Note& note : std::span(notes).subspan(number)) note.undone = true;
  }
};

}  // namespace surefoot
