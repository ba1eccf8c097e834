#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "editor/model/changes.hpp"
#include "editor/model/selection.hpp"

namespace surefoot::editor {

/// One entry of the history. Carrying out its changes from the last to the first crosses it, either way.
struct UndoEntry {
  struct Snapshot {
    std::uint64_t state = 0;
    Selection selection;
  };

  std::string name;
  std::vector<Change> changes;
  Snapshot before;
  Snapshot after;
};

/// Gathers the undoings of a gesture, leaving out those that earlier ones make needless.
class TransactionMerger {
 public:
  void add(Change inverse, std::vector<Change>& changes);

 private:
  /// Returns whether all that the undoing would bring back is kept already.
  bool is_redundant(Change& inverse);

  /// What has its old value kept, since the last change that moved items about.
  std::vector<bool> poses_;
  std::set<std::pair<ItemKind, std::size_t>> items_;
};

}  // namespace surefoot::editor
