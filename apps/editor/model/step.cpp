#include "editor/model/step.hpp"

namespace surefoot::editor {
namespace {

/// Takes in a later undoing that touches only what the earlier one removes anyway.
template <class Mark>
bool absorb(Splice<Mark>& earlier, const Splice<Mark>& later) {
  if (later.index < earlier.index || later.index + later.items.size() > earlier.index + earlier.count) return false;
  earlier.count = earlier.count + later.count - later.items.size();
  return true;
}

bool absorb(Change& earlier, const Change& later) {
  if (earlier.index() != later.index()) return false;
  if (auto* first = std::get_if<SpliceStrokes>(&earlier)) {
    const auto& second = std::get<SpliceStrokes>(later);
    return first->object == second.object && absorb(first->strokes, second.strokes);
  }
  if (auto* first = std::get_if<SpliceDabs>(&earlier)) {
    const auto& second = std::get<SpliceDabs>(later);
    return first->scatter == second.scatter && absorb(first->dabs, second.dabs);
  }
  return false;
}

}  // namespace

void Gathering::add(Change undoing, std::vector<Change>& changes) {
  if (cover(undoing) || (!changes.empty() && absorb(changes.back(), undoing))) return;
  changes.push_back(std::move(undoing));
}

bool Gathering::cover(Change& undoing) {
  if (auto* poses = std::get_if<Poses>(&undoing)) {
    std::erase_if(*poses, [&](const SetPose& pose) { return pose.object < poses_.size() && poses_[pose.object]; });
    for (const SetPose& pose : *poses) {
      if (pose.object >= poses_.size()) poses_.resize(pose.object + 1);
      poses_[pose.object] = true;
    }
    return poses->empty();
  }
  if (std::holds_alternative<SetPlayer>(undoing)) return !items_.emplace(ItemKind::player, 0).second;
  if (std::holds_alternative<SetSettings>(undoing)) return !items_.emplace(ItemKind::settings, 0).second;
  const auto shift = Shift::of(undoing);
  if (!shift || !shift->is_in_place()) {
    *this = {};
    return false;
  }
  const std::size_t known = items_.size();
  for (const Shift::Run& run : shift->runs()) {
    for (std::size_t i = 0; i < run.count; ++i) items_.emplace(shift->kind(), run.index + i);
  }
  return items_.size() == known;
}

}  // namespace surefoot::editor
