#pragma once

#include <cstdint>
#include <string_view>

#include "surefoot/result.hpp"

// Parsers for CSV cells. An error gives the cause, and the caller adds the line and column.

namespace surefoot::csv {

/// A finite number with a decimal point or a decimal comma. The table's separator tells what "1,250" means.
[[nodiscard]] Result<double> number_in(std::string_view cell, char separator);

/// A whole number from `least` to `most`.
[[nodiscard]] Result<std::uint64_t> count_in(std::string_view cell, std::uint64_t least, std::uint64_t most);

/// 0 or 1, false or true, no or yes.
[[nodiscard]] Result<bool> flag_in(std::string_view cell);

}  // namespace surefoot::csv
