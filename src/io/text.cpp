#include "io/text.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include "io/encoding.hpp"

namespace surefoot::io {

std::string_view take_line(std::string_view& text) {
  const auto is_line_end = [](char letter) { return letter == '\n' || letter == '\r'; };
  const std::string_view line(text.begin(), std::find_if(text.begin(), text.end(), is_line_end));
  text.remove_prefix(line.size());
  if (text.starts_with('\r')) text.remove_prefix(1);
  if (text.starts_with('\n')) text.remove_prefix(1);
  return line;
}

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

std::string comma_list(std::span<const std::string> items) {
  std::string text;
  for (const std::string& item : items) text.append(&item == items.data() ? "" : ", ").append(item);
  return text;
}

std::string indented_list(char opening, std::span<const std::string> items, char closing) {
  std::string text(1, opening);
  for (const std::string& item : items) {
    text += &item == items.data() ? "\n  " : ",\n  ";
    for (const char letter : item) {
      text += letter;
      if (letter == '\n') text += "  ";
    }
  }
  if (!items.empty()) text += '\n';
  return text + closing;
}

std::optional<double> parse_localized_number(std::string_view text) {
  if (const std::optional<double> number = parse_number(text)) return number;
  std::string with_point(text);
  std::replace(with_point.begin(), with_point.end(), ',', '.');
  return parse_number(with_point);
}

std::optional<std::int64_t> parse_integer(std::string_view text) {
  text = without_plus(text);
  std::int64_t number = 0;
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc{} && stop == text.data() + text.size() ? std::optional(number) : std::nullopt;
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
