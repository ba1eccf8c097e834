#include "io/text.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "io/decimal.hpp"
#include "io/encoding.hpp"

namespace surefoot::io {
namespace {

std::string_view without_plus(std::string_view text) {
  return text.substr(text.starts_with('+') && !text.starts_with("+-") ? 1 : 0);
}

template <class Number>
std::optional<Number> parse_whole(std::string_view text) {
  Number number{};
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, number);
  if (error != std::errc{} || stop != end) return std::nullopt;
  return number;
}

}  // namespace

std::string_view trim(std::string_view text) {
  const auto is_space = [](char letter) { return letter == ' ' || (letter >= '\t' && letter <= '\r'); };
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lower;
}

std::string quote(std::string_view text) {
  constexpr std::size_t longest = 80;
  constexpr std::string_view digits = "0123456789abcdef";
  std::string quoted = "\"";
  while (!text.empty() && quoted.size() <= longest) {
    const auto lead = static_cast<unsigned char>(text[0]);
    const std::size_t length = lead < 0x20 || lead == 0x7f ? 0 : first_character(text).length;
    if (length == 0) quoted += {'\\', 'x', digits[lead / 16], digits[lead % 16]};
    quoted += text.substr(0, length);
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return quoted + (text.empty() ? "\"" : "...\"");
}

std::optional<double> parse_number(std::string_view text) {
#ifdef __cpp_lib_to_chars
  const std::optional<double> number = parse_whole<double>(without_plus(text));
#else
  const std::optional<double> number = read_decimal(without_plus(text));
#endif
  return number && std::isfinite(*number) ? number : std::nullopt;
}

std::optional<std::int64_t> parse_integer(std::string_view text) {
  return parse_whole<std::int64_t>(without_plus(text));
}

void append_number(std::string& text, double number) {
#ifdef __cpp_lib_to_chars
  std::array<char, 32> digits{};
  text.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr);
#else
  text += shortest_decimal(number);
#endif
}

std::string format_number(double number) {
  std::string text;
  append_number(text, number);
  return text;
}

std::string format_bytes(std::uint64_t bytes) {
  constexpr std::array units{" bytes", " KiB", " MiB", " GiB"};
  std::size_t unit = 0;
  for (; unit + 1 < units.size() && bytes != 0 && bytes % 1024 == 0; ++unit) bytes /= 1024;
  return std::to_string(bytes) + units[unit];
}

}  // namespace surefoot::io
