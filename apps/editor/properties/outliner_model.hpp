#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "editor/model/document.hpp"

namespace surefoot::editor {

/// The outliner's logic, without any UI: a level's items as lines under headings, with search and selection.
class OutlinerModel {
 public:
  struct Line {
    /// A heading uses only the kind.
    Item item;
    /// Such as "Objects". Null if the line is an item.
    const char* heading = nullptr;
    /// For a heading or a group: how many items are under it, and whether they are folded away.
    std::size_t count = 0;
    bool is_folded = false;
    /// Empty unless the line stands for a whole group, in which case `item` is its first member.
    std::string group;
  };

  /// Rebuilds the lines if needed, keeping the items whose name, type or group holds every word of `search`.
  void sync(const EditorDocument& document, std::string_view search);
  [[nodiscard]] const std::vector<Line>& lines() const { return lines_; }
  /// For a member of a folded group, the group's line.
  [[nodiscard]] std::optional<std::size_t> line_of(const Item& item) const;

  /// Takes effect at the next `sync`. A search ignores folding.
  void fold(ItemKind kind, bool is_folded);

  /// Groups start folded.
  void fold_group(const std::string& group, bool is_folded);
  /// What a line stands for: an item, the members of a group, or nothing if it is a heading.
  [[nodiscard]] std::vector<Item> items_of(const Level& level, std::size_t line) const;

  struct Keys {
    /// Toggles the item in the selection.
    bool control = false;
    /// Selects the range from the item that was clicked last.
    bool shift = false;
  };
  void click(EditorDocument& document, std::size_t line, const Keys& keys);
  /// Selects every item that is listed.
  void select_all(EditorDocument& document) const;

 private:
  void add_list(const Level& level, ItemKind kind, const char* title);
  void add_if_found(const Level& level, const Item& item);
  void add_with_waypoints(const Level& level, const Item& item);
  /// Lists each group where its first member is, with its members under it.
  void add_grouped_objects(const Level& level);

  std::vector<Line> lines_;
  std::string search_;
  std::uint64_t revision_ = 0;
  std::vector<ItemKind> folded_;
  std::set<std::string> open_groups_;
  /// The line of each object that is in a folded group.
  std::map<std::size_t, std::size_t> folded_lines_;
  std::optional<Item> anchor_;
};

}  // namespace surefoot::editor
