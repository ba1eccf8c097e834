#pragma once

#include <span>
#include <string>
#include <vector>

#include "editor/model/edit.hpp"
#include "editor/model/item.hpp"
#include "editor/properties/property.hpp"

// Converts between a level's items and the records that the inspector edits.

namespace surefoot::editor {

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
