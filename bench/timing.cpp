#include "bench/timing.hpp"

#include <algorithm>
#include <ctime>
#include <numeric>

namespace surefoot::bench {

double microseconds_now(Clock clock) {
  timespec now{};
  clock_gettime(clock == Clock::wall ? CLOCK_MONOTONIC : CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) * 1e6 + static_cast<double>(now.tv_nsec) / 1e3;
}

Timing summarise(std::vector<double> microseconds) {
  const std::size_t count = microseconds.size();
  if (count == 0) return {};
  std::ranges::sort(microseconds);
  const auto percentile = [&](std::size_t percent) { return microseconds[(count * percent + 99) / 100 - 1]; };
  const double total = std::accumulate(microseconds.begin(), microseconds.end(), 0.0);
  return {total / static_cast<double>(count), percentile(50), percentile(99)};
}

Timing Stopwatch::timing() const {
  std::vector<double> net = microseconds_;
  const double cost = clock_cost();
  for (double& time : net) time = std::max(time - cost, 0.0);
  Timing timing = summarise(std::move(net));
  if (!microseconds_.empty()) timing.mean = std::max(total_ / static_cast<double>(microseconds_.size()) - cost, 0.0);
  return timing;
}

double Stopwatch::clock_cost() {
  static const double cost = [] {
    Stopwatch idle;
    idle.time_each(100'000, [](std::size_t) {});
    return summarise(idle.microseconds_).median;
  }();
  return cost;
}

void Stopwatch::keep_intervals(double whole, double overhead) {
  total_ += whole + overhead;
  const double share = overhead / static_cast<double>(std::max<std::size_t>(readings_.size() - 1, 1));
  for (std::size_t end = 1; end < readings_.size(); ++end) {
    microseconds_.push_back(std::chrono::duration<double, std::micro>(readings_[end] - readings_[end - 1]).count() +
                            share);
  }
}

}  // namespace surefoot::bench
