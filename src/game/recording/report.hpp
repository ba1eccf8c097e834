#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "surefoot/recording.hpp"

// Messages that describe the result of a replay.

namespace surefoot::recording {

/// One line, such as "differs at tick 12 of 720: the level changed".
[[nodiscard]] std::string summary_of(const Recording& recording, const Verdict& verdict);

/// A line for each part of the state, if any of them differs.
[[nodiscard]] std::vector<std::string> details_of(const Verdict& verdict);

/// For a tick that the game rejected with `bad_argument`.
[[nodiscard]] std::string unplayable_tick_message(std::uint64_t tick);

}  // namespace surefoot::recording
