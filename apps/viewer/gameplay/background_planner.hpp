#pragma once

#include <mutex>
#include <optional>
#include <thread>

#include "surefoot/route.hpp"

namespace surefoot::viewer {

struct PlanningStatus {
  PlannerProgress work;
  /// From 0 to 1, for a progress bar. It never decreases.
  double share = 0;
};

/// Runs a planner on a worker thread, so that frames keep being drawn. Destroying it cancels the search.
class BackgroundPlanner {
 public:
  explicit BackgroundPlanner(Planner planner);

  [[nodiscard]] PlanningStatus progress() const;
  /// Empty until the search has finished.
  [[nodiscard]] std::optional<Route> route() const;

 private:
  void search(const std::stop_token& stop, Planner planner);

  mutable std::mutex mutex_;
  PlanningStatus progress_;
  std::optional<Route> route_;
  /// Declared last, so that it is joined before the rest is destroyed.
  std::jthread thread_;
};

}  // namespace surefoot::viewer
