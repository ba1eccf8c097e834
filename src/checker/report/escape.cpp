#include "checker/report/escape.hpp"

#include <algorithm>
#include <cstdint>

#include "checker/report/report.hpp"
#include "io/encoding.hpp"
#include "io/xml.hpp"

namespace surefoot::checker {
namespace {

constexpr char32_t replacement = 0xfffd;

io::Utf8Char first_of(std::string_view text) {
  const io::Utf8Char first = io::first_character(text);
  return first.length > 0 ? first : io::Utf8Char{replacement, 1};
}

/// Control characters, and those that break a line or reverse the direction of the text.
bool needs_escape(char32_t code) {
  return code < ' ' || (code >= 0x7f && code < 0xa0) || (code >= 0x2028 && code <= 0x202e) ||
         (code >= 0x2066 && code <= 0x2069) || code == replacement;
}

/// Characters in `quoted` get a backslash. Those in `coded`, and all that need escaping, are written as code points.
std::string escaped(std::string_view text, std::u32string_view quoted, std::u32string_view coded) {
  std::string result;
  while (!text.empty()) {
    const auto [code, length] = first_of(text);
    if (needs_escape(code) || coded.find(code) != std::u32string_view::npos) {
      result += "\\u";
      for (int shift = 12; shift >= 0; shift -= 4) result += "0123456789abcdef"[code >> shift & 15];
    } else {
      if (quoted.find(code) != std::u32string_view::npos) result += '\\';
      result += text.substr(0, length);
    }
    text.remove_prefix(length);
  }
  return result;
}

}  // namespace

std::string printable(std::string_view text) { return escaped(text, U"", U""); }

std::string html_text(std::string_view text) { return io::escape_markup(printable(text)); }

std::string json_string(std::string_view text) {
  std::string result = "\"";
  for (std::size_t end = text.find('\n'); end != std::string_view::npos; end = text.find('\n')) {
    result += escaped(text.substr(0, end), U"\"\\", U"<>&") + "\\n";
    text.remove_prefix(end + 1);
  }
  return result + escaped(text, U"\"\\", U"<>&") + '"';
}

std::string base64(std::string_view bytes) {
  constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (std::size_t start = 0; start < bytes.size(); start += 3) {
    const std::size_t count = std::min<std::size_t>(3, bytes.size() - start);
    std::uint32_t bits = 0;
    for (std::size_t i = 0; i < 3; ++i)
      bits = bits << 8 | (i < count ? static_cast<unsigned char>(bytes[start + i]) : 0);
    for (std::size_t i = 0; i < 4; ++i) text += i <= count ? digits[bits >> (18 - 6 * i) & 63] : '=';
  }
  return text;
}

}  // namespace surefoot::checker
