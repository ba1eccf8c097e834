#include <algorithm>
#include <utility>

#include "editor/model/commands.hpp"
#include "editor/model/references.hpp"

namespace surefoot::editor {
namespace {

/// A path needs at least one waypoint, so deleting the last one removes the motion.
LevelObject without_selected_waypoints(const EditorDocument& document, std::size_t index) {
  LevelObject object = document.level().objects[index];
  std::vector<Waypoint>& waypoints = std::get<PathMotion>(*object.motion).waypoints;
  for (std::size_t point = waypoints.size(); point-- > 0;) {
    if (document.is_selected({ItemKind::waypoint, index, point})) waypoints.erase(waypoints.begin() + point);
  }
  if (waypoints.empty()) object.motion.reset();
  return object;
}

}  // namespace

std::optional<Error> remove_selection(EditorDocument& document) {
  const Level& level = document.level();
  const std::span<const Item> selection = document.selection();
  if (selection.empty()) return std::nullopt;
  if (std::ranges::all_of(selection, is_singleton)) {
    return Error{"every level has a player and settings, so they cannot be deleted"};
  }
  NameSet objects;
  NameSet characters;
  NameSet stopped;
  std::map<std::size_t, LevelObject> changed;
  for (const Item& item : selection) {
    if (item.kind == ItemKind::object) objects.insert(level.objects[item.index].name);
    if (item.kind == ItemKind::character) characters.insert(level.characters[item.index].name);
    if (item.kind != ItemKind::waypoint || changed.contains(item.index)) continue;
    changed[item.index] = without_selected_waypoints(document, item.index);
    if (!changed[item.index].motion) stopped.insert(level.objects[item.index].name);
  }
  const RenameMap renames{deleting(objects), deleting(characters), deleting(stopped)};
  const auto is_removed = [&](const Item& item) { return document.is_selected(item); };
  return document.apply("Delete " + name_of(level, selection),
                        edits_with_references(level, renames, is_removed, std::move(changed)), {});
}

}  // namespace surefoot::editor
