#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "editor/properties/property.hpp"
#include "editor/properties/property_info.hpp"

// Constraints between properties: which apply, what they may refer to, and what must change when another does.

namespace surefoot::editor {

/// Whether `field` is meaningful given the other fields of its record, `owner`. `root` is the item's record.
[[nodiscard]] bool applies(const PropertyRef& root, const PropertyRef& owner, const PropertyRef& field);

/// The names that a reference field of `owner` may hold, in the level's order.
[[nodiscard]] std::vector<std::string> names_for(const Level& level, const PropertyRef& owner, NameTarget names);
/// The hint to show when `names_for` finds nothing.
[[nodiscard]] std::string no_names_hint(const PropertyRef& owner, NameTarget names);

/// Adjusts the other fields after the one at `path` changed, for example by clearing those of an object's old role.
void apply_constraints(const Level& level, const PropertyRef& before, std::string_view path, ItemRecord& after);

}  // namespace surefoot::editor
