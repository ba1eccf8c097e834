#include "editor/model/document.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "level/files.hpp"

namespace surefoot::editor {

EditorDocument::EditorDocument(Level level) : level_(std::move(level)) {
  const auto fresh = [&] { return new_revisions(); };
  std::generate_n(std::back_inserter(object_revisions_), level_.objects.size(), fresh);
  std::generate_n(std::back_inserter(scatter_revisions_), level_.scatter.size(), fresh);
  noticed_ = snapshot_rules();
}

std::optional<Error> EditorDocument::apply(const std::string& name, std::vector<Edit> edits) {
  if (!has_pending_changes()) std::ranges::for_each(hooks_, &EditHook::before_entry);
  auto changes = apply_edits(std::move(edits), level_);
  if (!changes) return changes.error();
  if (!changes->empty()) record(name, std::move(*changes));
  return std::nullopt;
}

std::optional<Error> EditorDocument::apply(const std::string& name, std::vector<Edit> edits,
                                           std::vector<Item> selected) {
  const std::uint64_t before = state();
  if (auto error = apply(name, std::move(edits))) return error;
  select(std::move(selected));
  if (state() != before && !is_in_transaction()) undo_stack_.back().after.selection = selection_;
  return std::nullopt;
}

void EditorDocument::begin_transaction(const std::string& name) {
  commit_transaction();
  transaction_ = UndoEntry{.name = name};
  merger_ = {};
  ++transaction_count_;
}

void EditorDocument::commit_transaction() {
  if (!transaction_) return;
  const std::vector<Change>& changes = transaction_->changes;
  if (std::ranges::all_of(changes, [&](const Change& change) { return is_no_op(change, level()); })) {
    // A drag that ends where it began makes no undo entry.
    const Selection selected = selection_;
    cancel_transaction();
    selection_ = selected;
    return;
  }
  push(std::move(*transaction_));
  transaction_.reset();
}

void EditorDocument::cancel_transaction() {
  if (has_pending_changes()) replay(*transaction_, transaction_->before);
  transaction_.reset();
}

bool EditorDocument::replay_top(std::vector<UndoEntry>& from, std::vector<UndoEntry>& to,
                                UndoEntry::Snapshot UndoEntry::*snapshot) {
  commit_transaction();
  if (from.empty()) return false;
  UndoEntry& entry = to.emplace_back(std::move(from.back()));
  from.pop_back();
  replay(entry, entry.*snapshot);
  return true;
}

std::string EditorDocument::undo_name() const {
  if (has_pending_changes()) return transaction_->name;
  return undo_stack_.empty() ? "" : undo_stack_.back().name;
}

std::string EditorDocument::redo_name() const {
  return redo_stack_.empty() || has_pending_changes() ? "" : redo_stack_.back().name;
}

void EditorDocument::select(std::vector<Item> items) {
  std::erase_if(items, [&](const Item& item) { return !has_item(level(), item); });
  if (std::ranges::equal(items, selection())) return;
  selection_ = Selection(std::move(items));
}

RuleSnapshot EditorDocument::snapshot_rules() const {
  RuleSnapshot snapshot{level_.rules};
  for (std::size_t i = 0; i < level_.objects.size(); ++i) {
    const LevelObject& object = level_.objects[i];
    const std::uint64_t uid = object_revisions_[i].uid;
    if (!object.needs.empty() || noticed_.goals.contains(uid)) snapshot.goals[uid] = {object.name, object.needs};
  }
  return snapshot;
}

std::string EditorDocument::take_notice() {
  if (is_in_transaction() || std::exchange(noticed_revision_, revision_) == revision_) return {};
  RuleSnapshot now = snapshot_rules();
  std::ranges::move(describe_changes(noticed_, now), std::back_inserter(notice_));
  noticed_ = std::move(now);
  return summarize(std::exchange(notice_, {}));
}

void EditorDocument::move_to(const std::filesystem::path& file) {
  commit_transaction();
  const level::PathRebaser relocate(level_.file, file);
  for (std::size_t i = 0; i < level_.objects.size(); ++i) {
    if (relocate(level_.objects[i])) object_revisions_[i].content = ++last_number_;
  }
  for (std::size_t i = 0; i < level_.scatter.size(); ++i) {
    if (relocate(level_.scatter[i])) scatter_revisions_[i].content = ++last_number_;
  }
  const auto relocate_batch = [&](auto* batch) {
    if (batch == nullptr) return;
    for (auto& splice : *batch) std::ranges::for_each(splice.items, std::cref(relocate));
  };
  for (std::vector<UndoEntry>* stack : {&undo_stack_, &redo_stack_}) {
    for (UndoEntry& entry : *stack) {
      for (Change& change : entry.changes) {
        relocate_batch(std::get_if<SpliceBatch<LevelObject>>(&change));
        relocate_batch(std::get_if<SpliceBatch<LevelScatter>>(&change));
      }
    }
  }
  level_.file = file;
  ++revision_;
}

Revisions EditorDocument::new_revisions() { return {++last_number_, ++last_number_, ++last_number_, ++last_number_}; }

void EditorDocument::update_revisions(std::vector<Revisions>& revisions, const IndexRemap& index_remap) {
  if (!index_remap.is_in_place()) {
    const std::vector<Revisions> old = std::exchange(revisions, {});
    auto next = old.begin();
    for (const IndexRemap::Run& run : index_remap.runs) {
      if (run.count == run.old_count) continue;
      revisions.insert(revisions.end(), next, old.begin() + run.old_index);
      for (std::size_t i = 0; i < run.count; ++i) revisions.push_back(new_revisions());
      next = old.begin() + run.old_index + run.old_count;
    }
    revisions.insert(revisions.end(), next, old.end());
  }
  for (const IndexRemap::Run& run : index_remap.runs) {
    for (std::size_t i = run.index; i < run.index + run.count; ++i) {
      revisions[i] = {revisions[i].uid, ++last_number_, ++last_number_, ++last_number_};
    }
  }
}

void EditorDocument::track(const Change& change) {
  if (const auto* poses = std::get_if<PoseBatch>(&change)) {
    for (const SetPose& pose : *poses) object_revisions_[pose.object].pose = ++last_number_;
  } else if (const auto* strokes = std::get_if<SpliceStrokes>(&change)) {
    object_revisions_[strokes->object].brush = ++last_number_;
  } else if (const auto* dabs = std::get_if<SpliceDabs>(&change)) {
    scatter_revisions_[dabs->scatter].brush = ++last_number_;
  } else if (const auto index_remap = IndexRemap::of(change)) {
    if (index_remap->kind == ItemKind::object) update_revisions(object_revisions_, *index_remap);
    if (index_remap->kind == ItemKind::scatter) update_revisions(scatter_revisions_, *index_remap);
    selection_.remap(*index_remap);
  }
}

void EditorDocument::record(const std::string& name, std::vector<Change> changes) {
  UndoEntry entry{name, {}, {state_, selection_}, {}};
  bool has_new_objects = false;
  for (const Change& change : changes) {
    track(change);
    has_new_objects |= std::holds_alternative<SpliceBatch<LevelObject>>(change);
  }
  // A replaced object may have lost waypoints that were selected.
  if (has_new_objects) selection_.remove_missing(level_);
  state_ = ++last_number_;
  ++revision_;
  if (!transaction_) {
    entry.changes = std::move(changes);
    push(std::move(entry));
    return;
  }
  if (transaction_->changes.empty()) transaction_->before = entry.before;
  for (Change& change : changes) merger_.add(std::move(change), transaction_->changes);
}

void EditorDocument::add_closing_edits(EditHook& hook, UndoEntry& entry) {
  auto changes = apply_edits(hook.closing_edits(), level_);
  if (!changes || changes->empty()) return;
  for (Change& change : *changes) track(entry.changes.emplace_back(std::move(change)));
  state_ = ++last_number_;
  ++revision_;
}

void EditorDocument::push(UndoEntry entry) {
  for (EditHook* hook : hooks_) add_closing_edits(*hook, entry);
  entry.after = {state_, selection_};
  undo_stack_.push_back(std::move(entry));
  redo_stack_.clear();
}

void EditorDocument::replay(UndoEntry& entry, const UndoEntry::Snapshot& snapshot) {
  selection_ = {};
  std::ranges::reverse(entry.changes);
  for (Change& change : entry.changes) {
    apply_change(change, level_);
    track(change);
  }
  state_ = snapshot.state;
  selection_ = snapshot.selection;
  ++revision_;
}

}  // namespace surefoot::editor
