#include "diff/cells.hpp"

#include <bit>
#include <charconv>
#include <cmath>
#include <limits>
#include <optional>
#include <string>

#include "diff/tables.hpp"
#include "io/csv/cells.hpp"
#include "io/text.hpp"

namespace surefoot::diff {
namespace {

constexpr std::uint64_t greatest_exact = std::uint64_t{1} << 53;
constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

struct SignMagnitude {
  std::uint64_t size = 0;
  bool is_negative = false;
};

bool take_prefix(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

std::optional<SignMagnitude> parse_integer(std::string_view cell, bool hexadecimal) {
  SignMagnitude whole{.is_negative = take_prefix(cell, "-")};
  const bool is_marked = take_prefix(cell, "0x") || take_prefix(cell, "0X") || take_prefix(cell, "$");
  const char* end = cell.data() + cell.size();
  const auto [stop, error] = std::from_chars(cell.data(), end, whole.size, hexadecimal || is_marked ? 16 : 10);
  if (error != std::errc{} || stop != end) return std::nullopt;
  return whole;
}

Error must_be(std::string_view what, std::string_view cell) {
  return {"must be " + std::string(what) + ", but is " + io::quote(cell), ErrorCode::bad_format};
}

// Such an integer is refused, since rounding it to a double could make two different ones compare equal.
Error too_large(std::string_view cell) {
  return {io::quote(cell) + " is too large to hold exactly; give its --type", ErrorCode::over_limit};
}

Result<double> exactly(const SignMagnitude& whole, std::string_view cell) {
  if (whole.size > greatest_exact) return too_large(cell);
  return whole.is_negative ? -static_cast<double>(whole.size) : static_cast<double>(whole.size);
}

Result<double> parse_signed_bits(std::string_view cell, const DiffRule& rule) {
  const std::uint64_t sign = std::uint64_t{1} << (rule.bits - 1);
  const std::uint64_t mask = sign | (sign - 1);
  const auto whole = parse_integer(cell, rule.hexadecimal);
  if (whole && whole->is_negative && whole->size <= sign) return exactly(*whole, cell);
  // A script that prints a negative number in hexadecimal often sign-extends it to 32 or 64 bits.
  const auto is_extended_to = [&](std::uint64_t top) { return (whole->size | (sign - 1)) == top; };
  if (!whole || whole->is_negative || (whole->size > mask && !is_extended_to(0xffff'ffff) && !is_extended_to(~0ULL))) {
    return must_be("a whole number of " + std::to_string(rule.bits) + " bits", cell);
  }
  const bool is_negative = (whole->size & sign) != 0;
  return exactly({is_negative ? (~whole->size & mask) + 1 : whole->size, is_negative}, cell);
}

Result<double> parse_float_bits(std::string_view cell, int bits) {
  const auto whole = parse_integer(cell, true);
  if (!whole || whole->is_negative || (bits == 32 && whole->size > 0xffff'ffff)) {
    return must_be(std::to_string(bits) + " bits in hexadecimal", cell);
  }
  if (bits == 64) return std::bit_cast<double>(whole->size);
  return static_cast<double>(std::bit_cast<float>(static_cast<std::uint32_t>(whole->size)));
}

/// Infinities and NaNs, as C, Lua, Python, JavaScript and older Windows libraries print them.
std::optional<double> parse_non_finite(std::string_view cell) {
  const double sign = take_prefix(cell, "-") ? -1 : 1;
  take_prefix(cell, "+");
  const std::string word = io::lower_case(cell);
  if (word == "inf" || word == "infinity" || word.starts_with("1.#inf")) {
    return sign * std::numeric_limits<double>::infinity();
  }
  if (word == "nan" || word.starts_with("nan(") || word.starts_with("1.#")) return not_a_number;
  return std::nullopt;
}

Result<double> number_in(std::string_view cell, const DiffRule& rule, char separator) {
  if (rule.type == CellType::signed_bits) return parse_signed_bits(cell, rule);
  if (rule.type == CellType::float_bits) return parse_float_bits(cell, rule.bits);
  if (const auto number = rule.hexadecimal ? std::nullopt : io::parse_number(cell)) {
    const bool is_whole = cell.find_first_not_of("+-0123456789") == std::string_view::npos;
    if (is_whole && std::abs(*number) >= static_cast<double>(greatest_exact)) return too_large(cell);
    return *number;
  }
  if (const auto whole = parse_integer(cell, rule.hexadecimal)) return exactly(*whole, cell);
  if (rule.hexadecimal) return must_be("a hexadecimal number", cell);
  if (const auto number = parse_non_finite(cell)) return *number;
  auto number = csv::number_in(cell, separator);
  if (number || cell.find(',') != std::string_view::npos) return number;
  if (const auto flag = csv::flag_in(cell)) return *flag ? 1.0 : 0.0;
  const char* advice = parse_integer(cell, true) ? "; --hex reads a log's column as hexadecimal" : "";
  return Error{must_be("a number", cell).message + advice, ErrorCode::bad_format};
}

double scaled(double number, double scale) {
  // 3 * 0.1 is not 0.3, but 3 / 10 is.
  const double parts = std::round(1 / scale);
  return std::abs(parts) > 1 && 1 / parts == scale ? number / parts : number * scale;
}

}  // namespace

Result<double> parse_value(std::string_view cell, const DiffRule& rule, char separator) {
  auto number = number_in(cell, rule, separator);
  if (!number) return number;
  const double value = (rule.scale == 1 ? *number : scaled(*number, rule.scale)) / rule.divisor + rule.offset;
  return std::isnan(value) ? not_a_number : value;
}

Result<std::int64_t> parse_tick(std::string_view cell, bool hexadecimal) {
  if (const auto whole = parse_integer(cell, hexadecimal); whole && whole->size <= max_abs_tick) {
    const auto size = static_cast<std::int64_t>(whole->size);
    return whole->is_negative ? -size : size;
  }
  if (hexadecimal) return must_be("a hexadecimal number up to 1e15", cell);
  const auto count = csv::count_in(cell, 0, max_abs_tick);
  if (!count) return count.error();
  return static_cast<std::int64_t>(*count);
}

}  // namespace surefoot::diff
