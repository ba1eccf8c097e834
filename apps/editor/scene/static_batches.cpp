#include "editor/scene/static_batches.hpp"

#include <algorithm>
#include <utility>

namespace surefoot::editor {
namespace {

/// Keeps the rebuild of one group quick, however crowded its cell is.
constexpr std::size_t max_members = 64;
constexpr double cost_of_combined_vertex = 0.08;

}  // namespace

void StaticBatches::add(std::uint64_t uid, viewer::BatchList batches, const viewer::BatchCell& cell) {
  if (batches.empty()) return;
  std::list<Group>& groups = cells_[cell];
  auto group = std::ranges::find_if(groups, [](const Group& one) { return one.members.size() < max_members; });
  if (group == groups.end()) group = groups.emplace(group);
  group->members.emplace(uid, std::move(batches));
  group->combined.clear();
  group_of_.emplace(uid, &*group);
}

void StaticBatches::remove(std::uint64_t uid) {
  const auto entry = group_of_.extract(uid);
  if (!entry) return;
  entry.mapped()->members.erase(uid);
  entry.mapped()->combined.clear();
}

bool StaticBatches::rebuild(FrameBudget& budget, double body_height) {
  for (auto cell = cells_.begin(); cell != cells_.end();) {
    std::list<Group>& groups = cell->second;
    groups.remove_if([](const Group& group) { return group.members.empty(); });
    for (Group& group : groups) {
      if (!group.combined.empty()) continue;
      if (budget.is_spent()) return false;
      viewer::BatchList all;
      for (const auto& [uid, batches] : group.members) all.insert(all.end(), batches.begin(), batches.end());
      viewer::add_merged(all, body_height, group.combined);
      for (const auto& batch : all) {
        const bool is_copied = viewer::is_worth_merging(*batch->mesh, 1);
        budget.left -=
            1 + (is_copied ? cost_of_combined_vertex * static_cast<double>(batch->mesh->vertices.size()) : 0);
      }
    }
    cell = groups.empty() ? cells_.erase(cell) : std::next(cell);
  }
  return true;
}

void StaticBatches::show(viewer::RenderScene& render_scene, const Visibility::UidSet& hidden) const {
  const auto add = [&](const viewer::BatchList& some) {
    render_scene.batches.insert(render_scene.batches.end(), some.begin(), some.end());
  };
  const auto is_hidden = [&](const auto& member) { return hidden.contains(member.first); };
  for (const auto& [cell, groups] : cells_) {
    for (const Group& group : groups) {
      if (!group.combined.empty() && (hidden.empty() || std::ranges::none_of(group.members, is_hidden))) {
        add(group.combined);
        continue;
      }
      for (const auto& member : group.members) {
        if (!is_hidden(member)) add(member.second);
      }
    }
  }
}

}  // namespace surefoot::editor
