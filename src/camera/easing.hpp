#pragma once

#include <array>

// Exponential easing. It is exact, so two short frames do what one long one does.

namespace surefoot {

/// The easing of one frame.
struct Decay {
  /// The share that is left of a gap that was there when the frame began.
  double of_old = 0;
  /// The share that is left of a gap that opened steadily during the frame.
  double of_new = 0;
};

[[nodiscard]] Decay decay_over(double seconds, double time_constant);

/// The next value of a smoothed velocity, after a frame with some displacement. The frame may take no time.
template <class Value>
[[nodiscard]] Value smoothed_velocity(const Value& velocity, const Value& displacement, double seconds,
                                      double time_constant) {
  const Decay decay = decay_over(seconds, time_constant);
  return velocity * decay.of_old + displacement * (decay.of_new / time_constant);
}

/// A third-order low-pass filter: three stages in a row, each easing towards the one before. These are how far each is
/// behind the one before. The last never overshoots, and its acceleration has no jumps even if the input has.
using StageLags = std::array<double, 3>;

/// After this many of one stage's time constants, the filter has made up 63% of a jump in its input.
inline constexpr double filter_response_time = 3.2583;

/// The lags after a frame in which the input changed steadily by `change`.
[[nodiscard]] StageLags next_lags(const StageLags& lags, double change, double seconds, double time_constant);

/// The lags for a time constant `ratio` times as long, with which the output keeps its place, speed and acceleration.
[[nodiscard]] StageLags retimed(const StageLags& lags, double ratio);

/// How far the output is behind the input.
[[nodiscard]] inline double total_of(const StageLags& lags) { return lags[0] + lags[1] + lags[2]; }

}  // namespace surefoot
