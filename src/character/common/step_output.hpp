#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

#include "base/linear.hpp"
#include "base/tolerances.hpp"
#include "collision/world_data.hpp"
#include "surefoot/character.hpp"

namespace surefoot {

struct StepLists {
  std::vector<Leg> legs;
  std::vector<Contact> contacts;
  std::vector<Event> events;

  void reserve(std::size_t count) {
    legs.reserve(count);
    contacts.reserve(count);
    events.reserve(count);
  }

  void clear() {
    legs.clear();
    contacts.clear();
    events.clear();
  }
};

/// What a step reports. The lists are reserved once and never grow: the step ends early when one is nearly full.
struct StepOutput : StepLists {
  static constexpr std::size_t capacity = 16384;
  /// More entries than a step writes between two checks of `has_room`.
  static constexpr std::size_t headroom = 1024;

  struct Sizes {
    std::size_t legs = 0;
    std::size_t contacts = 0;
    std::size_t events = 0;
  };

  StepOutput() { reserve(capacity); }

  [[nodiscard]] bool has_room() const {
    return std::max({legs.size(), contacts.size(), events.size()}) + headroom < capacity;
  }
  [[nodiscard]] bool has_static_contact(const WorldData& world) const;
  void join_last_legs();
  /// A surface that is hit again, as when sliding along a wall, is still one contact.
  void add(const Contact& contact) {
    constexpr std::size_t recent = 8;
    for (const Contact& earlier : std::span(contacts).last(std::min(recent, contacts.size()))) {
      const bool same_plane = length_squared(earlier.normal - contact.normal) < tolerance::same_plane;
      if (earlier.object == contact.object && same_plane) return;
    }
    contacts.push_back(contact);
  }

  /// Sorts the contacts and events by time. The `first` are the platform pass's, and the rest are the own move's.
  void merge_reports(const Sizes& first);
};

}  // namespace surefoot
