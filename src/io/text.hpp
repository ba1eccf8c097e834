#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "io/encoding.hpp"
#include "surefoot/result.hpp"

// Nothing here depends on the locale.

namespace surefoot::io {

/// Without spaces, tabs and line ends at either end.
[[nodiscard]] std::string_view trim(std::string_view text);

/// Changes only A to Z.
[[nodiscard]] std::string lower_case(std::string_view text);

/// Outside text for a message: in double quotes, shortened if it is long, and with control characters escaped.
[[nodiscard]] std::string quote(std::string_view text);

/// A finite decimal number that is the whole text, such as "-1.5e3", "+2" or ".5".
[[nodiscard]] std::optional<double> parse_number(std::string_view text);

/// A whole number that is the whole text, with or without a sign.
[[nodiscard]] std::optional<std::int64_t> parse_integer(std::string_view text);

/// The shortest text that reads back as the same bits.
[[nodiscard]] std::string format_number(double number);
void append_number(std::string& text, double number);

/// A size in the largest unit that divides it, such as "2 GiB" or "1000 bytes".
[[nodiscard]] std::string format_bytes(std::uint64_t bytes);

}  // namespace surefoot::io
