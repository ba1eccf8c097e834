#include <unordered_set>
#include <vector>

#include "io/suggestions.hpp"
#include "level/checks.hpp"

namespace surefoot::level {
namespace {

Found check_reach(const LevelIntent& intent, const JsonPath& place) {
  if (intent.position && !intent.radius)
    return ValidationError{place.field("radius"), R"(is missing, and "position" needs it)"};
  if (intent.radius && !intent.position)
    return ValidationError{place.field("position"), R"(is missing, and "radius" needs it)"};
  return check_above_zero(intent.radius, place, "radius");
}

}  // namespace

Found check_intents(const Level& level) {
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
    const JsonPath place = JsonPath().field("intended").item(i);
    if (intent.rule.empty())
      return ValidationError{place.field("rule"), R"(must name a rule of the checker, such as "leak")"};
    if (auto found = first_of({check_numbers(intent, place), check_reach(intent, place)})) return found;
    if (intent.object && !known.contains(*intent.object)) {
      return ValidationError{place.field("object"), "no object is called " + io::quote(*intent.object) + "; " +
                                                        io::suggestion(*intent.object, names)};
    }
  }
  return std::nullopt;
}

}  // namespace surefoot::level
