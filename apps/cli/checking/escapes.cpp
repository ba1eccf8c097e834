#include "checking/escapes.hpp"

#include <algorithm>
#include <array>
#include <cstdint>

namespace surefoot::cli {
namespace {

constexpr char32_t replacement = 0xfffd;

struct Character {
  char32_t code = replacement;
  /// In bytes.
  std::size_t length = 1;
};

Character first_of(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  if (lead < 0x80) return {lead, 1};
  const std::size_t length = lead >= 0xf0 ? 4 : lead >= 0xe0 ? 3 : 2;
  if (lead < 0xc0 || lead >= 0xf8 || text.size() < length) return {};
  char32_t code = lead & (0x7f >> length);
  for (const char next : text.substr(1, length - 1)) {
    if ((next & 0xc0) != 0x80) return {};
    code = code << 6 | (next & 0x3f);
  }
  constexpr std::array<char32_t, 3> least{0x80, 0x800, 0x10000};
  const bool is_valid = code >= least.at(length - 2) && code <= 0x10ffff && (code < 0xd800 || code > 0xdfff);
  return is_valid ? Character{code, length} : Character{};
}

/// Besides the controls, some characters break a line or reverse all that follows them.
bool needs_escape(char32_t code) {
  return code < ' ' || (code >= 0x7f && code < 0xa0) || (code >= 0x2028 && code <= 0x202e) ||
         (code >= 0x2066 && code <= 0x2069) || code == replacement;
}

/// `quoted` get a backslash, and `coded` are written as numbers too.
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

}  // namespace surefoot::cli
