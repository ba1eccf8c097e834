#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "surefoot/platform.hpp"

namespace surefoot {

/// Where in memory a body's last step found the world. Its next step will look in much the same places, by when other
/// bodies have pushed them out of the cache. Asked for all at once, they arrive in the time that one would take.
///
/// The addresses are never read through, so no harm is done if what was there has gone.
class alignas(64) PrefetchList {
 public:
  /// The first few are kept.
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
