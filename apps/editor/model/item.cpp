#include "editor/model/item.hpp"

#include <algorithm>
#include <array>

#include "io/text.hpp"
#include "level/schema.hpp"

namespace surefoot::editor {
namespace {

std::string file_name_in(const ModelShape& model) { return model.file.substr(model.file.find_last_of("/\\") + 1); }

std::string shape_type_name(const LevelShape& shape) {
  return std::string(std::visit([]<class Kind>(const Kind&) { return level::Schema<Kind>::type; }, shape));
}

std::string record_type_name(const LevelObject& object) {
  if (role_of(object) != Role::solid) return std::string(level::enum_name(role_of(object)));
  if (!object.motion) return shape_type_name(object.shape);
  return is_door(*object.motion) ? "door" : "moving " + shape_type_name(object.shape);
}

/// An unnamed item is shown with its index, as in error messages.
std::string numbered(const std::string& text, std::size_t index) { return text + " [" + std::to_string(index) + ']'; }

std::string name_of_object(const Level& level, std::size_t index) {
  const LevelObject& object = level.objects[index];
  if (!object.name.empty()) return object.name;
  const auto* model = std::get_if<ModelShape>(&object.shape);
  return numbered(model != nullptr ? file_name_in(*model) : record_type_name(object), index);
}

std::string record_type_name(const LevelScatter& scatter) {
  return scatter.look && (scatter.look->shape || !scatter.look->parts.empty()) ? "scatter" : "grass";
}

}  // namespace

std::string name_of(const LevelRule& rule) {
  std::string text = "on " + std::string(surefoot::name_of(rule.on)) + (rule.object ? ' ' + *rule.object : "");
  const char* separator = ": ";
  const auto add = [&](const std::string& effect) {
    text += separator + effect;
    separator = ", ";
  };
  if (rule.points) add(std::to_string(*rule.points) + (*rule.points == 1 ? " point" : " points"));
  if (rule.open) add("open " + *rule.open);
  if (rule.close) add("close " + *rule.close);
  if (rule.start) add("start " + *rule.start);
  if (rule.stop) add("stop " + *rule.stop);
  if (rule.swap) add("become " + *rule.swap);
  if (rule.launch) add("launch");
  if (rule.respawn.value_or(false)) add("respawn");
  return text;
}

std::string name_of(const Level& level, const Item& item) {
  switch (item.kind) {
    case ItemKind::object:
      return name_of_object(level, item.index);
    case ItemKind::waypoint:
      return "waypoint " + std::to_string(item.waypoint + 1) + " of " + name_of_object(level, item.index);
    case ItemKind::character:
      return level.characters[item.index].name;
    case ItemKind::rule:
      return name_of(level.rules[item.index]);
    case ItemKind::scatter: {
      const LevelScatter& scatter = level.scatter[item.index];
      return scatter.name.empty() ? numbered(record_type_name(scatter), item.index) : scatter.name;
    }
    case ItemKind::intent: {
      const LevelIntent& intent = level.intended[item.index];
      return intent.rule + (intent.object ? " at " + *intent.object : "") + " is intended";
    }
    case ItemKind::lane:
      return level.lanes[item.index].name.empty() ? numbered("lane", item.index) : level.lanes[item.index].name;
    case ItemKind::player:
      return "player";
    default:
      return "level settings";
  }
}

std::string name_of(const Level& level, std::span<const Item> items) {
  return items.size() == 1 ? name_of(level, items.front()) : std::to_string(items.size()) + " items";
}

std::string type_name_of(const Level& level, const Item& item) {
  if (item.kind == ItemKind::object) return record_type_name(level.objects[item.index]);
  if (item.kind == ItemKind::scatter) return record_type_name(level.scatter[item.index]);
  constexpr std::array text{"object",  "waypoint", "player",   "character", "rule",
                            "scatter", "intent",   "settings", "lane"};
  return text[static_cast<std::size_t>(item.kind)];
}

bool is_singleton(const Item& item) { return item.kind == ItemKind::player || item.kind == ItemKind::settings; }

const PathMotion* path_of(const LevelObject& object) {
  return object.motion ? std::get_if<PathMotion>(&*object.motion) : nullptr;
}

bool has_item(const Level& level, const Item& item) {
  if (item.kind == ItemKind::waypoint) {
    const PathMotion* path = item.index < level.objects.size() ? path_of(level.objects[item.index]) : nullptr;
    return path != nullptr && item.waypoint < path->waypoints.size();
  }
  return item.waypoint == 0 && item.index < count_of(level, item.kind);
}

std::size_t count_of(const Level& level, ItemKind kind) {
  std::size_t count = is_singleton({kind}) ? 1 : 0;
  for_each_list(level, [&]<class Record>(const std::vector<Record>& list) {
    if (kind_of<Record> == kind) count = list.size();
  });
  return count;
}

bool matches_search(std::string_view name, std::string_view search) {
  const std::string plain = io::lower_case(name);
  while (!search.empty()) {
    const std::size_t end = std::min(search.find(' '), search.size() - 1) + 1;
    if (plain.find(io::lower_case(io::trim(search.substr(0, end)))) == std::string::npos) return false;
    search.remove_prefix(end);
  }
  return true;
}

}  // namespace surefoot::editor
