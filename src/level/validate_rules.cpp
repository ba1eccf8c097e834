#include <unordered_map>
#include <vector>

#include "level/checks.hpp"
#include "level/references.hpp"
#include "level/validate.hpp"

namespace surefoot::level {
namespace {

constexpr std::int64_t max_points = 1'000'000'000;

/// Finds the objects that rules, goals and intents name.
class NameIndex {
 public:
  explicit NameIndex(const Level& level) : level_(level) {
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
    return no_such_object(level_, *name, kind, path);
  }

  [[nodiscard]] MaybeError check_needs(const std::vector<std::string>& needs, const JsonPath& path) const {
    return check_each(needs, path.field("needs"),
                      [&](const std::string& name, const JsonPath& at) { return check_object(name, pickups, at); });
  }

 private:
  const Level& level_;
  std::unordered_map<std::string_view, const LevelObject*> objects_;
};

MaybeError check_event(const LevelRule& rule, const NameIndex& index, const JsonPath& path) {
  if (rule.on == GameEventType::swap)
    return ValidationError{path.field("on"), "a swap is made by a rule, and cannot set one off"};
  if (rule.on == GameEventType::use && !rule.object) {
    return ValidationError{path.field("object"), R"(is missing, and a rule on "use" needs it)"};
  }
  if (rule.trigger && (!rule.object || (rule.on != GameEventType::enter && rule.on != GameEventType::exit))) {
    return ValidationError{path.field("trigger"),
                           R"(is only for a rule on "enter" or "exit" whose "object" is a model)"};
  }
  if (const auto kind = event_object_kind(rule.on)) return index.check_object(rule.object, *kind, path.field("object"));
  if (rule.object)
    return ValidationError{path.field("object"), io::quote(enum_name(rule.on)) + " happens with no object"};
  return std::nullopt;
}

MaybeError check_effects(const Level& level, const LevelRule& rule, const NameIndex& index, const JsonPath& path) {
  if (!rule.points && !rule.open && !rule.close && !rule.start && !rule.stop && !rule.swap && !rule.respawn &&
      !rule.launch) {
    return ValidationError{
        path, R"(does nothing; give it "points", "open", "close", "start", "stop", "swap", "launch" or "respawn")"};
  }
  if (rule.on == GameEventType::respawn && rule.respawn.value_or(false)) {
    return ValidationError{path.field("respawn"), "would make the player respawn for ever"};
  }
  return first_of({check_numbers(rule, path),
                   check_count(rule.points.value_or(0), -max_points, max_points, path, "points"),
                   index.check_object(rule.open, doors, path.field("open")),
                   index.check_object(rule.close, doors, path.field("close")),
                   index.check_object(rule.start, moving_platforms, path.field("start")),
                   index.check_object(rule.stop, moving_platforms, path.field("stop")),
                   check_character_name(level, rule.swap, path.field("swap"))});
}

/// The name of the checker's rule is not looked up, so that a level made for a newer checker still plays.
MaybeError check_intent(const LevelIntent& intent, const NameIndex& index, const JsonPath& path) {
  if (intent.rule.empty())
    return ValidationError{path.field("rule"), R"(must name a rule of the checker, such as "leak")"};
  if (auto error = check_numbers(intent, path)) return error;
  if (intent.position && !intent.radius)
    return ValidationError{path.field("radius"), R"(is missing, and "position" needs it)"};
  if (intent.radius && !intent.position)
    return ValidationError{path.field("position"), R"(is missing, and "radius" needs it)"};
  return first_of({check_positive(intent.radius, path, "radius"),
                   index.check_object(intent.object, all_objects, path.field("object"))});
}

}  // namespace

MaybeError check_rules(const Level& level) {
  if (level.rules.size() > max_items) return too_many(JsonPath().field("rules"), level.rules.size(), max_items);
  const NameIndex index(level);
  for (std::size_t i = 0; i < level.objects.size(); ++i) {
    if (level.objects[i].needs.empty()) continue;
    if (auto error = index.check_needs(level.objects[i].needs, object_path(level, i))) return error;
  }
  const auto check_rule = [&](const LevelRule& rule, const JsonPath& path) {
    if (auto error = check_event(rule, index, path)) return error;
    if (auto error = index.check_needs(rule.needs, path)) return error;
    return check_effects(level, rule, index, path);
  };
  if (auto error = check_each(level.rules, JsonPath().field("rules"), check_rule)) return error;
  return check_list(level.intended, max_items, JsonPath().field("intended"),
                    [&](const LevelIntent& intent, const JsonPath& path) { return check_intent(intent, index, path); });
}

}  // namespace surefoot::level
