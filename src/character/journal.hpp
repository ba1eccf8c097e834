#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <vector>

#include "geometry/facets.hpp"
#include "surefoot/character.hpp"

namespace surefoot {

/// What a step reports. The lists are reserved once and never grow: the step ends early when one is nearly full.
struct Journal {
  static constexpr std::size_t capacity = 16384;
  /// More than the mover writes between two checks of `has_room`.
  static constexpr std::size_t headroom = 1024;

  std::vector<Leg> legs;
  std::vector<Contact> contacts;
  std::vector<Event> events;

  Journal() {
    legs.reserve(capacity);
    contacts.reserve(capacity);
    events.reserve(capacity);
  }

  [[nodiscard]] bool has_room() const {
    return std::max({legs.size(), contacts.size(), events.size()}) + headroom < capacity;
  }

  void clear() {
    legs.clear();
    contacts.clear();
    events.clear();
  }

  [[nodiscard]] StepResult result(StepStatus status) const { return {status, events, contacts, legs}; }
};

struct ScratchData {
  std::array<FacetBlock, FacetBatch::most_blocks> blocks;
  Journal journal;
};

}  // namespace surefoot
