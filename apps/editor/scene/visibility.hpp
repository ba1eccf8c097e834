#pragma once

#include <cstdint>
#include <span>
#include <unordered_set>

#include "editor/model/document.hpp"

namespace surefoot::editor {

/// Which objects are hidden or locked. It is no part of the level or of its undo history.
class Visibility {
 public:
  /// Objects are known by their `Revisions::uid`, which survives edits to the list.
  using UidSet = std::unordered_set<std::uint64_t>;

  /// These three ignore the items that are not objects.
  void set_hidden(const EditorDocument& document, std::span<const Item> items, bool is_hidden);
  void set_locked(const EditorDocument& document, std::span<const Item> items, bool is_locked);
  /// Hides every object but these.
  void isolate(const EditorDocument& document, std::span<const Item> items);
  void show_all() { hidden_.clear(); }
  void unlock_all() { locked_.clear(); }

  /// A waypoint is as its object is.
  [[nodiscard]] bool is_hidden(const EditorDocument& document, const Item& item) const;
  [[nodiscard]] bool is_locked(const EditorDocument& document, const Item& item) const;
  [[nodiscard]] bool can_edit(const EditorDocument& document, const Item& item) const {
    return !is_hidden(document, item) && !is_locked(document, item);
  }
  [[nodiscard]] std::size_t hidden_count(const EditorDocument& document) const;
  [[nodiscard]] std::size_t locked_count(const EditorDocument& document) const;
  [[nodiscard]] const UidSet& hidden() const { return hidden_; }

  /// Drops what is hidden or locked from the selection, so that no command can reach it.
  void restrict_selection(EditorDocument& document) const;

 private:
  UidSet hidden_;
  UidSet locked_;
};

}  // namespace surefoot::editor
