#include "modes/background_planner.hpp"

#include <cstdint>
#include <utility>

namespace surefoot::game {

BackgroundPlanner::BackgroundPlanner(Planner planner)
    : progress_(planner.progress()), thread_(&BackgroundPlanner::search, this, std::move(planner)) {}

BackgroundPlanner::~BackgroundPlanner() {
  is_unwanted_ = true;
  thread_.join();
}

void BackgroundPlanner::search(Planner planner) {
  constexpr std::uint64_t slice = 4000;  // In ticks: less than a frame's time, which is how long an ending may wait.
  while (planner.advance(slice)) {
    if (is_unwanted_) return;
    const PlannerProgress progress = planner.progress();
    const std::lock_guard lock(mutex_);
    progress_ = progress;
  }
  Route route = planner.route();
  const std::lock_guard lock(mutex_);
  route_ = std::move(route);
}

PlannerProgress BackgroundPlanner::progress() const {
  const std::lock_guard lock(mutex_);
  return progress_;
}

std::optional<Route> BackgroundPlanner::route() const {
  const std::lock_guard lock(mutex_);
  return route_;
}

}  // namespace surefoot::game
