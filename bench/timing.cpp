#include "bench/timing.hpp"

#include <algorithm>
#include <numeric>

namespace surefoot::bench {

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
  return summarise(std::move(net));
}

double Stopwatch::clock_cost() {
  static const double cost = [] {
    Stopwatch idle;
    idle.time_each(100'000, [](std::size_t) {});
    return summarise(idle.microseconds_).median;
  }();
  return cost;
}

void Stopwatch::keep_intervals() {
  for (std::size_t end = 1; end < readings_.size(); ++end) {
    microseconds_.push_back(std::chrono::duration<double, std::micro>(readings_[end] - readings_[end - 1]).count());
  }
}

}  // namespace surefoot::bench
