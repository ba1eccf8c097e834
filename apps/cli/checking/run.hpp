#pragma once

#include <functional>
#include <vector>

#include "cli/checking/levels.hpp"
#include "cli/checking/result.hpp"
#include "cli/level_argument.hpp"

namespace surefoot::cli {

/// What is done to each level.
struct CheckJob {
  /// Its file is left empty.
  LevelArgument player;
  /// Its threads are those of the whole job.
  CheckOptions options;
  bool saves = false;
  bool draws = false;
};

/// Checks the levels side by side, and shows progress on a terminal. `on_checked` is called for each in their order, on
/// this thread. After Ctrl-C the rest come back unfinished, and threads may still be running, so the program must then
/// end by `exit_now`.
[[nodiscard]] std::vector<CheckedLevel> check_all(const std::vector<ListedLevel>& levels, const CheckJob& job,
                                                  const std::function<void(const CheckedLevel&)>& on_checked);

}  // namespace surefoot::cli
