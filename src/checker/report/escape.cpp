#include "checker/report/escape.hpp"

#include <algorithm>
#include <cstdint>

#include "checker/report/report.hpp"
#include "io/encoding.hpp"
#include "io/xml.hpp"

namespace surefoot::checker {
namespace {

constexpr char32_t replacement = 0xfffd;

/// Control characters, and those that break a line or reverse the direction of the text.
bool needs_escape(char32_t code) {
  return code < ' ' || (code >= 0x7f && code < 0xa0) || (code >= 0x2028 && code <= 0x202e) ||
         (code >= 0x2066 && code <= 0x2069) || code == replacement;
}

/// JSON also needs its quotes escaped, and the characters that could end an HTML script.
std::string escaped(std::string_view text, bool is_json) {
  std::string result;
  while (!text.empty()) {
    const io::Utf8Char first = io::first_character(text);
    const auto [code, length] = first.length > 0 ? first : io::Utf8Char{replacement, 1};
    if (is_json && (code == '\n' || code == '"' || code == '\\')) {
      result += {'\\', code == '\n' ? 'n' : text[0]};
    } else if (needs_escape(code) || (is_json && (code == '<' || code == '>' || code == '&'))) {
      result += "\\u";
      for (int shift = 12; shift >= 0; shift -= 4) result += "0123456789abcdef"[code >> shift & 15];
    } else {
      result += text.substr(0, length);
    }
    text.remove_prefix(length);
  }
  return result;
}

}  // namespace

std::string printable(std::string_view text) { return escaped(text, false); }

std::string html_text(std::string_view text) { return io::escape_markup(printable(text)); }

std::string json_string(std::string_view text) { return '"' + escaped(text, true) + '"'; }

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
