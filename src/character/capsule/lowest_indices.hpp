#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace surefoot {

/// A sorted list of fixed size that keeps the lowest of the indices added to it.
class LowestIndices {
 public:
  static constexpr std::size_t capacity = 32;

  void add(std::uint32_t index) {
    std::size_t at = std::min(given_++, capacity);
    for (; at > 0 && indices_[at - 1] > index; --at) indices_[at] = indices_[at - 1];
    indices_[at] = index;
  }

  void clear() { given_ = 0; }
  [[nodiscard]] bool empty() const { return given_ == 0; }
  /// Whether none had to be left out.
  [[nodiscard]] bool is_complete() const { return given_ <= capacity; }
  [[nodiscard]] std::span<const std::uint32_t> indices() const { return {indices_.data(), std::min(given_, capacity)}; }

 private:
  std::size_t given_ = 0;
  /// The extra slot receives the index that is dropped.
  std::array<std::uint32_t, capacity + 1> indices_;
};

}  // namespace surefoot
