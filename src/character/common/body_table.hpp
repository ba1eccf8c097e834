#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "surefoot/character.hpp"

namespace surefoot {

/// What a scratch remembers of each body, to save time. A body is known only by the address of its state, and several
/// may share an entry, so what is found here is never more than a guess. Memory is touched only as entries are made.
template <class Entry>
class BodyTable {
 public:
  explicit BodyTable(std::size_t bodies) : capacity_(std::clamp<std::size_t>(bodies, 1, slots)) {
    entries_.reserve(capacity_);
  }

  [[nodiscard]] Entry* find(const CharacterState& state) {
    const std::uint16_t number = number_for(state);
    return number == 0 ? nullptr : &entries_[number - 1];
  }

  /// Makes the entry if there is none. When there is no more room, the oldest is shared.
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
    return numbers_[std::bit_cast<std::uintptr_t>(&state) / alignof(CharacterState) % slots];
  }

  /// Counted from 1, with 0 for none.
  std::array<std::uint16_t, slots> numbers_{};
  std::size_t numbered_ = 0;
  std::size_t capacity_;
  std::vector<Entry> entries_;
};

}  // namespace surefoot
