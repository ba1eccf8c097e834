#pragma once

#include <bit>
#include <cstdint>
#include <string_view>

#include "surefoot/math.hpp"

namespace surefoot {

/// SplitMix64's increment: 2^64 divided by the golden ratio.
inline constexpr std::uint64_t golden_gamma = 0x9e3779b97f4a7c15;

/// SplitMix64's finaliser. It is one to one, and each bit of the input changes about half of those of the result.
constexpr std::uint64_t mix_bits(std::uint64_t bits) {
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
  return bits ^ bits >> 31;
}

/// Adds a word to a hash. Unlike `std::hash`, it is the same on every platform.
constexpr std::uint64_t hash_combine(std::uint64_t hash, std::uint64_t word) {
  return mix_bits((hash ^ word) + golden_gamma);
}

/// A running hash of 64-bit words. It takes values and never memory, so it does not depend on byte order or padding.
/// Saved recordings depend on every detail of it. It is not cryptographic.
class Digest {
 public:
  Digest& word(std::uint64_t word) {
    state_ = hash_combine(state_, word);
    return *this;
  }

  Digest& flag(bool flag) { return word(flag ? 1 : 0); }

  /// -0 is taken as 0. That is done on the bits, since arithmetic would depend on the host's flush-to-zero.
  Digest& number(double number) {
    const auto bits = std::bit_cast<std::uint64_t>(number);
    return word(bits << 1 == 0 ? 0 : bits);
  }

  Digest& vector(const Vec3& vector) { return number(vector.x).number(vector.y).number(vector.z); }

  Digest& text(std::string_view text) {
    word(text.size());
    for (const char c : text) word(static_cast<unsigned char>(c));
    return *this;
  }

  [[nodiscard]] std::uint64_t value() const { return state_; }
  [[nodiscard]] std::uint32_t short_value() const { return static_cast<std::uint32_t>(state_ >> 32); }

 private:
  std::uint64_t state_ = 0;
};

}  // namespace surefoot
