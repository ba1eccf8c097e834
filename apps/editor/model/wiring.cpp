#include "editor/model/wiring.hpp"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "editor/model/character_scale.hpp"
#include "editor/model/references.hpp"

namespace surefoot::editor {
namespace {

/// Null unless the object has a motion that a rule can start and stop.
std::optional<bool>* wait_flag_of(LevelObject& object) {
  if (!object.motion) return nullptr;
  if (auto* path = std::get_if<PathMotion>(&*object.motion)) return &path->wait;
  auto* steady = std::get_if<SteadyMotion>(&*object.motion);
  return steady != nullptr ? &steady->wait : nullptr;
}

/// Rules refer to objects by name, so one without a name gets one.
LevelObject named_copy(const Level& level, std::size_t index, UniqueNames& names) {
  LevelObject object = level.objects[index];
  if (object.name.empty()) object.name = names.take(type_name_of(level, {ItemKind::object, index}));
  return object;
}

void remove_opening_by_hand(const Level& level, const std::string& door, Wiring& wiring) {
  const auto by_hand =
      std::ranges::find(level.rules, LevelRule{.on = GameEventType::use, .object = door, .open = door});
  if (by_hand == level.rules.end()) return;
  wiring.edits.emplace_back(Splice<LevelRule>{static_cast<std::size_t>(by_hand - level.rules.begin()), 1, {}});
  wiring.summary += ", which no longer opens by hand";
}

}  // namespace

LevelObject switch_object(const Level& level) {
  const Vec3 size = CharacterScale(level)(0.3, 1, 0.3);
  return {.shape = BoxShape{size, Vec3{0, size.y / 2, 0}},
          .look = LevelLook{.color = LevelColor{0xe8, 0x40, 0x90}, .glow = 0.4}};
}

std::optional<GameEventType> wire_event_of(const LevelObject& object) {
  switch (role_of(object)) {
    case Role::solid:
      return std::holds_alternative<TerrainShape>(object.shape) ? std::nullopt : std::optional(GameEventType::use);
    case Role::trigger:
      return GameEventType::enter;
    case Role::pickup:
      return GameEventType::pickup;
    case Role::hazard:
      return GameEventType::hit;
    case Role::goal:
      return GameEventType::goal;
    case Role::checkpoint:
      return GameEventType::checkpoint;
    default:
      return std::nullopt;
  }
}

Result<Wiring> wire(const Level& level, std::size_t source, std::size_t target, bool reverses) {
  const auto event = wire_event_of(level.objects[source]);
  if (!event) return Error{"a wire starts at a switch, a trigger or a pickup"};
  if (source == target || !level.objects[target].motion) return Error{"a wire ends at a door or a moving platform"};
  UniqueNames names(level.objects);
  LevelObject from = named_copy(level, source, names);
  LevelObject to = named_copy(level, target, names);
  std::optional<bool>* waits = wait_flag_of(to);
  if (waits == nullptr && !is_door(*to.motion)) return Error{"only the game's own code moves " + to.name};

  LevelRule rule{.on = *event, .object = from.name};
  if (waits == nullptr) (reverses ? rule.close : rule.open) = to.name;
  if (waits != nullptr) (reverses ? rule.stop : rule.start) = to.name;
  if (std::ranges::find(level.rules, rule) != level.rules.end()) return Error{"these two are wired already"};

  Wiring wiring{{Splice<LevelRule>{level.rules.size(), 0, {rule}}}, name_of(rule)};
  if (rule.open) remove_opening_by_hand(level, to.name, wiring);
  if (rule.start && !waits->value_or(false)) {
    *waits = true;
    wiring.summary += ", which now waits for it";
  }
  wiring.edits.emplace_back(Splice<LevelObject>{source, 1, {std::move(from)}});
  wiring.edits.emplace_back(Splice<LevelObject>{target, 1, {std::move(to)}});
  return wiring;
}

std::vector<Wire> wires_of(const Level& level) {
  std::vector<Wire> wires;
  std::unordered_map<std::string_view, std::size_t> indices;
  const auto add_wire = [&](std::size_t rule, const std::string& source, const std::string& target) {
    if (source == target) return;
    // Most levels have no wires, and are spared the index.
    for (std::size_t i = indices.empty() ? level.objects.size() : 0; i-- > 0;) indices[level.objects[i].name] = i;
    wires.push_back({rule, indices[source], indices[target]});
  };
  for (std::size_t i = 0; i < level.rules.size(); ++i) {
    const LevelRule& rule = level.rules[i];
    for (const auto* target : {&rule.open, &rule.close, &rule.start, &rule.stop}) {
      if (!*target) continue;
      if (rule.object) add_wire(i, *rule.object, **target);
      for (const std::string& pickup : rule.needs) add_wire(i, pickup, **target);
    }
  }
  return wires;
}

}  // namespace surefoot::editor
