#pragma once

#include <cstdint>

#include "navigation/nav_math.hpp"

namespace surefoot::planner {

/// A deterministic random sequence. The routes that are found depend on its exact numbers.
class MoveRandom {
 public:
  explicit MoveRandom(std::uint32_t seed) : state_(seed) {}

  double between(double low, double high) {
    state_ = navigation::hash_key({1}, state_);
    return low + (high - low) * (static_cast<double>(state_ >> 11) * 0x1p-53);
  }
  bool chance(double probability) { return between(0, 1) < probability; }
  int up_to(double most) { return static_cast<int>(between(0, most + 1)); }

 private:
  std::uint64_t state_;
};

}  // namespace surefoot::planner
