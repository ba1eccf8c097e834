#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "surefoot/platform.hpp"

namespace surefoot {

/// The addresses of the world data that a body's last step read. Its next step will read much the same, by when other
/// bodies have pushed them out of the cache. Prefetched together, they arrive in the time of one cache miss.
///
/// The addresses are never dereferenced, so they may dangle.
class alignas(64) PrefetchList {
 public:
  /// Does nothing once the list is full.
  void add(const void* start, std::size_t bytes) {
    if (count_ == runs_.size()) return;
    const auto address = std::bit_cast<std::uintptr_t>(start);
    runs_[count_++] = address / line * line + (address % line + bytes - 1) / line % line;
  }

  /// Starts to fetch them all, and forgets them.
  void prefetch() {
    for (std::size_t run = 0; run < count_; ++run) {
      for (std::size_t more = 0; more <= runs_[run] % line; ++more) {
        SUREFOOT_PREFETCH(std::bit_cast<const void*>(runs_[run] + more * line));
      }
    }
    count_ = 0;
  }

 private:
  static constexpr std::size_t line = 64;

  std::size_t count_ = 0;
  /// The address of a cache line, plus the number of lines that follow it.
  std::array<std::uintptr_t, 15> runs_{};
};

}  // namespace surefoot
