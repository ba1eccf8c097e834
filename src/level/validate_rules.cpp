#include <algorithm>
#include <unordered_map>
#include <vector>

#include "io/suggestions.hpp"
#include "level/checks.hpp"
#include "level/references.hpp"
#include "level/validate.hpp"

namespace surefoot::level {
namespace {

constexpr std::int64_t most_points = 1'000'000'000;

class References {
 public:
  explicit References(const Level& level) : level_(level) {
    for (const LevelObject& object : level.objects) {
      if (!object.name.empty()) objects_.emplace(object.name, &object);
    }
  }

  [[nodiscard]] Found check_object(const std::optional<std::string>& name, const ReferenceKind& kind,
                                   const JsonPath& place) const {
    if (!name) return std::nullopt;
    if (const auto named = objects_.find(*name); named != objects_.end()) {
      if (kind.holds(*named->second)) return std::nullopt;
      return ValidationError{place, io::quote(*name) + " is not " + kind.words};
    }
    std::vector<std::string_view> names;
    for (const LevelObject& object : level_.objects) {
      if (!object.name.empty() && kind.holds(object)) names.emplace_back(object.name);
    }
    return ValidationError{place, "no object is called " + io::quote(*name) + "; " + io::suggestion(*name, names)};
  }

  [[nodiscard]] Found check_needs(const std::vector<std::string>& needs, const JsonPath& place) const {
    for (std::size_t i = 0; i < needs.size(); ++i) {
      if (auto found = check_object(needs[i], pickups, place.field("needs").item(i))) return found;
    }
    return std::nullopt;
  }

  [[nodiscard]] Found check_character(const std::optional<std::string>& name, const JsonPath& place) const {
    if (!name) return std::nullopt;
    std::vector<std::string_view> names;
    for (const LevelCharacter& character : level_.characters) {
      if (character.name == *name) return std::nullopt;
      names.emplace_back(character.name);
    }
    return ValidationError{place, "no character is called " + io::quote(*name) + "; " + io::suggestion(*name, names)};
  }

 private:
  const Level& level_;
  std::unordered_map<std::string_view, const LevelObject*> objects_;
};

Found check_cause(const LevelRule& rule, const References& references, const JsonPath& place) {
  if (rule.on == GameEventType::swap)
    return ValidationError{place.field("on"), "a swap is made by a rule, and cannot set one off"};
  if (rule.on == GameEventType::use && !rule.object) {
    return ValidationError{place.field("object"), R"(is missing, and a rule on "use" needs it)"};
  }
  if (const auto kind = referent_for(rule.on))
    return references.check_object(rule.object, *kind, place.field("object"));
  if (rule.object)
    return ValidationError{place.field("object"), io::quote(word_for(rule.on)) + " happens with no object"};
  return std::nullopt;
}

Found check_effects(const LevelRule& rule, const References& references, const JsonPath& place) {
  if (!rule.points && !rule.open && !rule.close && !rule.start && !rule.stop && !rule.swap && !rule.respawn) {
    return ValidationError{place,
                           R"(does nothing; give it "points", "open", "close", "start", "stop", "swap" or "respawn")"};
  }
  if (rule.on == GameEventType::respawn && rule.respawn.value_or(false)) {
    return ValidationError{place.field("respawn"), "would make the player respawn for ever"};
  }
  return first_of({check_count(rule.points.value_or(0), -most_points, most_points, place, "points"),
                   references.check_object(rule.open, doors, place.field("open")),
                   references.check_object(rule.close, doors, place.field("close")),
                   references.check_object(rule.start, movers, place.field("start")),
                   references.check_object(rule.stop, movers, place.field("stop")),
                   references.check_character(rule.swap, place.field("swap"))});
}

}  // namespace

Found check_rules(const Level& level) {
  if (level.rules.size() > max_items) return too_many(JsonPath().field("rules"), level.rules.size(), max_items);
  const References references(level);
  for (std::size_t i = 0; i < level.objects.size(); ++i) {
    if (level.objects[i].needs.empty()) continue;
    if (auto found = references.check_needs(level.objects[i].needs, place_of_object(level, i))) return found;
  }
  for (std::size_t i = 0; i < level.rules.size(); ++i) {
    const LevelRule& rule = level.rules[i];
    const JsonPath place = JsonPath().field("rules").item(i);
    if (auto found = check_cause(rule, references, place)) return found;
    if (auto found = references.check_needs(rule.needs, place)) return found;
    if (auto found = check_effects(rule, references, place)) return found;
  }
  return check_intents(level);
}

}  // namespace surefoot::level
