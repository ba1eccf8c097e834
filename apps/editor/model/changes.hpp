#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <type_traits>
#include <variant>
#include <vector>

#include "editor/model/edit.hpp"
#include "editor/model/item.hpp"

// Edits in the form that the undo stack stores: batched by kind, and checked against the sizes of the level's lists.

namespace surefoot::editor {

/// Splices of one list, sorted and not overlapping. Every index refers to the list as it was before the whole batch.
template <class Record>
struct SpliceBatch {
  std::vector<Splice<Record>> splices;
};

using PoseBatch = std::vector<SetPose>;

using Change = std::variant<SpliceBatch<LevelObject>, SpliceBatch<LevelCharacter>, SpliceBatch<LevelRule>,
                            SpliceBatch<LevelScatter>, SpliceBatch<LevelIntent>, PoseBatch, SpliceStrokes, SpliceDabs,
                            SetPlayer, SetSettings>;

template <class Record>
inline constexpr ItemKind kind_of = std::is_same_v<Record, LevelObject>      ? ItemKind::object
                                    : std::is_same_v<Record, LevelCharacter> ? ItemKind::character
                                    : std::is_same_v<Record, LevelRule>      ? ItemKind::rule
                                    : std::is_same_v<Record, LevelScatter>   ? ItemKind::scatter
                                                                             : ItemKind::intent;

/// The level's list of that record type. It is const if the level is.
template <class Record, class AnyLevel>
auto& list_of(AnyLevel& level) {
  if constexpr (kind_of<Record> == ItemKind::object) return level.objects;
  if constexpr (kind_of<Record> == ItemKind::character) return level.characters;
  if constexpr (kind_of<Record> == ItemKind::rule) return level.rules;
  if constexpr (kind_of<Record> == ItemKind::scatter) return level.scatter;
  if constexpr (kind_of<Record> == ItemKind::intent) return level.intended;
}

/// Calls `visit` with each of the level's item lists, objects first.
template <class Visit>
void for_each_list(Level& level, const Visit& visit) {
  visit(level.objects);
  visit(level.characters);
  visit(level.rules);
  visit(level.scatter);
  visit(level.intended);
}

/// Maps the indices of a list from before a batch of splices to after it.
class IndexRemap {
 public:
  struct Run {
    std::size_t old_index = 0;
    std::size_t old_count = 0;
    std::size_t index = 0;
    std::size_t count = 0;
  };

  /// For a change that has just been applied. Nothing unless it is a batch of splices.
  [[nodiscard]] static std::optional<IndexRemap> of(const Change& applied);

  [[nodiscard]] ItemKind kind() const { return kind_; }
  [[nodiscard]] std::span<const Run> runs() const { return runs_; }
  /// Whether every item kept its index.
  [[nodiscard]] bool is_in_place() const;
  /// Nothing if the item was removed.
  [[nodiscard]] std::optional<std::size_t> new_index(std::size_t old_index) const;

 private:
  ItemKind kind_ = ItemKind::object;
  std::vector<Run> runs_;
};

/// Swaps the change's contents with the level's. That turns the change into its inverse.
void apply_change(Change& change, Level& level);

/// Whether applying the change would leave the level as it is.
[[nodiscard]] bool is_no_op(const Change& change, const Level& level);

/// Applies the edits and returns their inverses, without no-ops. If the result is not valid, the level is rolled back.
[[nodiscard]] Result<std::vector<Change>> apply_edits(std::vector<Edit> edits, Level& level);

}  // namespace surefoot::editor
