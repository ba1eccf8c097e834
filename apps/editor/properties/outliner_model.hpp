#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "editor/model/document.hpp"

namespace surefoot::editor {

/// The items of a level as lines under headings, and what a click on one selects.
class OutlinerModel {
 public:
  struct Line {
    /// For a heading, only its kind counts.
    Item item;
    bool is_heading = false;
    /// For a heading: how many items of its kind were found, and whether their lines are left out.
    std::size_t count = 0;
    bool is_folded = false;
  };

  /// Catches up with the document, and keeps the items whose name and sort hold every word of `search`.
  void sync(const EditorDocument& document, std::string_view search);
  [[nodiscard]] const std::vector<Line>& lines() const { return lines_; }
  [[nodiscard]] std::optional<std::size_t> line_of(const Item& item) const;

  /// It shows after the next `sync`. A search looks under folded headings too.
  void fold(ItemKind kind, bool is_folded);

  struct Keys {
    /// Adds the item to the selection, or takes it out.
    bool control = false;
    /// Selects all from the item that was last clicked.
    bool shift = false;
  };
  void click(EditorDocument& document, std::size_t line, const Keys& keys);
  /// Selects all that the search finds.
  void select_all(EditorDocument& document) const;

 private:
  void add_list(const Level& level, ItemKind kind);
  void add_if_found(const Level& level, const Item& item);

  std::vector<Line> lines_;
  std::vector<std::string> words_;
  std::string search_;
  std::uint64_t revision_ = 0;
  std::vector<ItemKind> folded_;
  std::optional<Item> anchor_;
};

/// Such as "Objects".
[[nodiscard]] const char* heading_of(ItemKind kind);

}  // namespace surefoot::editor
