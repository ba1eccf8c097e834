#include "editor/model/undo_entry.hpp"

namespace surefoot::editor {
namespace {

/// Merges a later inverse into an earlier one, if it touches only strokes that the earlier one removes anyway.
template <class Stroke>
bool merge_into(Splice<Stroke>& earlier, const Splice<Stroke>& later) {
  if (later.index < earlier.index || later.index + later.items.size() > earlier.index + earlier.count) return false;
  earlier.count = earlier.count + later.count - later.items.size();
  return true;
}

bool merge_into(Change& earlier, const Change& later) {
  if (earlier.index() != later.index()) return false;
  if (auto* first = std::get_if<SpliceStrokes>(&earlier)) {
    const auto& second = std::get<SpliceStrokes>(later);
    return first->object == second.object && merge_into(first->strokes, second.strokes);
  }
  if (auto* first = std::get_if<SpliceDabs>(&earlier)) {
    const auto& second = std::get<SpliceDabs>(later);
    return first->scatter == second.scatter && merge_into(first->dabs, second.dabs);
  }
  return false;
}

}  // namespace

void TransactionMerger::add(Change inverse, std::vector<Change>& changes) {
  if (is_redundant(inverse) || (!changes.empty() && merge_into(changes.back(), inverse))) return;
  changes.push_back(std::move(inverse));
}

bool TransactionMerger::is_redundant(Change& inverse) {
  if (auto* poses = std::get_if<PoseBatch>(&inverse)) {
    std::erase_if(*poses, [&](const SetPose& pose) { return pose.object < poses_.size() && poses_[pose.object]; });
    for (const SetPose& pose : *poses) {
      if (pose.object >= poses_.size()) poses_.resize(pose.object + 1);
      poses_[pose.object] = true;
    }
    return poses->empty();
  }
  if (std::holds_alternative<SetPlayer>(inverse)) return !items_.emplace(ItemKind::player, 0).second;
  if (std::holds_alternative<SetSettings>(inverse)) return !items_.emplace(ItemKind::settings, 0).second;
  const auto index_remap = IndexRemap::of(inverse);
  if (!index_remap || !index_remap->is_in_place()) {
    *this = {};
    return false;
  }
  const std::size_t known = items_.size();
  for (const IndexRemap::Run& run : index_remap->runs()) {
    for (std::size_t i = 0; i < run.count; ++i) items_.emplace(index_remap->kind(), run.index + i);
  }
  return items_.size() == known;
}

}  // namespace surefoot::editor
