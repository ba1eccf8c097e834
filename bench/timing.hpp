#pragma once

#include <chrono>
#include <cstddef>
#include <vector>

namespace surefoot::bench {

/// The time of one call, in microseconds.
struct Timing {
  double mean = 0;
  double median = 0;
  double percentile_99 = 0;
};

/// Percentiles are by nearest rank. All is 0 for no samples.
[[nodiscard]] Timing summarise(std::vector<double> microseconds);

/// Times calls one by one, with a single reading of the clock between each and the next.
class Stopwatch {
 public:
  /// Times `call(0)` to `call(count - 1)`.
  template <class Call>
  void time_each(std::size_t count, const Call& call) {
    readings_.resize(count + 1);
    readings_[0] = Clock::now();
    for (std::size_t index = 0; index < count; ++index) {
      call(index);
      readings_[index + 1] = Clock::now();
    }
    keep_intervals();
  }

  /// Of all the calls so far, less what reading the clock adds to each.
  [[nodiscard]] Timing timing() const;

  /// What one reading takes, in microseconds.
  [[nodiscard]] static double clock_cost();

 private:
  using Clock = std::chrono::steady_clock;

  void keep_intervals();

  std::vector<Clock::time_point> readings_;
  std::vector<double> microseconds_;
};

}  // namespace surefoot::bench
