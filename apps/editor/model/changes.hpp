#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <type_traits>
#include <variant>
#include <vector>

#include "editor/model/edit.hpp"
#include "editor/model/item.hpp"

// Edits as the history keeps them: runs of one kind are packed, and each has been checked against the level's lists.

namespace surefoot::editor {

/// Splices of one list that are in order and do not overlap. All their indices are of the list before any of them.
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

/// It is const if the level is.
template <class Record, class AnyLevel>
auto& list_of(AnyLevel& level) {
  if constexpr (kind_of<Record> == ItemKind::object) return level.objects;
  if constexpr (kind_of<Record> == ItemKind::character) return level.characters;
  if constexpr (kind_of<Record> == ItemKind::rule) return level.rules;
  if constexpr (kind_of<Record> == ItemKind::scatter) return level.scatter;
  if constexpr (kind_of<Record> == ItemKind::intent) return level.intended;
}

/// What a batch that has just been carried out did to the places in its list.
class IndexRemap {
 public:
  struct Run {
    std::size_t old_index = 0;
    std::size_t old_count = 0;
    std::size_t index = 0;
    std::size_t count = 0;
  };

  /// Nothing for any other change.
  [[nodiscard]] static std::optional<IndexRemap> of(const Change& applied);

  [[nodiscard]] ItemKind kind() const { return kind_; }
  [[nodiscard]] std::span<const Run> runs() const { return runs_; }
  /// Whether every item is where it was.
  [[nodiscard]] bool is_in_place() const;
  /// Where an item is now. Nothing if it was removed.
  [[nodiscard]] std::optional<std::size_t> new_index(std::size_t old_index) const;

 private:
  ItemKind kind_ = ItemKind::object;
  std::vector<Run> runs_;
};

/// Swaps a change with the level, which turns it into its own undoing.
void apply_change(Change& change, Level& level);

/// Whether carrying it out would leave the level equal to what it is.
[[nodiscard]] bool is_no_op(const Change& change, const Level& level);

/// Carries out the edits and gives their undoings, without those that changed nothing. If the level would not be valid,
/// it is left as it was.
[[nodiscard]] Result<std::vector<Change>> apply_edits(std::vector<Edit> edits, Level& level);

}  // namespace surefoot::editor
