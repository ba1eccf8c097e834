// The C library's sine and arc tangent differ between platforms in the last bit. These use only + - * / and sqrt.

#include <cmath>
#include <numbers>

#include "surefoot/math.hpp"

namespace surefoot {
namespace {

constexpr double radians_per_degree = std::numbers::pi / 180;

/// 1 - x²/(n(n+1)) (1 - x²/((n+2)(n+3)) (...)): the cosine for n = 1, and sin(x) / x for n = 2. Nine terms are exact
/// to the last place up to 45 degrees.
template <int first>
double alternating_series(double x) {
  double sum = 1;
  SUREFOOT_UNROLL(9)
  for (int n = first + 16; n >= first; n -= 2) sum = 1 - sum * (x * x * (1.0 / (n * (n + 1))));
  return sum;
}

double sine(double degrees, int extra_quarters) {
  if (!std::isfinite(degrees)) return degrees - degrees;  // NOLINT(misc-redundant-expression): it gives NaN.
  const double turn = std::abs(degrees) < 360 ? degrees : std::fmod(degrees, 360);  // fmod is exact
  const int quarters = static_cast<int>(turn / 90 + 4.5) - 4;
  const double x = (turn - 90 * quarters) * radians_per_degree;
  const int quadrant = (quarters + extra_quarters) & 3;
  const double size = quadrant % 2 == 0 ? x * alternating_series<2>(x) : alternating_series<1>(x);
  return quadrant < 2 ? size : 0 - size;
}

/// For a ratio from 0 to 1.
double arc_tangent_degrees(double ratio) {
  if (ratio == 1) return 45;
  // Two halvings of the angle bring the ratio under 0.2, where twelve terms are enough.
  for (int halving = 0; halving < 2; ++halving) ratio /= 1 + std::sqrt(1 + ratio * ratio);
  double sum = 0;
  for (int n = 23; n >= 1; n -= 2) sum = 1.0 / n - ratio * ratio * sum;
  return 4 * ratio * sum / radians_per_degree;
}

}  // namespace

double sin_degrees(double degrees) { return sine(degrees, 0); }
double cos_degrees(double degrees) { return sine(degrees, 1); }

double atan2_degrees(double y, double x) {
  const double across = std::abs(y);
  const double along = std::abs(x);
  if (across == 0 && along == 0) return 0;
  const double acute = across <= along ? arc_tangent_degrees(across / along) : 90 - arc_tangent_degrees(along / across);
  const double angle = x < 0 ? 180 - acute : acute;
  return y < 0 ? -angle : angle;
}

}  // namespace surefoot
