#pragma once

#include <bit>
#include <cstdint>
#include <string_view>

#include "surefoot/math.hpp"

namespace surefoot {

/// A running hash of 64-bit words. It takes values and never memory, so byte order and padding have no say. Saved
/// recordings depend on every detail of it. It tells accidents apart, and is no defence against forgery.
class Digest {
 public:
  Digest& word(std::uint64_t word) {
    // SplitMix64's finaliser. It is one to one, so a change to a single word always changes the result.
    state_ = (state_ ^ word) + 0x9e3779b97f4a7c15;
    state_ = (state_ ^ state_ >> 30) * 0xbf58476d1ce4e5b9;
    state_ = (state_ ^ state_ >> 27) * 0x94d049bb133111eb;
    state_ ^= state_ >> 31;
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
