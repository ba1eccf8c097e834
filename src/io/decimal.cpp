#include "io/decimal.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <clocale>
#include <cmath>
#include <cstdio>
#include <cstdlib>

namespace surefoot::io {
namespace {

// The C library follows the program's locale, and files do not.
char local_point() { return *std::localeconv()->decimal_point; }

std::string printed(bool scientific, int decimals, double number) {
  std::array<char, 32> digits{};
  (void)std::snprintf(digits.data(), digits.size(), scientific ? "%.*e" : "%.*f", decimals, number);
  std::replace(digits.begin(), digits.end(), local_point(), '.');
  return digits.data();
}

}  // namespace

std::optional<double> read_decimal(std::string_view text) {
  if (text.empty() || text[0] == '+' || text.find_first_not_of("0123456789+-.eE") != std::string_view::npos) {
    return std::nullopt;
  }
  std::string local(text);
  std::replace(local.begin(), local.end(), '.', local_point());
  char* end = nullptr;
  errno = 0;
  const double number = std::strtod(local.c_str(), &end);
  const bool is_out_of_range = errno == ERANGE && (number == 0 || std::isinf(number));
  return *end == '\0' && !is_out_of_range ? std::optional(number) : std::nullopt;
}

std::string shortest_decimal(double number) {
  constexpr int most_decimals = 16;
  int decimals = 0;
  while (decimals < most_decimals && read_decimal(printed(true, decimals, number)) != number) ++decimals;
  std::string scientific = printed(true, decimals, number);
  if (!std::isfinite(number)) return scientific;
  const int exponent = std::atoi(&scientific[scientific.find('e') + 1]);
  std::string fixed = printed(false, std::max(decimals - exponent, 0), number);
  return fixed.size() <= scientific.size() ? std::move(fixed) : std::move(scientific);
}

}  // namespace surefoot::io
