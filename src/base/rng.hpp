#pragma once

#include <cstdint>

#include "base/hash.hpp"

namespace surefoot {

/// SplitMix64. Unlike the standard distributions, it gives the same numbers for a seed on every platform.
class Rng {
 public:
  explicit constexpr Rng(std::uint64_t seed) : state_(seed) {}

  /// A generator whose numbers are unrelated to this one's, and different for each `key`.
  [[nodiscard]] constexpr Rng with(std::uint64_t key) const { return Rng(hash_combine(Rng(state_).word(), key)); }

  constexpr std::uint64_t word() { return mix_bits(state_ += golden_gamma); }

  /// From 0 to just under 1.
  constexpr double share() { return static_cast<double>(word() >> 11) * 0x1p-53; }

 private:
  std::uint64_t state_;
};

}  // namespace surefoot
