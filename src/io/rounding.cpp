#include "io/rounding.hpp"

#include <array>
#include <charconv>

#include "io/text.hpp"

namespace surefoot::io {

std::string format_rounded(double number, double size) {
  int decimals = 0;
  for (double unit = size / 100; unit < 1 && decimals < 16; unit *= 10) ++decimals;
  std::array<char, 64> digits{};
  const auto end =
      std::to_chars(digits.data(), digits.data() + digits.size(), number, std::chars_format::fixed, decimals);
  if (end.ec != std::errc()) return format_number(number);
  std::string text(digits.data(), end.ptr);
  if (decimals > 0) text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return text == "-0" ? "0" : text;
}

std::string format_rounded(const Vec3& point, double size) {
  return '(' + format_rounded(point.x, size) + ", " + format_rounded(point.y, size) + ", " +
         format_rounded(point.z, size) + ')';
}

}  // namespace surefoot::io
