#pragma once

#include <span>
#include <string>
#include <vector>

#include "editor/model/document.hpp"
#include "editor/properties/property.hpp"

// Between the items of a level and their records.

namespace surefoot::editor {

/// For the settings it is the whole level, and for a waypoint its object.
[[nodiscard]] PropertyRef property_of(const Level& level, const Item& item);
[[nodiscard]] ItemRecord record_of(const Level& level, const Item& item);

/// What gives each item its record. The items are of one kind, and only one may get a new name, which all that refers
/// to it follows. `spawn` is where the player starts.
[[nodiscard]] std::vector<Edit> edits_for(const Level& level, std::span<const Item> items,
                                          std::vector<ItemRecord> records, const Vec3& spawn);

/// A refusal without the words that only say which item it is about.
[[nodiscard]] std::string without_item_prefix(const std::string& message, const Item& item, const ItemRecord& record);

}  // namespace surefoot::editor
