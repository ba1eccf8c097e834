#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "editor/properties/notes.hpp"
#include "editor/properties/part.hpp"

// How the fields of a record depend on one another, and on the rest of the level.

namespace surefoot::editor {

/// Whether a field means anything in its record, `owner`, as that is now. `whole` is the item's record.
[[nodiscard]] bool applies(const Part& whole, const Part& owner, const Part& field);

/// What a field of `owner` may name, in the level's order.
[[nodiscard]] std::vector<std::string> names_for(const Level& level, const Part& owner, Names names);
/// What to tell a designer who finds no such name.
[[nodiscard]] std::string lack_of(const Part& owner, Names names);

/// Has the other fields follow a change of the one at `path`, such as by dropping those of the role that was left.
void settle(const Level& level, const Part& before, std::string_view path, Record& after);

}  // namespace surefoot::editor
