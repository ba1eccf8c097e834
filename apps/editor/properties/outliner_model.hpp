#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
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
    /// For a heading: how many items of its kind match, and whether they are hidden.
    std::size_t count = 0;
    bool is_folded = false;
  };

  /// Rebuilds the lines if needed, keeping the items whose name or type holds every word of `search`.
  void sync(const EditorDocument& document, std::string_view search);
  [[nodiscard]] const std::vector<Line>& lines() const { return lines_; }
  [[nodiscard]] std::optional<std::size_t> line_of(const Item& item) const;

  /// Takes effect at the next `sync`. A search ignores folding.
  void fold(ItemKind kind, bool is_folded);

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

  std::vector<Line> lines_;
  std::string search_;
  std::uint64_t revision_ = 0;
  std::vector<ItemKind> folded_;
  std::optional<Item> anchor_;
};

}  // namespace surefoot::editor
