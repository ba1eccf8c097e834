#include "io/text.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "io/decimal.hpp"

namespace surefoot::io {
namespace {

std::uint32_t byte_at(std::string_view text, std::size_t at) { return static_cast<unsigned char>(text[at]); }

bool is_continuation(std::uint32_t byte) { return (byte & 0xc0U) == 0x80; }
bool is_surrogate(std::uint32_t code) { return code >= 0xd800 && code < 0xe000; }

std::size_t encoded_length(std::uint32_t code) {
  if (code < 0x80) return 1;
  if (code < 0x800) return 2;
  return code < 0x10000 ? 3 : 4;
}

void append_character(std::string& text, std::uint32_t code) {
  constexpr std::array<std::uint32_t, 4> leads{0, 0xc0, 0xe0, 0xf0};
  std::size_t following = encoded_length(code) - 1;
  text += static_cast<char>(leads[following] | (code >> (6 * following)));
  while (following-- > 0) text += static_cast<char>(0x80U | ((code >> (6 * following)) & 0x3fU));
}

// The length of the UTF-8 character that starts the text, or 0 if none does.
std::size_t character_length(std::string_view text) {
  const std::uint32_t lead = byte_at(text, 0);
  if (lead < 0x80) return 1;
  if (lead < 0xc0 || lead >= 0xf8) return 0;
  std::size_t length = 2;
  if (lead >= 0xe0) length = lead >= 0xf0 ? 4 : 3;
  if (text.size() < length) return 0;
  std::uint32_t code = lead & (0x7fU >> length);
  for (std::size_t at = 1; at < length; ++at) {
    if (!is_continuation(byte_at(text, at))) return 0;
    code = (code << 6U) | (byte_at(text, at) & 0x3fU);
  }
  return encoded_length(code) == length && code <= 0x10ffff && !is_surrogate(code) ? length : 0;
}

std::size_t valid_prefix_length(std::string_view text) {
  std::size_t at = 0;
  while (at < text.size()) {
    const std::size_t length = character_length(text.substr(at));
    if (length == 0) break;
    at += length;
  }
  return at;
}

std::string with_latin_1_converted(std::string_view bytes) {
  std::string text;
  while (!bytes.empty()) {
    const std::size_t valid = valid_prefix_length(bytes);
    text += bytes.substr(0, valid);
    if (valid == bytes.size()) break;
    append_character(text, byte_at(bytes, valid));
    bytes.remove_prefix(valid + 1);
  }
  return text;
}

Result<std::string> from_utf16(std::string_view bytes, bool big_endian) {
  if (bytes.size() % 2 != 0) return Error{"the UTF-16 text is cut off in the middle of a character"};
  const std::size_t high = big_endian ? 0 : 1;
  const auto unit_at = [&](std::size_t at) {
    return (byte_at(bytes, at + high) << 8U) | byte_at(bytes, at + 1 - high);
  };
  std::string text;
  text.reserve(bytes.size() / 2);
  for (std::size_t at = 2; at < bytes.size(); at += 2) {
    std::uint32_t code = unit_at(at);
    if (is_surrogate(code)) {
      const std::uint32_t next = at + 2 < bytes.size() ? unit_at(at + 2) : 0;
      if (code >= 0xdc00 || !is_surrogate(next) || next < 0xdc00) {
        return Error{"byte " + std::to_string(at) + ": the UTF-16 text holds half a character"};
      }
      code = 0x10000 + ((code - 0xd800) << 10U) + (next - 0xdc00);
      at += 2;
    }
    append_character(text, code);
  }
  return text;
}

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

Result<std::string> to_utf8(std::string bytes) {
  if (bytes.starts_with("\xff\xfe")) return from_utf16(bytes, false);
  if (bytes.starts_with("\xfe\xff")) return from_utf16(bytes, true);
  if (bytes.starts_with("\xef\xbb\xbf")) bytes.erase(0, 3);
  if (valid_prefix_length(bytes) == bytes.size()) return bytes;
  return with_latin_1_converted(bytes);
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
    const std::uint32_t lead = byte_at(text, 0);
    const std::size_t length = lead < 0x20 || lead == 0x7f ? 0 : character_length(text);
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
