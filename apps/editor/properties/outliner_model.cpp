#include "editor/properties/outliner_model.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "editor/model/groups.hpp"
#include "io/text.hpp"

namespace surefoot::editor {

void OutlinerModel::sync(const EditorDocument& document, std::string_view search) {
  if (revision_ == document.revision() && io::trim(search) == search_) return;
  revision_ = document.revision();
  search_ = io::trim(search);

  lines_.clear();
  folded_lines_.clear();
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
  if (search_.empty() ||
      matches_search(name_of(level, item) + ' ' + type_name_of(level, item) + ' ' + group_of(level, item), search_))
    lines_.push_back({item});
}

void OutlinerModel::add_with_waypoints(const Level& level, const Item& item) {
  lines_.push_back({item});
  const PathMotion* path = path_of(level.objects[item.index]);
  for (std::size_t point = 0; path != nullptr && point < path->waypoints.size(); ++point) {
    lines_.push_back({{ItemKind::waypoint, item.index, point}});
  }
}

void OutlinerModel::add_grouped_objects(const Level& level) {
  std::map<std::string_view, std::vector<std::size_t>> groups;
  for (std::size_t i = 0; i < level.objects.size(); ++i) {
    if (!level.objects[i].group.empty()) groups[level.objects[i].group].push_back(i);
  }
  for (std::size_t i = 0; i < level.objects.size(); ++i) {
    const std::string& group = level.objects[i].group;
    if (group.empty()) add_with_waypoints(level, {ItemKind::object, i});
    if (group.empty() || groups[group].front() != i) continue;
    const bool is_folded = !open_groups_.contains(group);
    lines_.push_back({{ItemKind::object, i}, nullptr, groups[group].size(), is_folded, group});
    for (const std::size_t member : groups[group]) {
      if (is_folded) {
        folded_lines_[member] = lines_.size() - 1;
      } else {
        add_with_waypoints(level, {ItemKind::object, member});
      }
    }
  }
}

void OutlinerModel::add_list(const Level& level, ItemKind kind, const char* title) {
  const std::size_t heading = lines_.size();
  const bool is_folded = search_.empty() && std::ranges::find(folded_, kind) != folded_.end();
  lines_.push_back({{kind}, title, count_of(level, kind), is_folded});
  if (kind == ItemKind::object && search_.empty()) {
    if (!is_folded) add_grouped_objects(level);
  } else if (!is_folded) {
    for (std::size_t i = 0; i < count_of(level, kind); ++i) add_if_found(level, {kind, i});
    lines_[heading].count = lines_.size() - heading - 1;
  }
  if (lines_[heading].count == 0) lines_.resize(heading);
}

std::optional<std::size_t> OutlinerModel::line_of(const Item& item) const {
  if (item.kind == ItemKind::object && folded_lines_.contains(item.index)) return folded_lines_.at(item.index);
  const auto line = std::ranges::find_if(
      lines_, [&](const Line& each) { return each.heading == nullptr && each.group.empty() && each.item == item; });
  return line == lines_.end() ? std::nullopt : std::optional<std::size_t>(line - lines_.begin());
}

std::vector<Item> OutlinerModel::items_of(const Level& level, std::size_t line) const {
  if (lines_[line].heading != nullptr) return {};
  return lines_[line].group.empty() ? std::vector{lines_[line].item} : members_of(level, lines_[line].group);
}

void OutlinerModel::fold_group(const std::string& group, bool is_folded) {
  open_groups_.erase(group);
  if (!is_folded) open_groups_.insert(group);
  revision_ = 0;
}

void OutlinerModel::fold(ItemKind kind, bool is_folded) {
  std::erase(folded_, kind);
  if (is_folded) folded_.push_back(kind);
  revision_ = 0;
}

void OutlinerModel::click(EditorDocument& document, std::size_t line, const Keys& keys) {
  const Item item = lines_[line].item;
  if (lines_[line].heading != nullptr) return fold(item.kind, !lines_[line].is_folded);
  const std::vector<Item> clicked = items_of(document.level(), line);
  const auto is_clicked = [&](const Item& one) { return std::ranges::binary_search(clicked, one); };
  std::vector<Item> items;
  if (keys.control) items.assign(document.selection().begin(), document.selection().end());
  // If the selection was changed elsewhere, a range starts from that.
  if (!anchor_ || !document.is_selected(*anchor_))
    anchor_ = document.selection().empty() ? item : document.selection().back();
  if (const auto from = keys.shift ? line_of(*anchor_) : std::nullopt) {
    const bool has_waypoints = item.kind == ItemKind::waypoint || anchor_->kind == ItemKind::waypoint;
    for (std::size_t i = *from; i != line; i += i < line ? 1 : -1) {
      if (has_waypoints || lines_[i].item.kind != ItemKind::waypoint)
        std::ranges::copy(items_of(document.level(), i), std::back_inserter(items));
    }
    std::erase_if(items, is_clicked);
    items.insert(items.end(), clicked.begin(), clicked.end());
  } else {
    if (std::erase_if(items, is_clicked) < clicked.size()) items.insert(items.end(), clicked.begin(), clicked.end());
    anchor_ = item;
  }
  document.select(std::move(items));
}

void OutlinerModel::select_all(EditorDocument& document) const {
  std::vector<Item> items;
  for (std::size_t i = 0; i < lines_.size(); ++i) {
    std::ranges::copy(items_of(document.level(), i), std::back_inserter(items));
  }
  document.select(std::move(items));
}

}  // namespace surefoot::editor
