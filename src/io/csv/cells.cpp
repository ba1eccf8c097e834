#include "io/csv/cells.hpp"

#include <cmath>
#include <optional>
#include <string>

#include "io/errors.hpp"
#include "io/text.hpp"

namespace surefoot::csv {
namespace {

constexpr std::string_view typeset_minus = "\xe2\x88\x92";

std::string with_plain_minus(std::string_view cell) {
  if (!cell.starts_with(typeset_minus)) return std::string(cell);
  return '-' + std::string(cell.substr(typeset_minus.size()));
}

std::optional<double> parse_decimal(std::string_view cell) {
  return io::parse_localized_number(with_plain_minus(cell));
}

/// Whether `mark` could be separating thousands, as in "12,500", as well as starting a fraction.
bool could_group_thousands(std::string_view cell, char mark) {
  std::string digits = with_plain_minus(cell);
  if (digits.starts_with('-') || digits.starts_with('+')) digits.erase(0, 1);
  const std::size_t at = digits.find(mark);
  if (at < 1 || at > 3 || digits.size() != at + 4 || digits[0] == '0') return false;
  digits.erase(at, 1);
  return digits.find_first_not_of("0123456789") == std::string::npos;
}

Error ambiguous(std::string_view cell, std::string_view remedy) {
  return io::bad_format(io::quote(cell) + " could be thousands or a fraction; " + std::string(remedy));
}

}  // namespace

Result<double> number_in(std::string_view cell, char separator) {
  // Spreadsheets use semicolons only in locales with a decimal comma, so there a comma is not ambiguous.
  if (separator != ';' && could_group_thousands(cell, ',')) return ambiguous(cell, "write it with a decimal point");
  if (const auto number = parse_decimal(cell)) return *number;
  return io::bad_format("must be a finite number, but is " + io::quote(cell));
}

Result<std::uint64_t> count_in(std::string_view cell, std::uint64_t least, std::uint64_t most) {
  if (could_group_thousands(cell, ',') || could_group_thousands(cell, '.')) {
    return ambiguous(cell, "write it in digits alone");
  }
  const auto number = parse_decimal(cell);
  const bool fits = number && *number >= static_cast<double>(least) && *number <= static_cast<double>(most);
  if (fits && *number == std::floor(*number)) return static_cast<std::uint64_t>(*number);
  return io::bad_format("must be a whole number from " + std::to_string(least) + " to " + std::to_string(most) +
                        ", but is " + io::quote(cell));
}

Result<bool> flag_in(std::string_view cell) {
  const std::string word = io::lower_case(cell);
  const auto number = parse_decimal(cell);
  if (number == 1.0 || word == "true" || word == "yes") return true;
  if (number == 0.0 || word == "false" || word == "no") return false;
  return io::bad_format("must be 0 or 1, but is " + io::quote(cell));
}

}  // namespace surefoot::csv
