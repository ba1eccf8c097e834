#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "io/encoding.hpp"
#include "surefoot/result.hpp"

// Nothing here depends on the locale.

namespace surefoot::io {

/// Without spaces, tabs and line ends at either end.
[[nodiscard]] std::string_view trim(std::string_view text);

/// Takes a line and its ending (LF, CRLF or CR) off the front of the text, and returns it without the ending.
std::string_view take_line(std::string_view& text);

/// Whether this is the stub that a clone without Git LFS has in place of a large file.
[[nodiscard]] inline bool is_lfs_pointer(std::string_view bytes) {
  return bytes.starts_with("version https://git-lfs");
}

/// Changes only A to Z.
[[nodiscard]] std::string lower_case(std::string_view text);

/// Prepares untrusted text for a message: in double quotes, shortened if it is long, and with control characters
/// escaped.
[[nodiscard]] std::string quote(std::string_view text);

/// With ", " between the items.
[[nodiscard]] std::string comma_list(std::span<const std::string> items);
/// A JSON array or object, with each item indented on a line of its own.
[[nodiscard]] std::string indented_list(char opening, std::span<const std::string> items, char closing);

/// Drops a leading plus sign, which `from_chars` does not take.
[[nodiscard]] inline std::string_view without_plus(std::string_view text) {
  return text.substr(text.starts_with('+') && !text.starts_with("+-") ? 1 : 0);
}

/// A finite decimal number that is the whole text, such as "-1.5e3", "+2" or ".5".
[[nodiscard]] std::optional<double> parse_number(std::string_view text);
/// The same, with a decimal point or a decimal comma. Spreadsheets and some exporters print in the user's locale.
[[nodiscard]] std::optional<double> parse_localized_number(std::string_view text);

/// An integer that is the whole text, with or without a sign.
[[nodiscard]] std::optional<std::int64_t> parse_integer(std::string_view text);

/// The shortest text that reads back as the same bits.
[[nodiscard]] std::string format_number(double number);
void append_number(std::string& text, double number);

/// A size in the largest unit that divides it, such as "2 GiB" or "1000 bytes".
[[nodiscard]] std::string format_bytes(std::uint64_t bytes);

}  // namespace surefoot::io
