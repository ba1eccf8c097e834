#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "surefoot/math.hpp"

namespace surefoot::editor {

/// How much rebuilding of render data may still be done in this frame. Work is counted, not timed, so that the result
/// is deterministic. One unit is about a microsecond.
struct FrameBudget {
  double left = infinity;
  /// Work nearest to this point is done first.
  Vec3 focus;
  /// During a drag, work that the next frame would only repeat is put off.
  bool is_in_transaction = false;

  [[nodiscard]] bool is_spent() const { return left <= 0; }
};

/// Runs (distance, job) pairs, nearest first, until the budget is spent. Returns whether all were run.
template <class Job, class Work>
bool run_nearest_first(std::vector<std::pair<double, Job>> jobs, const FrameBudget& budget, const Work& work) {
  const auto is_further = [](const auto& a, const auto& b) { return a.first > b.first; };
  std::ranges::make_heap(jobs, is_further);
  for (; !jobs.empty() && !budget.is_spent(); jobs.pop_back()) {
    std::ranges::pop_heap(jobs, is_further);
    work(jobs.back().second);
  }
  return jobs.empty();
}

}  // namespace surefoot::editor
