#include "editor/properties/records.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "base/overloaded.hpp"
#include "editor/model/references.hpp"
#include "level/validate.hpp"

namespace surefoot::editor {
namespace {

/// An empty name is not propagated. The references then fail validation, which shows what still uses the old name.
NameMapping renaming(const std::string& old, const std::string& now) {
  if (old == now || now.empty()) return {};
  return [old, now](const std::string& name) { return name == old ? now : name; };
}

bool removes_none(const Item& /*item*/) { return false; }

template <class Listed>
Splice<Listed> replacing(std::size_t index, Listed record) {
  Splice<Listed> splice{index, 1, {}};
  splice.items.push_back(std::move(record));
  return splice;
}

void add_object_edits(const Level& level, std::size_t index, LevelObject& object, std::vector<Edit>& edits) {
  const LevelObject& old = level.objects[index];
  const SetPose pose{index, std::exchange(object.position, old.position), std::exchange(object.rotation, old.rotation),
                     std::exchange(object.scale, old.scale)};
  // If only the pose changed, `SetPose` spares the scene from rebuilding the shape.
  if (object == old) return void(edits.emplace_back(pose));
  set_pose(object, pose);
  const RenameMap renames{.objects = renaming(old.name, object.name)};
  if (!renames.objects) return void(edits.emplace_back(replacing(index, std::move(object))));
  std::map<std::size_t, LevelObject> changed;
  changed.emplace(index, std::move(object));
  std::ranges::move(edits_with_references(level, renames, removes_none, std::move(changed)), std::back_inserter(edits));
}

level::JsonPath json_path_of(const Item& item, const ItemRecord& record) {
  const level::JsonPath top;
  if (const auto* object = std::get_if<LevelObject>(&record))
    return top.field("objects").item(item.index, object->name);
  if (const auto* patch = std::get_if<LevelScatter>(&record)) return top.field("scatter").item(item.index, patch->name);
  if (const auto* lane = std::get_if<LevelLane>(&record)) return top.field("lanes").item(item.index, lane->name);
  if (const auto* character = std::get_if<LevelCharacter>(&record))
    return top.field("characters").field(character->name);
  if (item.kind == ItemKind::player) return top.field("player");
  return item.kind == ItemKind::settings
             ? top
             : top.field(item.kind == ItemKind::rule ? "rules" : "intended").item(item.index);
}

}  // namespace

ItemRecord record_of(const Level& level, const Item& item) {
  if (item.kind == ItemKind::settings) return settings_in(level);
  return with_record(level, item, [](const auto& record) { return ItemRecord(record); });
}

std::vector<Edit> edits_for(const Level& level, std::span<const Item> items, std::vector<ItemRecord> records,
                            const Vec3& spawn) {
  std::vector<std::size_t> order(items.size());
  std::iota(order.begin(), order.end(), std::size_t{0});
  std::ranges::sort(order, [&](std::size_t a, std::size_t b) { return items[a].index > items[b].index; });
  std::vector<Edit> edits;
  const Overloaded add_edits{
      [&](std::size_t index, auto& record) -> void { edits.emplace_back(replacing(index, std::move(record))); },
      [&](std::size_t index, LevelObject& object) { add_object_edits(level, index, object, edits); },
      [&](std::size_t index, LevelCharacter& character) {
        const RenameMap renames{.characters = renaming(level.characters[index].name, character.name)};
        if (renames.characters)
          std::ranges::move(edits_with_references(level, renames, removes_none), std::back_inserter(edits));
        edits.emplace_back(replacing(index, std::move(character)));
      },
      [&](std::size_t /*index*/, LevelPlayer& player) { edits.emplace_back(SetPlayer{player}); },
      [&](std::size_t /*index*/, Level& settings) {
        // A level with a custom up direction must give the player's position.
        if (settings.up && !level.player.position) {
          LevelPlayer player = level.player;
          player.position = spawn;
          edits.emplace_back(SetPlayer{player});
        }
        edits.emplace_back(SetSettings{std::move(settings)});
      }};
  for (const std::size_t i : order) std::visit([&](auto& record) { add_edits(items[i].index, record); }, records[i]);
  return edits;
}

std::string without_item_prefix(const std::string& message, const Item& item, const ItemRecord& record) {
  const std::string place = json_path_of(item, record).text();
  for (const std::string& start : {place + '.', place + ": "}) {
    if (!place.empty() && message.starts_with(start)) return message.substr(start.size());
  }
  return message;
}

}  // namespace surefoot::editor
