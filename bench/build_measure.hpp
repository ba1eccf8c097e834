#pragma once

#include <memory>

#include "bench/contest.hpp"
#include "bench/library.hpp"

namespace surefoot::bench {

/// What the time of a build is divided by.
enum class Per : bool { build, n_log_n };

/// Builds the subject's first solid, which must list triangles, and counts the bytes that each takes.
[[nodiscard]] Result<std::unique_ptr<Trial>> build_trial(const Setup& setup, std::shared_ptr<const Subject> subject,
                                                         Clock clock, Per per = Per::build);

}  // namespace surefoot::bench
