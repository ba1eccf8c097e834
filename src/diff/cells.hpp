#pragma once

#include <cstdint>
#include <string_view>

#include "surefoot/diff.hpp"

// Parses the cells of a log. An error gives only the cause, and the caller adds the line and the column.

namespace surefoot::diff {

/// Parses a cell that is not empty, and converts it to the trace's units. It may be infinite or NaN, but never `blank`.
[[nodiscard]] Result<double> parse_value(std::string_view cell, const DiffRule& rule, char separator);

[[nodiscard]] Result<std::int64_t> parse_tick(std::string_view cell, bool hexadecimal);

}  // namespace surefoot::diff
