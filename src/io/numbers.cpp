#include <array>
#include <charconv>
#include <cmath>

#include <fast_float.h>

#include "io/text.hpp"

// These need large tables, so the WebAssembly build has its own, in bindings/js/wasm/runtime.cpp.

namespace surefoot::io {

std::optional<double> parse_number(std::string_view text) {
  text = without_plus(text);
  double number = 0;
  // libc++ has std::from_chars for doubles only from version 20.
  const auto [stop, error] = fast_float::from_chars(text.data(), text.data() + text.size(), number);
  const bool is_whole_text = error != std::errc::invalid_argument && stop == text.data() + text.size();
  return is_whole_text && std::isfinite(number) ? std::optional(number) : std::nullopt;
}

void append_number(std::string& text, double number) {
  std::array<char, 32> digits{};
  text.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr);
}

}  // namespace surefoot::io
