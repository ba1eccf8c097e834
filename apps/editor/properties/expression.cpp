#include "editor/properties/expression.hpp"

#include <charconv>
#include <cmath>
#include <system_error>

#include "editor/model/rounding.hpp"
#include "io/text.hpp"

namespace surefoot::editor {
namespace {

/// Reads a number from the start of `text`, and leaves the rest.
std::optional<double> take_number(std::string_view& text) {
  text = io::trim(text);
  if (text.starts_with('+')) text.remove_prefix(1);
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc{} || !std::isfinite(number)) return std::nullopt;
  text = io::trim(text.substr(end - text.data()));
  return number;
}

}  // namespace

std::optional<double> evaluate_expression(std::string_view typed) {
  std::optional<double> term = take_number(typed);
  if (typed.empty()) return term;
  double sum = 0;
  while (term && !typed.empty()) {
    const char sign = typed.front();
    typed.remove_prefix(1);
    const std::optional<double> next = take_number(typed);
    if (!next) return std::nullopt;
    if (sign == '*' || sign == '/') {
      term = sign == '*' ? *term * *next : *term / *next;
    } else if (sign == '+' || sign == '-') {
      sum += *term;
      term = sign == '+' ? *next : -*next;
    } else {
      return std::nullopt;
    }
  }
  if (!term || !std::isfinite(sum + *term)) return std::nullopt;
  // So that 0.1*3 is saved as 0.3.
  return round_as_typed(sum + *term, 15);
}

}  // namespace surefoot::editor
