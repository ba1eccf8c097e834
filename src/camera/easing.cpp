#include "camera/easing.hpp"

#include "base/linear.hpp"

namespace surefoot {

Decay decay_over(double seconds, double time_constant) {
  constexpr int doublings = 12;
  constexpr double longest = 40;  // After so many time constants, less is left than a double can show.
  if (time_constant == 0) return {};
  const double x = seconds / time_constant;
  if (x > longest) return {0, 1 / x};
  // These are exp(-x) and (1 - exp(-x)) / x, by a series for a sliver of the frame, which is then doubled.
  const double y = x / (1 << doublings);
  const double mean = 1 - y / 2 * (1 - y / 3 * (1 - y / 4 * (1 - y / 5)));
  Decay decay{1 - y * mean, mean};
  for (int i = 0; i < doublings; ++i) decay = {square(decay.of_old), decay.of_new * (1 + decay.of_old) / 2};
  return decay;
}

StageLags next_lags(const StageLags& lags, double change, double seconds, double time_constant) {
  if (time_constant == 0) return {};
  const auto [kept, fresh] = decay_over(seconds, time_constant);
  // The shares of a stage's lag that have been passed on by one stage, and by two.
  const double x = kept > 0 ? seconds / time_constant : 0;
  const double once = kept * x;
  const double twice = once * x / 2;
  return {lags[0] * kept + change * fresh, lags[1] * kept + lags[0] * once + change * (fresh - kept),
          lags[2] * kept + lags[1] * once + lags[0] * twice + change * (fresh - kept - once / 2)};
}

StageLags retimed(const StageLags& lags, double ratio) {
  if (ratio == 1) return lags;
  const double last = lags[2] * ratio;
  const double middle = last + (lags[1] - lags[2]) * square(ratio);
  return {total_of(lags) - middle - last, middle, last};
}

}  // namespace surefoot
