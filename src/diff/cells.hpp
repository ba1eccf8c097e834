#pragma once

#include <cstdint>
#include <string_view>

#include "surefoot/diff.hpp"

// The values in a log's cells. An error gives the cause, and leaves the place to the caller.

namespace surefoot::diff {

/// The number in a filled cell, in the trace's units. It may be infinite or not a number, but is never `blank`.
[[nodiscard]] Result<double> parse_value(std::string_view cell, const DiffRule& rule, char separator);

[[nodiscard]] Result<std::int64_t> parse_tick(std::string_view cell, bool hexadecimal);

}  // namespace surefoot::diff
