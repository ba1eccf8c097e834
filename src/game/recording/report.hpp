#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "surefoot/recording.hpp"

// How a replay is put into words.

namespace surefoot::recording {

/// One line, such as "differs from tick 12 of 720: the level changed".
[[nodiscard]] std::string summary_of(const Recording& recording, const Verdict& verdict);

/// A line for each part of the state, if any of them differs.
[[nodiscard]] std::vector<std::string> details_of(const Verdict& verdict);

/// Why a game would not play a tick.
[[nodiscard]] std::string unplayable_tick_message(std::uint64_t tick);

}  // namespace surefoot::recording
