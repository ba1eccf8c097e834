#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "editor/model/document.hpp"

// A group is the objects that have the same `LevelObject::group`. Groups do not nest.

namespace surefoot::editor {

/// In alphabetical order.
[[nodiscard]] std::vector<std::string> group_names(const Level& level);
[[nodiscard]] std::vector<Item> members_of(const Level& level, const std::string& group);
/// Empty unless the item is an object in a group.
[[nodiscard]] std::string group_of(const Level& level, const Item& item);
/// The group that all the selected items are in. Empty if there is none.
[[nodiscard]] std::string selected_group(const EditorDocument& document);
/// The items, after the other members of their groups.
[[nodiscard]] std::vector<Item> with_whole_groups(const Level& level, std::span<const Item> items);

/// `wanted`, with a number if a group has that name.
[[nodiscard]] std::string free_group_name(const Level& level, const std::string& wanted);
/// Keeps copies that are about to join the level out of its groups: each group of copies gets a free name, and a
/// single member that was copied out of a group is in none.
void separate_groups(const Level& level, std::vector<LevelObject>& copies);

// Each of these makes one undo entry, and changes nothing if it fails.

/// Puts the selected objects in a new group. If they include just one whole group, the others join that.
[[nodiscard]] std::optional<Error> group_selection(EditorDocument& document);
/// Takes the selected objects out of their groups.
[[nodiscard]] std::optional<Error> ungroup_selection(EditorDocument& document);
[[nodiscard]] std::optional<Error> rename_group(EditorDocument& document, const std::string& group,
                                                const std::string& name);
/// Adds a copy of a group, with its rules, and selects it.
[[nodiscard]] std::optional<Error> add_group_copy(EditorDocument& document, const std::string& group,
                                                  const Vec3& offset);

}  // namespace surefoot::editor
