#include "editor/scene/visibility.hpp"

#include <algorithm>
#include <utility>
#include <vector>

namespace surefoot::editor {
namespace {

void set_members(Visibility::UidSet& set, const EditorDocument& document, std::span<const Item> items, bool are_in) {
  for (const Item& item : items) {
    if (item.kind != ItemKind::object) continue;
    const std::uint64_t uid = document.object_revisions()[item.index].uid;
    if (are_in) {
      set.insert(uid);
    } else {
      set.erase(uid);
    }
  }
}

bool has_member(const Visibility::UidSet& set, const EditorDocument& document, const Item& item) {
  const bool is_of_object = item.kind == ItemKind::object || item.kind == ItemKind::waypoint;
  return is_of_object && !set.empty() && set.contains(document.object_revisions()[item.index].uid);
}

/// The set may hold objects that an undo has removed since.
std::size_t count_members(const Visibility::UidSet& set, const EditorDocument& document) {
  if (set.empty()) return 0;
  return static_cast<std::size_t>(
      std::ranges::count_if(document.object_revisions(), [&](const Revisions& one) { return set.contains(one.uid); }));
}

}  // namespace

void Visibility::set_hidden(const EditorDocument& document, std::span<const Item> items, bool is_hidden) {
  set_members(hidden_, document, items, is_hidden);
}

void Visibility::set_locked(const EditorDocument& document, std::span<const Item> items, bool is_locked) {
  set_members(locked_, document, items, is_locked);
}

void Visibility::isolate(const EditorDocument& document, std::span<const Item> items) {
  for (const Revisions& one : document.object_revisions()) hidden_.insert(one.uid);
  set_hidden(document, items, false);
}

bool Visibility::is_hidden(const EditorDocument& document, const Item& item) const {
  return has_member(hidden_, document, item);
}

bool Visibility::is_locked(const EditorDocument& document, const Item& item) const {
  return has_member(locked_, document, item);
}

std::size_t Visibility::hidden_count(const EditorDocument& document) const { return count_members(hidden_, document); }
std::size_t Visibility::locked_count(const EditorDocument& document) const { return count_members(locked_, document); }

void Visibility::restrict_selection(EditorDocument& document) const {
  if (hidden_.empty() && locked_.empty()) return;
  std::vector<Item> items(document.selection().begin(), document.selection().end());
  if (std::erase_if(items, [&](const Item& item) { return !can_edit(document, item); }) > 0)
    document.select(std::move(items));
}

}  // namespace surefoot::editor
