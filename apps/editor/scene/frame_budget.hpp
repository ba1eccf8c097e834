#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "surefoot/math.hpp"

namespace surefoot::editor {

/// How much may still be done in this frame towards drawing a change. Work is counted and not timed, so that the same
/// edits always give the same pictures. A unit is about a microsecond.
struct FrameBudget {
  double left = infinity;
  /// What is nearest to this is done first.
  Vec3 focus;
  /// What would only be done again in the next frame of a drag can wait for its end.
  bool is_in_transaction = false;

  [[nodiscard]] bool is_spent() const { return left <= 0; }
};

/// Does jobs, those at the least distance first, until the effort is spent. Returns whether all were done.
template <class Job, class Work>
bool run_nearest_first(std::vector<std::pair<double, Job>> jobs, const FrameBudget& budget, const Work& work) {
  const auto is_further = [](const auto& a, const auto& b) { return a.first > b.first; };
  std::make_heap(jobs.begin(), jobs.end(), is_further);
  for (; !jobs.empty() && !budget.is_spent(); jobs.pop_back()) {
    std::pop_heap(jobs.begin(), jobs.end(), is_further);
    work(jobs.back().second);
  }
  return jobs.empty();
}

}  // namespace surefoot::editor
