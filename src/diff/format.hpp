#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "diff/tables.hpp"

// Formatting that the errors, the text report and the plot share.

namespace surefoot::diff {

/// A name from a file: as it is, or in quotes if it is long or not printable.
[[nodiscard]] std::string format_name(std::string_view name);

/// Names joined by commas, and cut short if there are very many.
[[nodiscard]] std::string format_list(std::span<const std::string> names);

/// "1 tick", "2 ticks".
[[nodiscard]] std::string count_text(std::size_t count, std::string_view thing);

/// A number to at most this many significant digits.
[[nodiscard]] std::string format_digits(double number, int digits = 6);

/// A number in full, text in quotes, or "-" for a gap.
[[nodiscard]] std::string value_text(const Tables& tables, std::size_t column, double value);

[[nodiscard]] std::string difference_text(const Tables& tables, const Difference& difference);

/// The first difference, or that there is none.
[[nodiscard]] std::string headline(const Comparison& comparison);

/// The number of code points in UTF-8 text.
[[nodiscard]] std::size_t width_of(std::string_view text);

}  // namespace surefoot::diff
