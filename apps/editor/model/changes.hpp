#pragma once

#include <cstddef>
#include <optional>
#include <variant>
#include <vector>

#include "editor/model/edit.hpp"
#include "editor/model/item.hpp"

// Edits in the form that the undo stack stores: batched by kind, and checked against the sizes of the level's lists.

namespace surefoot::editor {

/// Splices of one list, sorted and not overlapping. Every index refers to the list as it was before the whole batch.
template <class Record>
using SpliceBatch = std::vector<Splice<Record>>;

using PoseBatch = std::vector<SetPose>;

using Change = std::variant<SpliceBatch<LevelObject>, SpliceBatch<LevelCharacter>, SpliceBatch<LevelRule>,
                            SpliceBatch<LevelScatter>, SpliceBatch<LevelIntent>, SpliceBatch<LevelLane>, PoseBatch,
                            SpliceStrokes, SpliceDabs, SetPlayer, SetSettings>;

/// Maps the indices of a list from before a batch of splices to after it.
struct IndexRemap {
  struct Run {
    std::size_t old_index = 0;
    std::size_t old_count = 0;
    std::size_t index = 0;
    std::size_t count = 0;
  };

  ItemKind kind = ItemKind::object;
  std::vector<Run> runs;

  /// For a change that has just been applied. Nothing unless it is a batch of splices.
  [[nodiscard]] static std::optional<IndexRemap> of(const Change& applied);

  /// Whether every item kept its index.
  [[nodiscard]] bool is_in_place() const;
  /// Nothing if the item was removed.
  [[nodiscard]] std::optional<std::size_t> new_index(std::size_t old_index) const;
};

/// Swaps the change's contents with the level's. That turns the change into its inverse.
void apply_change(Change& change, Level& level);

/// Whether applying the change would leave the level as it is.
[[nodiscard]] bool is_no_op(const Change& change, const Level& level);

/// Applies the edits and returns their inverses, without no-ops. If the result is not valid, the level is rolled back.
[[nodiscard]] Result<std::vector<Change>> apply_edits(std::vector<Edit> edits, Level& level);

}  // namespace surefoot::editor
