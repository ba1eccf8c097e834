#include "editor/model/selection.hpp"

#include <algorithm>
#include <utility>

namespace surefoot::editor {

Selection::Selection(std::vector<Item> items) {
  Lists lists{{}, items};
  std::vector<Item>& sorted = lists.sorted;
  std::ranges::sort(sorted);
  sorted.erase(std::unique(sorted.begin(), sorted.end()), sorted.end());
  if (sorted.size() == items.size()) {
    lists.in_order = std::move(items);
  } else {
    std::vector<bool> is_taken(sorted.size());
    for (const Item& item : items) {
      const auto rank = std::lower_bound(sorted.begin(), sorted.end(), item) - sorted.begin();
      if (!is_taken[rank]) lists.in_order.push_back(item);
      is_taken[rank] = true;
    }
  }
  lists_ = std::make_shared<Lists>(std::move(lists));
}

std::span<const Item> Selection::items() const { return lists_->in_order; }

bool Selection::contains(const Item& item) const { return std::ranges::binary_search(lists_->sorted, item); }

void Selection::remap(const IndexRemap& index_remap) {
  if (index_remap.is_in_place()) return;
  std::vector<Item> kept;
  for (const Item& item : items()) {
    const ItemKind list = item.kind == ItemKind::waypoint ? ItemKind::object : item.kind;
    const auto index = list == index_remap.kind ? index_remap.new_index(item.index) : item.index;
    if (index) kept.push_back({item.kind, *index, item.waypoint});
  }
  if (kept != lists_->in_order) *this = Selection(std::move(kept));
}

void Selection::remove_missing(const Level& level) {
  std::vector<Item> kept = lists_->in_order;
  if (std::erase_if(kept, [&](const Item& item) { return !has_item(level, item); }) > 0)
    *this = Selection(std::move(kept));
}

}  // namespace surefoot::editor
