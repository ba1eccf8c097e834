#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>

#include "surefoot/platform.hpp"

// Four floats in one register, for the three axes of one point. Highway cannot serve here, since its scalar target has
// a single lane. `SimdFloat4` uses the compiler's vector extensions, or else is `PlainFloat4`, which is standard C++
// and gives the same bits. Use only the operations that both have.

namespace surefoot {

/// A comparison gives -1 in the lanes where it holds, and 0 in the others.
using PlainInt4 = std::array<std::int32_t, 4>;

struct PlainFloat4 {
  using V = PlainFloat4;
  std::array<float, 4> lanes;

  PlainFloat4() = default;
  PlainFloat4(float x, float y, float z, float w) : lanes{x, y, z, w} {}
  PlainFloat4(float all) : lanes{all, all, all, all} {}  // NOLINT(google-explicit-constructor): as in `vector * 2`.

  float& operator[](std::size_t lane) { return lanes[lane]; }
  float operator[](std::size_t lane) const { return lanes[lane]; }

  friend V operator-(V a) { return {-a[0], -a[1], -a[2], -a[3]}; }
  friend V operator+(V a, V b) { return {a[0] + b[0], a[1] + b[1], a[2] + b[2], a[3] + b[3]}; }
  friend V operator-(V a, V b) { return {a[0] - b[0], a[1] - b[1], a[2] - b[2], a[3] - b[3]}; }
  friend V operator*(V a, V b) { return {a[0] * b[0], a[1] * b[1], a[2] * b[2], a[3] * b[3]}; }
  friend V operator/(V a, V b) { return {a[0] / b[0], a[1] / b[1], a[2] / b[2], a[3] / b[3]}; }
  friend PlainInt4 operator<(V a, V b) { return {on(a[0] < b[0]), on(a[1] < b[1]), on(a[2] < b[2]), on(a[3] < b[3])}; }

  friend V blend(PlainInt4 mask, V yes, V no) {
    for (std::size_t lane = 0; lane < 4; ++lane) no[lane] = mask[lane] != 0 ? yes[lane] : no[lane];
    return no;
  }
  friend V at_least(V a, V b) { return blend(b < a, a, b); }
  friend V at_most(V a, V b) { return blend(a < b, a, b); }
  friend V magnitude(V a) { return {std::abs(a[0]), std::abs(a[1]), std::abs(a[2]), std::abs(a[3])}; }
  friend PlainInt4 truncated(V a) { return {whole(a[0]), whole(a[1]), whole(a[2]), whole(a[3])}; }

 private:
  static std::int32_t on(bool holds) { return holds ? -1 : 0; }
  static std::int32_t whole(float x) { return static_cast<std::int32_t>(x); }
};

/// Picks four lanes by number. Those of `b` are numbered from 4.
template <int... lane>
PlainFloat4 shuffle(PlainFloat4 a, PlainFloat4 b) {
  return {(lane < 4 ? a : b)[lane % 4]...};
}

#ifdef SUREFOOT_VECTOR
using SimdFloat4 SUREFOOT_VECTOR(16) = float;
using SimdInt4 SUREFOOT_VECTOR(16) = std::int32_t;

SUREFOOT_INLINE SimdFloat4 blend(SimdInt4 mask, SimdFloat4 yes, SimdFloat4 no) { return mask ? yes : no; }
SUREFOOT_INLINE SimdFloat4 at_least(SimdFloat4 a, SimdFloat4 b) { return a > b ? a : b; }
SUREFOOT_INLINE SimdFloat4 at_most(SimdFloat4 a, SimdFloat4 b) { return a < b ? a : b; }
SUREFOOT_INLINE SimdFloat4 magnitude(SimdFloat4 a) { return SimdFloat4(SimdInt4(a) & 0x7fffffff); }
SUREFOOT_INLINE SimdInt4 truncated(SimdFloat4 a) { return SUREFOOT_CONVERT_VECTOR(a, SimdInt4); }

template <int... lane>
SUREFOOT_INLINE SimdFloat4 shuffle(SimdFloat4 a, SimdFloat4 b) {
  return SUREFOOT_SHUFFLE_VECTOR(a, b, lane...);
}
#else
using SimdFloat4 = PlainFloat4;
using SimdInt4 = PlainInt4;
#endif

}  // namespace surefoot
