#include "editor/model/groups.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <set>
#include <utility>

#include "editor/model/commands.hpp"
#include "editor/model/references.hpp"
#include "io/text.hpp"

namespace surefoot::editor {
namespace {

struct GroupSize {
  std::string name;
  std::size_t count = 0;
};

std::vector<GroupSize> group_sizes(const std::vector<LevelObject>& objects) {
  std::map<std::string_view, std::size_t> counts;
  for (const LevelObject& object : objects) {
    if (!object.group.empty()) ++counts[object.group];
  }
  std::vector<GroupSize> sizes;
  for (const auto& [name, count] : counts) sizes.push_back({std::string(name), count});
  return sizes;
}

std::set<std::string> groups_among(const Level& level, std::span<const Item> items) {
  std::set<std::string> groups;
  for (const Item& item : items) groups.insert(group_of(level, item));
  groups.erase("");
  return groups;
}

std::vector<Edit> regroup_edits(const Level& level, std::span<const Item> items, const std::string& group) {
  std::vector<Item> sorted(items.begin(), items.end());
  std::ranges::sort(sorted, std::greater{});
  std::vector<Edit> edits;
  for (const Item& item : sorted) {
    if (item.kind != ItemKind::object || level.objects[item.index].group == group) continue;
    LevelObject object = level.objects[item.index];
    object.group = group;
    edits.emplace_back(Splice<LevelObject>{item.index, 1, {std::move(object)}});
  }
  return edits;
}

}  // namespace

std::vector<std::string> group_names(const Level& level) {
  std::vector<std::string> names;
  for (GroupSize& group : group_sizes(level.objects)) names.push_back(std::move(group.name));
  return names;
}

std::vector<Item> members_of(const Level& level, const std::string& group) {
  std::vector<Item> members;
  for (std::size_t i = 0; i < level.objects.size() && !group.empty(); ++i) {
    if (level.objects[i].group == group) members.push_back({ItemKind::object, i});
  }
  return members;
}

std::string group_of(const Level& level, const Item& item) {
  return item.kind == ItemKind::object ? level.objects[item.index].group : "";
}

std::string selected_group(const EditorDocument& document) {
  const std::span<const Item> items = document.selection();
  const std::string group = items.empty() ? "" : group_of(document.level(), items.front());
  const auto is_member = [&](const Item& item) { return group_of(document.level(), item) == group; };
  return std::ranges::all_of(items, is_member) ? group : "";
}

std::vector<Item> with_whole_groups(const Level& level, std::span<const Item> items) {
  const std::set<std::string> groups = groups_among(level, items);
  std::vector<Item> sorted(items.begin(), items.end());
  std::ranges::sort(sorted);
  std::vector<Item> all;
  for (std::size_t i = 0; i < level.objects.size() && !groups.empty(); ++i) {
    const Item item{ItemKind::object, i};
    if (groups.contains(level.objects[i].group) && !std::ranges::binary_search(sorted, item)) all.push_back(item);
  }
  all.insert(all.end(), items.begin(), items.end());
  return all;
}

std::string free_group_name(const Level& level, const std::string& wanted) {
  const std::vector<GroupSize> groups = group_sizes(level.objects);
  return UniqueNames(groups).take(wanted);
}

void separate_groups(const Level& level, std::vector<LevelObject>& copies) {
  const std::vector<GroupSize> existing = group_sizes(level.objects);
  UniqueNames names(existing);
  std::map<std::string, std::string> renamed{{"", ""}};
  for (const GroupSize& group : group_sizes(copies)) {
    const auto original = std::ranges::find(existing, group.name, &GroupSize::name);
    const bool is_single_member = group.count == 1 && original != existing.end() && original->count > 1;
    renamed[group.name] = is_single_member ? "" : names.take(group.name);
  }
  for (LevelObject& copy : copies) copy.group = renamed[copy.group];
}

std::optional<Error> group_selection(EditorDocument& document) {
  const Level& level = document.level();
  const std::span<const Item> items = document.selection();
  if (std::ranges::count(items, ItemKind::object, &Item::kind) == 0) return Error{"select the objects to group"};
  const std::set<std::string> groups = groups_among(level, items);
  const bool joins = groups.size() == 1 && with_whole_groups(level, items).size() == items.size();
  const std::string group = joins ? *groups.begin() : free_group_name(level, "group");
  return document.apply("Group " + name_of(level, items), regroup_edits(level, items, group));
}

std::optional<Error> ungroup_selection(EditorDocument& document) {
  const Level& level = document.level();
  std::vector<Edit> edits = regroup_edits(level, document.selection(), "");
  if (edits.empty()) return Error{"nothing that is selected is in a group"};
  return document.apply("Ungroup " + name_of(level, document.selection()), std::move(edits));
}

std::optional<Error> rename_group(EditorDocument& document, const std::string& group, const std::string& name) {
  const Level& level = document.level();
  if (name == group) return std::nullopt;
  if (name.empty()) return Error{"a group needs a name"};
  if (!members_of(level, name).empty()) return Error{"another group is called " + io::quote(name)};
  return document.apply("Rename " + group, regroup_edits(level, members_of(level, group), name));
}

std::optional<Error> add_group_copy(EditorDocument& document, const std::string& group, const Vec3& offset) {
  std::vector<Item> members = members_of(document.level(), group);
  if (members.empty()) return Error{"no group is called " + io::quote(group)};
  const std::vector<Item> before(document.selection().begin(), document.selection().end());
  document.begin_transaction("Add " + group);
  document.select(std::move(members));
  std::optional<Error> error = duplicate_selection(document, offset);
  document.commit_transaction();
  if (error) document.select(before);
  return error;
}

}  // namespace surefoot::editor
