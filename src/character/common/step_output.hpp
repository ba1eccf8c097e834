#pragma once

#include <algorithm>
#include <cstddef>
#include <span>

#include "base/linear.hpp"
#include "base/tolerances.hpp"
#include "collision/world_data.hpp"
#include "surefoot/allocator.hpp"
#include "surefoot/character.hpp"

namespace surefoot {

struct StepLists {
  HookedVector<Leg> legs;
  HookedVector<Contact> contacts;
  HookedVector<Event> events;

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
  struct Sizes {
    std::size_t legs;
    std::size_t contacts;
    std::size_t events;
  };

  static constexpr Sizes capacity{11264, 3072, 1024};
  /// More entries than a step writes between two checks of `has_room`.
  static constexpr Sizes headroom{1024, 512, 256};

  void reserve_for_steps() {
    legs.reserve(capacity.legs);
    contacts.reserve(capacity.contacts);
    events.reserve(capacity.events);
  }

  [[nodiscard]] bool has_room() const {
    return legs.size() + headroom.legs < capacity.legs && contacts.size() + headroom.contacts < capacity.contacts &&
           events.size() + headroom.events < capacity.events;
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
