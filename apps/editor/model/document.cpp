#include "editor/model/document.hpp"

#include <algorithm>
#include <utility>

#include "editor/model/undo_entry.hpp"
#include "level/files.hpp"

namespace surefoot::editor {
namespace {

template <class Record>
void relocate_batch(Change& change, const level::PathRebaser& relocate) {
  auto* batch = std::get_if<SpliceBatch<Record>>(&change);
  if (batch == nullptr) return;
  for (Splice<Record>& splice : batch->splices) {
    for (Record& record : splice.items) relocate(record);
  }
}

}  // namespace

struct EditorDocument::Data {
  Level level;
  Selection selection;
  std::vector<Revisions> object_revisions;
  std::vector<Revisions> scatter_revisions;
  /// The last number that was given out as a revision or a state.
  std::uint64_t last_number = 1;
  std::uint64_t state = 1;
  std::uint64_t revision = 1;

  std::vector<UndoEntry> undo_stack;
  std::vector<UndoEntry> redo_stack;
  std::optional<UndoEntry> transaction;
  std::uint64_t transaction_count = 0;
  TransactionMerger merger;

  Revisions new_revisions() { return {++last_number, ++last_number, ++last_number, ++last_number}; }

  void update_revisions(std::vector<Revisions>& revisions, const IndexRemap& index_remap) {
    if (!index_remap.is_in_place()) {
      const std::vector<Revisions> old = std::exchange(revisions, {});
      auto next = old.begin();
      for (const IndexRemap::Run& run : index_remap.runs()) {
        if (run.count == run.old_count) continue;
        revisions.insert(revisions.end(), next, old.begin() + run.old_index);
        for (std::size_t i = 0; i < run.count; ++i) revisions.push_back(new_revisions());
        next = old.begin() + run.old_index + run.old_count;
      }
      revisions.insert(revisions.end(), next, old.end());
    }
    for (const IndexRemap::Run& run : index_remap.runs()) {
      for (std::size_t i = run.index; i < run.index + run.count; ++i) {
        revisions[i] = {revisions[i].uid, ++last_number, ++last_number, ++last_number};
      }
    }
  }

  /// Updates the revisions and the selection after a change has been applied.
  void track(const Change& change) {
    if (const auto* poses = std::get_if<PoseBatch>(&change)) {
      for (const SetPose& pose : *poses) object_revisions[pose.object].pose = ++last_number;
    } else if (const auto* strokes = std::get_if<SpliceStrokes>(&change)) {
      object_revisions[strokes->object].brush = ++last_number;
    } else if (const auto* dabs = std::get_if<SpliceDabs>(&change)) {
      scatter_revisions[dabs->scatter].brush = ++last_number;
    } else if (const auto index_remap = IndexRemap::of(change)) {
      if (index_remap->kind() == ItemKind::object) update_revisions(object_revisions, *index_remap);
      if (index_remap->kind() == ItemKind::scatter) update_revisions(scatter_revisions, *index_remap);
      selection.remap(*index_remap);
    }
  }

  void record(const std::string& name, std::vector<Change> changes) {
    UndoEntry entry{name, {}, {state, selection}, {}};
    bool has_new_objects = false;
    for (const Change& change : changes) {
      track(change);
      has_new_objects |= std::holds_alternative<SpliceBatch<LevelObject>>(change);
    }
    // A replaced object may have lost waypoints that were selected.
    if (has_new_objects) selection.remove_missing(level);
    state = ++last_number;
    ++revision;
    if (!transaction) {
      entry.changes = std::move(changes);
      push(std::move(entry));
      return;
    }
    if (transaction->changes.empty()) transaction->before = entry.before;
    for (Change& change : changes) merger.add(std::move(change), transaction->changes);
  }

  void push(UndoEntry entry) {
    entry.after = {state, selection};
    undo_stack.push_back(std::move(entry));
    redo_stack.clear();
  }

  void replay(UndoEntry& entry, const UndoEntry::Snapshot& snapshot) {
    selection = {};
    std::reverse(entry.changes.begin(), entry.changes.end());
    for (Change& change : entry.changes) {
      apply_change(change, level);
      track(change);
    }
    state = snapshot.state;
    selection = snapshot.selection;
    ++revision;
  }

  bool undo_or_redo(std::vector<UndoEntry>& from, std::vector<UndoEntry>& to,
                    UndoEntry::Snapshot UndoEntry::*snapshot) {
    if (from.empty()) return false;
    replay(from.back(), from.back().*snapshot);
    to.push_back(std::move(from.back()));
    from.pop_back();
    return true;
  }

