#include "io/encoding.hpp"

#include <algorithm>
#include <iterator>

#include <utf8.h>

#include "io/errors.hpp"
#include "io/text.hpp"

namespace surefoot::io {
namespace {

constexpr std::string_view little_endian_mark = "\xff\xfe";
constexpr std::string_view big_endian_mark = "\xfe\xff";

Result<std::string> from_utf16(std::string_view bytes, bool is_big_endian) {
  if (bytes.size() % 2 != 0) return bad_format("the UTF-16 text is cut off in the middle of a character");
  std::u16string units(bytes.size() / 2, 0);
  for (std::size_t unit = 0; unit < units.size(); ++unit) {
    const auto first = static_cast<unsigned char>(bytes[2 * unit]);
    const auto second = static_cast<unsigned char>(bytes[2 * unit + 1]);
    units[unit] = static_cast<char16_t>(is_big_endian ? first * 256 + second : second * 256 + first);
  }
  std::string text;
  try {
    utf8::utf16to8(units.begin(), units.end(), std::back_inserter(text));
  } catch (const utf8::exception&) {
    return bad_format(line_and_column_after(text) + ": the UTF-16 text holds half a character");
  }
  return text;
}

}  // namespace

Result<std::string> to_unchecked_utf8(std::string bytes) {
  if (bytes.starts_with(little_endian_mark) || bytes.starts_with(big_endian_mark)) {
    return from_utf16(std::string_view(bytes).substr(2), bytes.starts_with(big_endian_mark));
  }
  if (utf8::starts_with_bom(bytes.begin(), bytes.end())) bytes.erase(0, sizeof utf8::bom);
  return bytes;
}

Result<std::string> to_utf8(std::string bytes) {
  Result<std::string> text = to_unchecked_utf8(std::move(bytes));
  if (!text) return text;
  const auto invalid = utf8::find_invalid(text->begin(), text->end());
  if (invalid == text->end()) return text;
  return bad_format(line_and_column_after({text->begin(), invalid}) + ": the byte " + quote({&*invalid, 1}) +
                    " is not valid UTF-8; save the file as UTF-8");
}

bool is_utf8(std::string_view bytes) { return utf8::is_valid(bytes.begin(), bytes.end()); }

Utf8Char first_character(std::string_view text) {
  constexpr std::size_t longest = 4;
  for (std::size_t length = 1; length <= std::min(longest, text.size()); ++length) {
    if (is_utf8(text.substr(0, length))) return {utf8::unchecked::peek_next(text.begin()), length};
  }
  return {};
}

std::string line_and_column_after(std::string_view text) {
  std::size_t line = 1;
  std::string_view before = take_line(text);
  // Each line that was followed by a line ending is complete.
  for (; before.data() + before.size() != text.data(); before = take_line(text)) ++line;
  // The text may end part-way through a character.
  const auto characters = utf8::unchecked::distance(before.begin(), utf8::find_invalid(before.begin(), before.end()));
  return "line " + std::to_string(line) + ", column " + std::to_string(1 + characters);
}

}  // namespace surefoot::io
