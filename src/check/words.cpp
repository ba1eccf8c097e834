#include "check/words.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "io/text.hpp"
#include "surefoot/model.hpp"

namespace surefoot::checking {
namespace {

/// Keeps the digits down to the first one of `unit`.
std::string to_unit(double number, double unit) {
  int decimals = 0;
  while (unit < 1 && decimals < 16) {
    unit *= 10;
    ++decimals;
  }
  std::array<char, 64> digits{};
  const auto end =
      std::to_chars(digits.data(), digits.data() + digits.size(), number, std::chars_format::fixed, decimals);
  if (end.ec != std::errc()) return io::format_number(number);
  std::string text(digits.data(), end.ptr);
  if (decimals > 0) text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return text == "-0" ? "0" : text;
}

const char* role_words(Role role) {
  constexpr std::array words{"solid", "trigger", "pickup", "hazard", "goal", "checkpoint"};
  static_assert(words.size() == static_cast<std::size_t>(Role::checkpoint) + 1);
  return words.at(static_cast<std::size_t>(role));
}

}  // namespace

std::string rounded(double number) { return to_unit(number, std::abs(number) / 100); }

std::string point_words(const Vec3& point, double body_height) {
  const double unit = body_height / 100;
  return '(' + to_unit(point.x, unit) + ", " + to_unit(point.y, unit) + ", " + to_unit(point.z, unit) + ')';
}

std::string counted(std::uint64_t count, std::string_view noun) {
  std::string text = std::to_string(count);
  for (std::size_t end = text.size(); end > 3; end -= 3) text.insert(end - 3, ",");
  return text + ' ' + std::string(noun) + (count == 1 ? "" : "s");
}

std::string length_words(double length, double body_height) {
  return rounded(length) + " (" + rounded(length / body_height) + " body lengths)";
}

std::string object_words(const Level& level, ObjectIndex object) {
  if (is_model_file(level.file) && level.objects.size() == 1) return "the model";
  const std::string& name = level.objects[object].name;
  return std::string("the ") + role_words(role_of(level.objects[object])) + ' ' +
         (name.empty() ? "objects[" + std::to_string(object) + ']' : io::quote(name));
}

}  // namespace surefoot::checking
