#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "surefoot/result.hpp"

// Turns a file's bytes into text, with the utfcpp library. Line ends are kept, and an error does not name the file.

namespace surefoot::io {

/// Valid UTF-8 with no byte-order mark. The bytes must be UTF-8, or UTF-16 that starts with its mark.
[[nodiscard]] Result<std::string> to_utf8(std::string bytes);

/// The same, except that UTF-8 is not checked. It is for OBJ, which states no encoding, and whose names are only bytes.
[[nodiscard]] Result<std::string> to_unchecked_utf8(std::string bytes);

[[nodiscard]] bool is_utf8(std::string_view bytes);

struct Utf8Char {
  char32_t code = 0;
  /// In bytes. It is 0 where the bytes are not valid UTF-8.
  std::size_t length = 0;
};

[[nodiscard]] Utf8Char first_character(std::string_view text);

/// Such as "line 3, column 7", for the character that follows this UTF-8 text.
[[nodiscard]] std::string line_and_column_after(std::string_view text);

}  // namespace surefoot::io
