#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "editor/model/changes.hpp"
#include "editor/model/selection.hpp"

namespace surefoot::editor {

/// One entry of the undo stack. Applying its changes from last to first undoes it, and doing so again redoes it.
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

/// Collects the inverse changes of a transaction, and drops or merges those that earlier ones make redundant.
class TransactionMerger {
 public:
  void add(Change inverse, std::vector<Change>& changes);

 private:
  /// Removes poses that are saved already, and returns whether nothing new is left to restore.
  bool is_redundant(Change& inverse);

  /// The poses and items whose old values are saved, since the last change that shifted indices.
  std::vector<bool> poses_;
  std::set<std::pair<ItemKind, std::size_t>> items_;
};

}  // namespace surefoot::editor
