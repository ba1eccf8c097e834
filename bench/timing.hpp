#pragma once

#include <chrono>
#include <cstddef>
#include <vector>

namespace surefoot::bench {

/// The thread's own clock stops while other programs have the processor, but it is too slow to read at every call.
enum class Clock : bool { wall, thread };

/// From an arbitrary start.
[[nodiscard]] double microseconds_now(Clock clock);

template <class Call>
[[nodiscard]] double microseconds_for(Clock clock, const Call& call) {
  const double start = microseconds_now(clock);
  call();
  return microseconds_now(clock) - start;
}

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
  /// `clock` times each batch as a whole, for the mean. Percentiles of single calls are always by the wall clock.
  explicit Stopwatch(Clock clock = Clock::wall) : clock_(clock) {}

  /// Times `call(0)` to `call(count - 1)`. Each is charged an equal share of `overhead`, in microseconds.
  template <class Call>
  void time_each(std::size_t count, const Call& call, double overhead = 0) {
    readings_.resize(count + 1);
    const double start = microseconds_now(clock_);
    readings_[0] = WallClock::now();
    for (std::size_t index = 0; index < count; ++index) {
      call(index);
      readings_[index + 1] = WallClock::now();
    }
    keep_intervals(microseconds_now(clock_) - start, overhead);
  }

  /// Of all the calls so far, less what reading the clock adds to each.
  [[nodiscard]] Timing timing() const;

  /// What one reading takes, in microseconds.
  [[nodiscard]] static double clock_cost();

 private:
  using WallClock = std::chrono::steady_clock;

  void keep_intervals(double whole, double overhead);

  Clock clock_;
  double total_ = 0;
  std::vector<WallClock::time_point> readings_;
  std::vector<double> microseconds_;
};

}  // namespace surefoot::bench
