#include <unordered_set>
#include <vector>

#include "io/suggestions.hpp"
#include "level/checks.hpp"

namespace surefoot::level {
namespace {

MaybeError check_reach(const LevelIntent& intent, const JsonPath& path) {
  if (intent.position && !intent.radius)
    return ValidationError{path.field("radius"), R"(is missing, and "position" needs it)"};
  if (intent.radius && !intent.position)
    return ValidationError{path.field("position"), R"(is missing, and "radius" needs it)"};
  return check_above_zero(intent.radius, path, "radius");
}

}  // namespace

MaybeError check_intents(const Level& level) {
  if (level.intended.empty()) return std::nullopt;
  if (level.intended.size() > max_items)
    return too_many(JsonPath().field("intended"), level.intended.size(), max_items);
  std::vector<std::string_view> names;
  for (const LevelObject& object : level.objects) {
    if (!object.name.empty()) names.emplace_back(object.name);
  }
  const std::unordered_set<std::string_view> known(names.begin(), names.end());
  for (std::size_t i = 0; i < level.intended.size(); ++i) {
    const LevelIntent& intent = level.intended[i];
    const JsonPath path = JsonPath().field("intended").item(i);
    if (intent.rule.empty())
      return ValidationError{path.field("rule"), R"(must name a rule of the checker, such as "leak")"};
    if (auto error = first_of({check_numbers(intent, path), check_reach(intent, path)})) return error;
    if (intent.object && !known.contains(*intent.object)) {
      return ValidationError{path.field("object"), "no object is called " + io::quote(*intent.object) + "; " +
                                                       io::suggestion(*intent.object, names)};
    }
  }
  return std::nullopt;
}

}  // namespace surefoot::level
