#pragma once

#include <span>
#include <string>
#include <vector>

#include "editor/model/edit.hpp"
#include "editor/model/item.hpp"
#include "editor/properties/property.hpp"

// Converts between a level's items and the records that the inspector edits.

namespace surefoot::editor {

/// Calls `visit` with the part of the level that holds the item's data.
template <class Visit>
auto with_record(const Level& level, const Item& item, const Visit& visit) {
  switch (item.kind) {
    case ItemKind::player:
      return visit(level.player);
    case ItemKind::character:
      return visit(level.characters[item.index]);
    case ItemKind::rule:
      return visit(level.rules[item.index]);
    case ItemKind::scatter:
      return visit(level.scatter[item.index]);
    case ItemKind::intent:
      return visit(level.intended[item.index]);
    case ItemKind::lane:
      return visit(level.lanes[item.index]);
    case ItemKind::settings:
      return visit(level);
    default:
      return visit(level.objects[item.index]);
  }
}

[[nodiscard]] PropertyRef property_of(const ItemRecord& record);
/// For the settings it is the whole level, and for a waypoint its object.
[[nodiscard]] PropertyRef property_of(const Level& level, const Item& item);
[[nodiscard]] ItemRecord record_of(const Level& level, const Item& item);

/// The edits that replace each item with its record. The items are of one kind, and at most one is renamed, which
/// updates the references to it. `spawn` is where the player starts.
[[nodiscard]] std::vector<Edit> edits_for(const Level& level, std::span<const Item> items,
                                          std::vector<ItemRecord> records, const Vec3& spawn);

/// A validation message without the leading path of the item, which the inspector shows already.
[[nodiscard]] std::string without_item_prefix(const std::string& message, const Item& item, const ItemRecord& record);

}  // namespace surefoot::editor
