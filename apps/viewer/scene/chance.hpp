#pragma once

#include <cstdint>

namespace surefoot::viewer {

/// Random numbers that follow from a key, and are the same on every machine.
class Chance {
 public:
  explicit constexpr Chance(std::uint64_t key) : state_(key) {}

  /// An unrelated run of numbers for each `key`.
  [[nodiscard]] constexpr Chance with(std::uint64_t key) const {
    return Chance(Chance(Chance(state_).word() ^ key).word());
  }

  /// SplitMix64.
  constexpr std::uint64_t word() {
    std::uint64_t bits = state_ += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
  }

  /// From 0 to just under 1.
  constexpr double share() { return static_cast<double>(word() >> 11) * 0x1p-53; }

 private:
  std::uint64_t state_;
};

}  // namespace surefoot::viewer
