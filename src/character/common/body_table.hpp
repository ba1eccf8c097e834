#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "surefoot/allocator.hpp"
#include "surefoot/character.hpp"

namespace surefoot {

/// A cache with an entry for each character, keyed by the address of its state. Several characters may share an entry,
/// so the caller must validate what it finds. Memory is touched only as entries are made.
template <class Entry>
class BodyTable {
 public:
  explicit BodyTable(std::size_t bodies)
      : numbers_(bodies > 1 ? slots : 1), capacity_(std::clamp<std::size_t>(bodies, 1, slots)) {
    entries_.reserve(capacity_);
  }

  [[nodiscard]] Entry* find(const CharacterState& state) {
    const std::uint16_t number = number_for(state);
    return number == 0 ? nullptr : &entries_[number - 1];
  }

  /// Makes the entry if there is none. When the table is full, the oldest entry is reused.
  [[nodiscard]] Entry& at(const CharacterState& state) {
    std::uint16_t& number = number_for(state);
    if (number == 0) {
      if (entries_.size() < capacity_) entries_.emplace_back();
      number = static_cast<std::uint16_t>(numbered_++ % capacity_ + 1);
    }
    return entries_[number - 1];
  }

 private:
  /// A prime, so that the states in an array each get an entry of their own, however far apart they are.
  static constexpr std::size_t slots = 16381;

  [[nodiscard]] std::uint16_t& number_for(const CharacterState& state) {
    return numbers_[capacity_ > 1 ? std::bit_cast<std::uintptr_t>(&state) / alignof(CharacterState) % slots : 0];
  }

  /// Counted from 1, with 0 for none.
  HookedVector<std::uint16_t> numbers_;
  std::size_t numbered_ = 0;
  std::size_t capacity_;
  HookedVector<Entry> entries_;
};

}  // namespace surefoot
