#include "editor/model/undo_entry.hpp"

#include "base/overloaded.hpp"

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
  const Overloaded merge{
      [](SpliceStrokes& a, const SpliceStrokes& b) { return a.object == b.object && merge_into(a.strokes, b.strokes); },
      [](SpliceDabs& a, const SpliceDabs& b) { return a.scatter == b.scatter && merge_into(a.dabs, b.dabs); },
      [](const auto& /*a*/, const auto& /*b*/) { return false; }};
  return std::visit(merge, earlier, later);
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
  for (const IndexRemap::Run& run : index_remap->runs) {
    for (std::size_t i = 0; i < run.count; ++i) items_.emplace(index_remap->kind, run.index + i);
  }
  return items_.size() == known;
}

}  // namespace surefoot::editor
