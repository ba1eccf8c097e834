#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "checker/report/report.hpp"
#include "cli/arguments.hpp"
#include "cli/check_levels.hpp"

namespace surefoot::cli {

/// What to do with each level.
struct CheckBatch {
  /// Only its spawn and height are used.
  LevelArgument player;
  /// Its threads are shared among the levels.
  CheckOptions options;
  bool saves_inputs = false;
  bool wants_html = false;
};

struct CheckBatchResult {
  checker::CheckedLevel level;
  /// For standard error.
  std::vector<std::string> warnings;
  std::optional<Error> save_error;
};

/// Checks the levels in parallel, and shows progress if standard error is a terminal. `on_checked` is called on this
/// thread, for each level in order. After Ctrl-C the remaining levels come back unfinished, and worker threads may
/// still be running, so the program must then end with `exit_now`.
void check_all(const std::vector<ListedLevel>& levels, const CheckBatch& batch,
               const std::function<void(CheckBatchResult)>& on_checked);

}  // namespace surefoot::cli
