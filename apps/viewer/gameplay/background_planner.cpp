#include "viewer/gameplay/background_planner.hpp"

#include <algorithm>
#include <cstdint>
#include <functional>
#include <utility>

namespace surefoot::viewer {

BackgroundPlanner::BackgroundPlanner(Planner planner)
    : progress_{planner.progress()}, thread_(std::bind_front(&BackgroundPlanner::search, this), std::move(planner)) {}

void BackgroundPlanner::search(const std::stop_token& stop, Planner planner) {
  constexpr std::uint64_t slice = 4000;  // In ticks. A slice takes less than a frame, so cancelling is prompt.
  double farthest = 0;
  while (planner.advance(slice)) {
    if (stop.stop_requested()) return;
    const PlannerProgress work = planner.progress();
    // Most searches end with little of the budget spent, so the remaining distance is usually the better measure.
    if (work.distance < infinity) farthest = std::max(farthest, work.distance);
    const double covered = farthest > 0 ? 1 - work.distance / farthest : 0;
    const double spent = static_cast<double>(work.spent) / static_cast<double>(work.budget);
    const std::lock_guard lock(mutex_);
    progress_ = {work, std::max({progress_.share, covered, spent})};
  }
  Route route = planner.route();
  const std::lock_guard lock(mutex_);
  route_ = std::move(route);
}

PlanningStatus BackgroundPlanner::progress() const {
  const std::lock_guard lock(mutex_);
  return progress_;
}

std::optional<Route> BackgroundPlanner::route() const {
  const std::lock_guard lock(mutex_);
  return route_;
}

}  // namespace surefoot::viewer