  [[nodiscard]] bool has_pending_changes() const { return transaction && !transaction->changes.empty(); }
};

EditorDocument::EditorDocument(Level level) : data_(std::make_unique<Data>()) {
  data_->level = std::move(level);
  const auto fresh = [&] { return data_->new_revisions(); };
  std::generate_n(std::back_inserter(data_->object_revisions), data_->level.objects.size(), fresh);
  std::generate_n(std::back_inserter(data_->scatter_revisions), data_->level.scatter.size(), fresh);
}

EditorDocument::EditorDocument(EditorDocument&& other) noexcept = default;
EditorDocument& EditorDocument::operator=(EditorDocument&& other) noexcept = default;
EditorDocument::~EditorDocument() = default;

const Level& EditorDocument::level() const { return data_->level; }

std::optional<Error> EditorDocument::apply(const std::string& name, std::vector<Edit> edits) {
  auto changes = apply_edits(std::move(edits), data_->level);
  if (!changes) return changes.error();
  if (!changes->empty()) data_->record(name, std::move(*changes));
  return std::nullopt;
}

std::optional<Error> EditorDocument::apply(const std::string& name, std::vector<Edit> edits,
                                           std::vector<Item> selected) {
  const std::uint64_t before = state();
  if (auto error = apply(name, std::move(edits))) return error;
  select(std::move(selected));
  if (state() != before && !is_in_transaction()) data_->undo_stack.back().after.selection = data_->selection;
  return std::nullopt;
}

void EditorDocument::begin_transaction(const std::string& name) {
  commit_transaction();
  data_->transaction = UndoEntry{.name = name};
  data_->merger = {};
  ++data_->transaction_count;
}

void EditorDocument::commit_transaction() {
  if (!data_->transaction) return;
  const std::vector<Change>& changes = data_->transaction->changes;
  if (std::all_of(changes.begin(), changes.end(), [&](const Change& change) { return is_no_op(change, level()); })) {
    // A drag that ends where it began makes no undo entry.
    const Selection selected = data_->selection;
    cancel_transaction();
    data_->selection = selected;
    return;
  }
  data_->push(std::move(*data_->transaction));
  data_->transaction.reset();
}

void EditorDocument::cancel_transaction() {
  if (data_->has_pending_changes()) data_->replay(*data_->transaction, data_->transaction->before);
  data_->transaction.reset();
}

bool EditorDocument::is_in_transaction() const { return data_->transaction.has_value(); }
std::uint64_t EditorDocument::transaction() const { return is_in_transaction() ? data_->transaction_count : 0; }

bool EditorDocument::undo() {
  commit_transaction();
  return data_->undo_or_redo(data_->undo_stack, data_->redo_stack, &UndoEntry::before);
}

bool EditorDocument::redo() {
  commit_transaction();
  return data_->undo_or_redo(data_->redo_stack, data_->undo_stack, &UndoEntry::after);
}

std::string EditorDocument::undo_name() const {
  if (data_->has_pending_changes()) return data_->transaction->name;
  return data_->undo_stack.empty() ? "" : data_->undo_stack.back().name;
}

std::string EditorDocument::redo_name() const {
  return data_->redo_stack.empty() || data_->has_pending_changes() ? "" : data_->redo_stack.back().name;
}

std::span<const Item> EditorDocument::selection() const { return data_->selection.items(); }
bool EditorDocument::is_selected(const Item& item) const { return data_->selection.contains(item); }

void EditorDocument::select(std::vector<Item> items) {
  std::erase_if(items, [&](const Item& item) { return !has_item(level(), item); });
  if (std::equal(items.begin(), items.end(), selection().begin(), selection().end())) return;
  data_->selection = Selection(std::move(items));
}

std::uint64_t EditorDocument::revision() const { return data_->revision; }
std::uint64_t EditorDocument::state() const { return data_->state; }
std::span<const Revisions> EditorDocument::object_revisions() const { return data_->object_revisions; }
std::span<const Revisions> EditorDocument::scatter_revisions() const { return data_->scatter_revisions; }

void EditorDocument::move_to(const std::filesystem::path& file) {
  commit_transaction();
  Data& data = *data_;
  const level::PathRebaser relocate(data.level.file, file);
  for (std::size_t i = 0; i < data.level.objects.size(); ++i) {
    if (relocate(data.level.objects[i])) data.object_revisions[i].content = ++data.last_number;
  }
  for (std::size_t i = 0; i < data.level.scatter.size(); ++i) {
    if (relocate(data.level.scatter[i])) data.scatter_revisions[i].content = ++data.last_number;
  }
  for (std::vector<UndoEntry>* steps : {&data.undo_stack, &data.redo_stack}) {
    for (UndoEntry& entry : *steps) {
      for (Change& change : entry.changes) {
        relocate_batch<LevelObject>(change, relocate);
        relocate_batch<LevelScatter>(change, relocate);
      }
    }
  }
  data.level.file = file;
  ++data.revision;
}

}  // namespace surefoot::editor
