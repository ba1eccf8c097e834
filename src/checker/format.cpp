#include "checker/format.hpp"

#include <cmath>

#include "io/rounding.hpp"
#include "io/text.hpp"
#include "level/schema.hpp"
#include "surefoot/model.hpp"

namespace surefoot::checker {

std::string format_brief(double number) { return io::format_rounded(number, std::abs(number)); }

std::string format_count(std::uint64_t count, std::string_view noun) {
  std::string text = std::to_string(count);
  for (std::size_t end = text.size(); end > 3; end -= 3) text.insert(end - 3, ",");
  return text + ' ' + std::string(noun) + (count == 1 ? "" : "s");
}

std::string format_length(double length, double body_height) {
  return format_brief(length) + " (" + format_brief(length / body_height) + " body lengths)";
}

std::string describe_object(const Level& level, ObjectIndex object) {
  if (is_model_file(level.file) && level.objects.size() == 1) return "the model";
  const std::string& name = level.objects[object].name;
  return "the " + std::string(level::enum_name(role_of(level.objects[object]))) + ' ' +
         (name.empty() ? "objects[" + std::to_string(object) + ']' : io::quote(name));
}

}  // namespace surefoot::checker
