#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "editor/model/edit.hpp"
#include "editor/model/item.hpp"

namespace surefoot::editor {

/// Revision numbers of an object or a scatter patch, from which a cache can tell what is out of date. They start above
/// 0, only grow, and are never reused.
struct Revisions {
  /// Identifies the item wherever it moves in its list. A splice that replaces n items with n keeps their uids.
  std::uint64_t uid = 0;
  /// Changes with every edit that `pose` and `brush` do not cover.
  std::uint64_t content = 0;
  /// Changes with `SetPose`.
  std::uint64_t pose = 0;
  /// Changes with `SpliceStrokes` or `SpliceDabs`.
  std::uint64_t brush = 0;
};

/// A level that is being edited, with its undo stack and its selection. It is always valid, so it can always be saved.
class EditorDocument {
 public:
  /// `level` must be valid.
  explicit EditorDocument(Level level);
  EditorDocument(EditorDocument&& other) noexcept;
  EditorDocument& operator=(EditorDocument&& other) noexcept;
  ~EditorDocument();

  [[nodiscard]] const Level& level() const;

  /// Applies the edits in order, as one undo entry called `name` or as part of the open transaction. If the result
  /// would not be valid, nothing changes. Edits that change nothing make no entry.
  [[nodiscard]] std::optional<Error> apply(const std::string& name, std::vector<Edit> edits);
  /// Also sets the selection, as part of the same undo entry.
  [[nodiscard]] std::optional<Error> apply(const std::string& name, std::vector<Edit> edits,
                                           std::vector<Item> selected);

  /// A transaction groups the edits of a drag or a brush stroke into one undo entry. Undo, redo and beginning another
  /// transaction all commit the open one.
  void begin_transaction(const std::string& name);
  void commit_transaction();
  /// Rolls back the open transaction's edits.
  void cancel_transaction();
  [[nodiscard]] bool is_in_transaction() const;
  /// The id of the open transaction, or 0. Its owner can tell from it whether something else has ended the transaction.
  [[nodiscard]] std::uint64_t transaction() const;

  /// Each also restores the selection, and returns false if its stack is empty.
  bool undo();
  bool redo();
  /// Empty if there is nothing to undo, or to redo.
  [[nodiscard]] std::string undo_name() const;
  [[nodiscard]] std::string redo_name() const;

  /// In the order of selecting. Indices are kept up to date as lists change, and removed items drop out.
  [[nodiscard]] std::span<const Item> selection() const;
  [[nodiscard]] bool is_selected(const Item& item) const;
  /// Ignores duplicates, and items that the level does not have.
  void select(std::vector<Item> items);

  /// Grows with every change, including undo and redo.
  [[nodiscard]] std::uint64_t revision() const;
  /// Identifies the level's contents: undoing back to an earlier state gives that state's number again.
  [[nodiscard]] std::uint64_t state() const;
  /// Parallel to `Level::objects` and `Level::scatter`.
  [[nodiscard]] std::span<const Revisions> object_revisions() const;
  [[nodiscard]] std::span<const Revisions> scatter_revisions() const;

  /// Changes the level's file. Paths in the level and in the undo stack are rewritten to lead to the same files.
  void move_to(const std::filesystem::path& file);

 private:
  struct Data;
  std::unique_ptr<Data> data_;
};

[[nodiscard]] bool has_item(const Level& level, const Item& item);
/// The number of items of a kind. It is 0 for waypoints, which belong to their objects.
[[nodiscard]] std::size_t count_of(const Level& level, ItemKind kind);
/// Null unless the object follows a path.
[[nodiscard]] const PathMotion* path_of(const LevelObject& object);

}  // namespace surefoot::editor
