#include <algorithm>
#include <utility>

#include "editor/model/commands.hpp"
#include "editor/model/names.hpp"

namespace surefoot::editor {
namespace {

using NameSet = std::unordered_set<std::string_view>;

Fate gone_if_in(const NameSet& names) {
  return [&names](const std::string& name) { return names.contains(name) ? std::nullopt : std::optional(name); };
}

/// A path needs a waypoint, so it goes with its last.
LevelObject without_selected_waypoints(const Document& document, std::size_t index) {
  LevelObject object = document.level().objects[index];
  std::vector<Waypoint>& waypoints = std::get<PathMotion>(*object.motion).waypoints;
  for (std::size_t part = waypoints.size(); part-- > 0;) {
    if (document.is_selected({ItemKind::waypoint, index, part})) waypoints.erase(waypoints.begin() + part);
  }
  if (waypoints.empty()) object.motion.reset();
  return object;
}

}  // namespace

std::optional<Error> remove_selection(Document& document) {
  const Level& level = document.level();
  const std::span<const Item> selection = document.selection();
  if (selection.empty()) return std::nullopt;
  if (std::all_of(selection.begin(), selection.end(), is_fixture)) {
    return Error{"every level has a player and settings, so they cannot be deleted"};
  }
  NameSet objects;
  NameSet characters;
  NameSet halted;
  std::map<std::size_t, LevelObject> changed;
  for (const Item& item : selection) {
    if (item.kind == ItemKind::object) objects.insert(level.objects[item.index].name);
    if (item.kind == ItemKind::character) characters.insert(level.characters[item.index].name);
    if (item.kind != ItemKind::waypoint || changed.contains(item.index)) continue;
    changed[item.index] = without_selected_waypoints(document, item.index);
    if (!changed[item.index].motion) halted.insert(level.objects[item.index].name);
  }
  const Fates fates{gone_if_in(objects), gone_if_in(characters), gone_if_in(halted)};
  const auto is_removed = [&](const Item& item) { return document.is_selected(item); };
  return document.apply("Delete " + name_of(level, selection), upkeep(level, fates, is_removed, std::move(changed)),
                        {});
}

}  // namespace surefoot::editor
