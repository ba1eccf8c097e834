#pragma once

#include <cstdint>

#include "base/rng.hpp"
#include "surefoot/math.hpp"

namespace surefoot::scenes {

/// Random numbers for scenes and tests. A seed means the same on every platform.
/// Draw once in each function call, or inside braces: compilers evaluate arguments in different orders.
class Random {
 public:
  explicit Random(std::uint64_t seed) : rng_(seed) {}

  std::uint64_t bits() { return rng_.word(); }
  /// From 0 to `count` - 1.
  int below(int count);
  bool chance(double probability);
  double between(double low, double high);
  /// Spends about as many draws on each doubling from `low`, which is above 0, to `high`.
  double magnitude(double low, double high);
  /// In the cube that reaches `half` each way from the origin.
  Vec3 point(double half);
  /// Of length 1.
  Vec3 direction();
  Rotation rotation();

 private:
  Rng rng_;
};

}  // namespace surefoot::scenes
