#include "editor/properties/records.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "editor/model/references.hpp"
#include "level/validate.hpp"

namespace surefoot::editor {
namespace {

/// An empty name is not propagated. The references then fail validation, which shows what still uses the old name.
NameMapping renaming(const std::string& old, const std::string& now) {
  if (old == now || now.empty()) return {};
  return [old, now](const std::string& name) { return name == old ? now : name; };
}

bool is_kept(const Item& /*item*/) { return false; }

template <class Listed>
Splice<Listed> replacing(std::size_t index, Listed record) {
  Splice<Listed> splice{index, 1, {}};
  splice.items.push_back(std::move(record));
  return splice;
}

class EditBuilder {
 public:
  EditBuilder(const Level& level, const Vec3& spawn) : level_(level), spawn_(spawn) {}

  template <class Listed>
  void add(std::size_t index, Listed& record) {
    edits_.emplace_back(replacing(index, std::move(record)));
  }

  void add(std::size_t index, LevelObject& object) {
    const LevelObject& old = level_.objects[index];
    const SetPose pose{index, std::exchange(object.position, old.position),
                       std::exchange(object.rotation, old.rotation), std::exchange(object.scale, old.scale)};
    // If only the pose changed, `SetPose` spares the scene from rebuilding the shape.
    if (object == old) return void(edits_.emplace_back(pose));
    set_pose(object, pose);
    if (const NameMapping mapping = renaming(old.name, object.name)) {
      std::map<std::size_t, LevelObject> changed;
      changed.emplace(index, std::move(object));
      return take(edits_with_references(level_, {.objects = mapping}, is_kept, std::move(changed)));
    }
    edits_.emplace_back(replacing(index, std::move(object)));
  }

  void add(std::size_t index, LevelCharacter& character) {
    if (const NameMapping mapping = renaming(level_.characters[index].name, character.name)) {
      take(edits_with_references(level_, {.characters = mapping}, is_kept));
    }
    edits_.emplace_back(replacing(index, std::move(character)));
  }

  void add(std::size_t /*index*/, LevelPlayer& player) { edits_.emplace_back(SetPlayer{player}); }

  void add(std::size_t /*index*/, Level& settings) {
    if (settings.up && !level_.player.position) {
      // A level with a custom up direction must give the player's position.
      LevelPlayer player = level_.player;
      player.position = spawn_;
      edits_.emplace_back(SetPlayer{player});
    }
    edits_.emplace_back(SetSettings{std::move(settings)});
  }

  std::vector<Edit> edits() && { return std::move(edits_); }

 private:
  void take(std::vector<Edit> more) { std::move(more.begin(), more.end(), std::back_inserter(edits_)); }

  const Level& level_;
  Vec3 spawn_;
  std::vector<Edit> edits_;
};

level::JsonPath place_of(const Item& item, const ItemRecord& record) {
  const level::JsonPath top;
  if (const auto* object = std::get_if<LevelObject>(&record))
    return top.field("objects").item(item.index, object->name);
  if (const auto* patch = std::get_if<LevelScatter>(&record)) return top.field("scatter").item(item.index, patch->name);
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
  EditBuilder builder(level, spawn);
  for (const std::size_t i : order) std::visit([&](auto& record) { builder.add(items[i].index, record); }, records[i]);
  return std::move(builder).edits();
}

std::string without_item_prefix(const std::string& message, const Item& item, const ItemRecord& record) {
  const std::string place = place_of(item, record).text();
  for (const std::string& start : {place + '.', place + ": "}) {
    if (!place.empty() && message.starts_with(start)) return message.substr(start.size());
  }
  return message;
}

}  // namespace surefoot::editor
