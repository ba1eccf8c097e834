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

  [[nodiscard]] MaybeError check_object(const std::optional<std::string>& name, const ReferenceKind& kind,
                                        const JsonPath& path) const {
    if (!name) return std::nullopt;
    if (const auto named = objects_.find(*name); named != objects_.end()) {
      if (kind.accepts(*named->second)) return std::nullopt;
      return ValidationError{path, io::quote(*name) + " is not " + kind.description};
    }
    std::vector<std::string_view> names;
    for (const LevelObject& object : level_.objects) {
      if (!object.name.empty() && kind.accepts(object)) names.emplace_back(object.name);
    }
    return ValidationError{path, "no object is called " + io::quote(*name) + "; " + io::suggestion(*name, names)};
  }

  [[nodiscard]] MaybeError check_needs(const std::vector<std::string>& needs, const JsonPath& path) const {
    for (std::size_t i = 0; i < needs.size(); ++i) {
      if (auto error = check_object(needs[i], pickups, path.field("needs").item(i))) return error;
    }
    return std::nullopt;
  }

  [[nodiscard]] MaybeError check_character(const std::optional<std::string>& name, const JsonPath& path) const {
    if (!name) return std::nullopt;
    std::vector<std::string_view> names;
    for (const LevelCharacter& character : level_.characters) {
      if (character.name == *name) return std::nullopt;
      names.emplace_back(character.name);
    }
    return ValidationError{path, "no character is called " + io::quote(*name) + "; " + io::suggestion(*name, names)};
  }

 private:
  const Level& level_;
  std::unordered_map<std::string_view, const LevelObject*> objects_;
};

MaybeError check_cause(const LevelRule& rule, const References& references, const JsonPath& path) {
  if (rule.on == GameEventType::swap)
    return ValidationError{path.field("on"), "a swap is made by a rule, and cannot set one off"};
  if (rule.on == GameEventType::use && !rule.object) {
    return ValidationError{path.field("object"), R"(is missing, and a rule on "use" needs it)"};
  }
  if (const auto kind = event_object_kind(rule.on))
    return references.check_object(rule.object, *kind, path.field("object"));
  if (rule.object)
    return ValidationError{path.field("object"), io::quote(enum_name(rule.on)) + " happens with no object"};
  return std::nullopt;
}

MaybeError check_effects(const LevelRule& rule, const References& references, const JsonPath& path) {
  if (!rule.points && !rule.open && !rule.close && !rule.start && !rule.stop && !rule.swap && !rule.respawn) {
    return ValidationError{path,
                           R"(does nothing; give it "points", "open", "close", "start", "stop", "swap" or "respawn")"};
  }
  if (rule.on == GameEventType::respawn && rule.respawn.value_or(false)) {
    return ValidationError{path.field("respawn"), "would make the player respawn for ever"};
  }
  return first_of({check_count(rule.points.value_or(0), -most_points, most_points, path, "points"),
                   references.check_object(rule.open, doors, path.field("open")),
                   references.check_object(rule.close, doors, path.field("close")),
                   references.check_object(rule.start, moving_platforms, path.field("start")),
                   references.check_object(rule.stop, moving_platforms, path.field("stop")),
                   references.check_character(rule.swap, path.field("swap"))});
}

}  // namespace

MaybeError check_rules(const Level& level) {
  if (level.rules.size() > max_items) return too_many(JsonPath().field("rules"), level.rules.size(), max_items);
  const References references(level);
  for (std::size_t i = 0; i < level.objects.size(); ++i) {
    if (level.objects[i].needs.empty()) continue;
    if (auto error = references.check_needs(level.objects[i].needs, object_path(level, i))) return error;
  }
  for (std::size_t i = 0; i < level.rules.size(); ++i) {
    const LevelRule& rule = level.rules[i];
    const JsonPath path = JsonPath().field("rules").item(i);
    if (auto error = check_cause(rule, references, path)) return error;
    if (auto error = references.check_needs(rule.needs, path)) return error;
    if (auto error = check_effects(rule, references, path)) return error;
  }
  return check_intents(level);
}

}  // namespace surefoot::level
