#include "editor/model/selection.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "editor/model/document.hpp"

namespace surefoot::editor {
namespace {

constexpr auto comes_before = [](const Item& a, const Item& b) {
  return std::tie(a.kind, a.index, a.waypoint) < std::tie(b.kind, b.index, b.waypoint);
};

}  // namespace

const PathMotion* path_of(const LevelObject& object) {
  return object.motion ? std::get_if<PathMotion>(&*object.motion) : nullptr;
}

bool has_item(const Level& level, const Item& item) {
  if (item.kind == ItemKind::waypoint) {
    const PathMotion* path = item.index < level.objects.size() ? path_of(level.objects[item.index]) : nullptr;
    return path != nullptr && item.waypoint < path->waypoints.size();
  }
  return item.waypoint == 0 && item.index < count_of(level, item.kind);
}

std::size_t count_of(const Level& level, ItemKind kind) {
  switch (kind) {
    case ItemKind::object:
      return level.objects.size();
    case ItemKind::character:
      return level.characters.size();
    case ItemKind::rule:
      return level.rules.size();
    case ItemKind::scatter:
      return level.scatter.size();
    case ItemKind::intent:
      return level.intended.size();
    case ItemKind::player:
    case ItemKind::settings:
      return 1;
    default:
      return 0;
  }
}

Selection::Selection(std::vector<Item> items) {
  Lists lists{{}, items};
  std::vector<Item>& sorted = lists.sorted;
  std::sort(sorted.begin(), sorted.end(), comes_before);
  sorted.erase(std::unique(sorted.begin(), sorted.end()), sorted.end());
  if (sorted.size() == items.size()) {
    lists.in_order = std::move(items);
  } else {
    std::vector<bool> is_taken(sorted.size());
    for (const Item& item : items) {
      const auto rank = std::lower_bound(sorted.begin(), sorted.end(), item, comes_before) - sorted.begin();
      if (!is_taken[rank]) lists.in_order.push_back(item);
      is_taken[rank] = true;
    }
  }
  lists_ = std::make_shared<Lists>(std::move(lists));
}

std::span<const Item> Selection::items() const { return lists_->in_order; }

bool Selection::contains(const Item& item) const {
  return std::binary_search(lists_->sorted.begin(), lists_->sorted.end(), item, comes_before);
}

void Selection::remap(const IndexRemap& index_remap) {
  if (index_remap.is_in_place()) return;
  std::vector<Item> kept;
  for (const Item& item : items()) {
    const ItemKind list = item.kind == ItemKind::waypoint ? ItemKind::object : item.kind;
    const auto index = list == index_remap.kind() ? index_remap.new_index(item.index) : item.index;
    if (index) kept.push_back({item.kind, *index, item.waypoint});
  }
  if (kept != lists_->in_order) *this = Selection(std::move(kept));
}

void Selection::remove_missing(const Level& level) {
  const auto is_gone = [&](const Item& item) { return !has_item(level, item); };
  if (std::none_of(items().begin(), items().end(), is_gone)) return;
  std::vector<Item> kept = lists_->in_order;
  std::erase_if(kept, is_gone);
  *this = Selection(std::move(kept));
}

}  // namespace surefoot::editor
