#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "editor/properties/property.hpp"
#include "editor/properties/property_info.hpp"

// How the fields of a record depend on one another, and on the rest of the level.

namespace surefoot::editor {

/// Whether a field means anything in its record, `owner`, as that is now. `root` is the item's record.
[[nodiscard]] bool applies(const PropertyRef& root, const PropertyRef& owner, const PropertyRef& field);

/// What a field of `owner` may name, in the level's order.
[[nodiscard]] std::vector<std::string> names_for(const Level& level, const PropertyRef& owner, NameTarget names);
/// What to tell a designer who finds no such name.
[[nodiscard]] std::string no_names_hint(const PropertyRef& owner, NameTarget names);

/// Has the other fields follow a change of the one at `path`, such as by dropping those of the role that was left.
void apply_constraints(const Level& level, const PropertyRef& before, std::string_view path, ItemRecord& after);

}  // namespace surefoot::editor
