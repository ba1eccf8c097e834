#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "editor/model/rule_changes.hpp"
#include "editor/model/undo_entry.hpp"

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

  friend bool operator==(const Revisions&, const Revisions&) = default;
};

/// Adds edits of its own to a document's undo entries, whichever command or tool makes them.
class EditHook {
 public:
  virtual ~EditHook() = default;
  /// Is called before an edit that may be the first of an entry.
  virtual void before_entry() = 0;
  /// Is called when an entry is complete. The edits become its last, unless they would make the level invalid.
  [[nodiscard]] virtual std::vector<Edit> closing_edits() = 0;
};

/// A level that is being edited, with its undo stack and its selection. It is always valid, so it can always be saved.
class EditorDocument {
 public:
  /// `level` must be valid.
  explicit EditorDocument(Level level);

  [[nodiscard]] const Level& level() const { return level_; }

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
  [[nodiscard]] bool is_in_transaction() const { return transaction_.has_value(); }

  /// Each also restores the selection, and returns false if its stack is empty.
  bool undo() { return replay_top(undo_stack_, redo_stack_, &UndoEntry::before); }
  bool redo() { return replay_top(redo_stack_, undo_stack_, &UndoEntry::after); }
  /// Empty if there is nothing to undo, or to redo.
  [[nodiscard]] std::string undo_name() const;
  [[nodiscard]] std::string redo_name() const;

  /// In the order of selecting. Indices are kept up to date as lists change, and removed items drop out.
  [[nodiscard]] std::span<const Item> selection() const { return selection_.items(); }
  [[nodiscard]] bool is_selected(const Item& item) const { return selection_.contains(item); }
  /// Ignores duplicates, and items that the level does not have.
  void select(std::vector<Item> items);

  /// Grows with every change, including undo and redo.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }
  /// Identifies the level's contents: undoing back to an earlier state gives that state's number again.
  [[nodiscard]] std::uint64_t state() const { return state_; }
  /// Parallel to `Level::objects` and `Level::scatter`.
  [[nodiscard]] std::span<const Revisions> object_revisions() const { return object_revisions_; }
  [[nodiscard]] std::span<const Revisions> scatter_revisions() const { return scatter_revisions_; }

  /// Says how the rules and the goals' needs have changed since the last call, by any edit, undo or redo. Empty if they
  /// have not, and while a transaction is open.
  [[nodiscard]] std::string take_notice();
  /// Adds a sentence to the next notice, for a loss that the level does not show, such as a rule left out of a paste.
  void add_to_notice(std::string sentence) { notice_.push_back(std::move(sentence)); }

  /// Hooks are called in the order in which they were added, and each sees the closing edits of those before it.
  void add_hook(EditHook& hook) { hooks_.push_back(&hook); }
  void remove_hook(EditHook& hook) { std::erase(hooks_, &hook); }

  /// Changes the level's file. Paths in the level and in the undo stack are rewritten to lead to the same files.
  void move_to(const std::filesystem::path& file);

 private:
  friend class TransactionHandle;

  Revisions new_revisions();
  void update_revisions(std::vector<Revisions>& revisions, const IndexRemap& index_remap);
  /// Updates the revisions and the selection after a change has been applied.
  void track(const Change& change);
  void record(const std::string& name, std::vector<Change> changes);
  void push(UndoEntry entry);
  void add_closing_edits(EditHook& hook, UndoEntry& entry);
  [[nodiscard]] RuleSnapshot snapshot_rules() const;
  /// Undoes or redoes an entry, which turns it into its inverse.
  void replay(UndoEntry& entry, const UndoEntry::Snapshot& snapshot);
  /// Replays the top entry of one stack, and moves it to the other.
  bool replay_top(std::vector<UndoEntry>& from, std::vector<UndoEntry>& to, UndoEntry::Snapshot UndoEntry::*snapshot);
  [[nodiscard]] bool has_pending_changes() const { return transaction_ && !transaction_->changes.empty(); }

  Level level_;
  Selection selection_;
  std::vector<Revisions> object_revisions_;
  std::vector<Revisions> scatter_revisions_;
  /// The last number that was given out as a revision or a state.
  std::uint64_t last_number_ = 1;
  std::uint64_t state_ = 1;
  std::uint64_t revision_ = 1;

  std::vector<UndoEntry> undo_stack_;
  std::vector<UndoEntry> redo_stack_;
  std::optional<UndoEntry> transaction_;
  std::uint64_t transaction_count_ = 0;
  TransactionMerger merger_;
  std::vector<EditHook*> hooks_;

  /// The rules and the revision at the last notice.
  RuleSnapshot noticed_;
  std::uint64_t noticed_revision_ = 1;
  std::vector<std::string> notice_;
};

/// Lets a drag end the transaction that it began, and no other. After anything else has ended that, it does nothing.
class TransactionHandle {
 public:
  void begin(EditorDocument& document, const std::string& name) {
    document.begin_transaction(name);
    document_ = &document;
    number_ = document.transaction_count_;
  }
  [[nodiscard]] bool is_open() const {
    return document_ != nullptr && document_->is_in_transaction() && document_->transaction_count_ == number_;
  }
  void commit() const {
    if (is_open()) document_->commit_transaction();
  }
  void cancel() const {
    if (is_open()) document_->cancel_transaction();
  }

 private:
  EditorDocument* document_ = nullptr;
  std::uint64_t number_ = 0;
};

}  // namespace surefoot::editor
