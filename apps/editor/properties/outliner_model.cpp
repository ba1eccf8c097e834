#include "editor/properties/outliner_model.hpp"

#include <algorithm>
#include <utility>

#include "io/text.hpp"

namespace surefoot::editor {

void OutlinerModel::sync(const EditorDocument& document, std::string_view search) {
  if (revision_ == document.revision() && io::trim(search) == search_) return;
  revision_ = document.revision();
  search_ = io::trim(search);

  lines_.clear();
  const Level& level = document.level();
  add_if_found(level, {ItemKind::settings});
  add_if_found(level, {ItemKind::player});
  add_list(level, ItemKind::character, "Characters");
  add_list(level, ItemKind::lane, "Lanes");
  add_list(level, ItemKind::rule, "Rules");
  add_list(level, ItemKind::scatter, "Scatter");
  add_list(level, ItemKind::intent, "Intended findings");
  // Objects come last, since there are so many that they would push the rest out of sight.
  add_list(level, ItemKind::object, "Objects");
}

void OutlinerModel::add_if_found(const Level& level, const Item& item) {
  if (!search_.empty() && !matches_search(name_of(level, item) + ' ' + type_name_of(level, item), search_)) return;
  lines_.push_back({item});
}

void OutlinerModel::add_list(const Level& level, ItemKind kind, const char* title) {
  const std::size_t heading = lines_.size();
  lines_.push_back({{kind}, title});
  for (std::size_t i = 0; i < count_of(level, kind); ++i) {
    const std::size_t before = lines_.size();
    add_if_found(level, {kind, i});
    if (lines_.size() == before) continue;
    ++lines_[heading].count;
    const PathMotion* path = kind == ItemKind::object && search_.empty() ? path_of(level.objects[i]) : nullptr;
    for (std::size_t point = 0; path != nullptr && point < path->waypoints.size(); ++point) {
      lines_.push_back({{ItemKind::waypoint, i, point}});
    }
  }
  lines_[heading].is_folded = search_.empty() && std::ranges::find(folded_, kind) != folded_.end();
  if (lines_[heading].is_folded) lines_.resize(heading + 1);
  if (lines_[heading].count == 0) lines_.resize(heading);
}

std::optional<std::size_t> OutlinerModel::line_of(const Item& item) const {
  const auto line =
      std::ranges::find_if(lines_, [&](const Line& each) { return each.heading == nullptr && each.item == item; });
  return line == lines_.end() ? std::nullopt : std::optional<std::size_t>(line - lines_.begin());
}

void OutlinerModel::fold(ItemKind kind, bool is_folded) {
  std::erase(folded_, kind);
  if (is_folded) folded_.push_back(kind);
  revision_ = 0;
}

void OutlinerModel::click(EditorDocument& document, std::size_t line, const Keys& keys) {
  const Item item = lines_[line].item;
  if (lines_[line].heading != nullptr) return fold(item.kind, !lines_[line].is_folded);
  std::vector<Item> items;
  if (keys.control) items.assign(document.selection().begin(), document.selection().end());
  // If the selection was changed elsewhere, a range starts from that.
  if (!anchor_ || !document.is_selected(*anchor_))
    anchor_ = document.selection().empty() ? item : document.selection().back();
  if (const auto from = keys.shift ? line_of(*anchor_) : std::nullopt) {
    const bool has_waypoints = item.kind == ItemKind::waypoint || anchor_->kind == ItemKind::waypoint;
    for (std::size_t i = *from; i != line; i += i < line ? 1 : -1) {
      if (lines_[i].heading == nullptr && (has_waypoints || lines_[i].item.kind != ItemKind::waypoint))
        items.push_back(lines_[i].item);
    }
    std::erase(items, item);
    items.push_back(item);
  } else {
    if (std::erase(items, item) == 0) items.push_back(item);
    anchor_ = item;
  }
  document.select(std::move(items));
}

void OutlinerModel::select_all(EditorDocument& document) const {
  std::vector<Item> items;
  for (const Line& line : lines_) {
    if (line.heading == nullptr) items.push_back(line.item);
  }
  document.select(std::move(items));
}

}  // namespace surefoot::editor
