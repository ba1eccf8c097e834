#include "editor/scene/blocks.hpp"

#include <algorithm>
#include <utility>

namespace surefoot::editor {
namespace {

/// So that joining one group is quick, however crowded its block.
constexpr std::size_t most_members = 64;
constexpr double effort_of_a_joined_vertex = 0.08;

}  // namespace

void Blocks::add(std::uint64_t identity, viewer::Batches batches, const viewer::Block& block) {
  if (batches.empty()) return;
  std::list<Group>& groups = blocks_[block];
  auto group =
      std::find_if(groups.begin(), groups.end(), [](const Group& one) { return one.members.size() < most_members; });
  if (group == groups.end()) group = groups.emplace(group);
  group->members.emplace(identity, std::move(batches));
  group->joined.clear();
  homes_.emplace(identity, &*group);
}

void Blocks::remove(std::uint64_t identity) {
  const auto home = homes_.extract(identity);
  if (!home) return;
  home.mapped()->members.erase(identity);
  home.mapped()->joined.clear();
}

bool Blocks::catch_up(Effort& effort, double body_height) {
  for (auto block = blocks_.begin(); block != blocks_.end();) {
    std::list<Group>& groups = block->second;
    groups.remove_if([](const Group& group) { return group.members.empty(); });
    for (Group& group : groups) {
      if (!group.joined.empty()) continue;
      if (effort.is_spent()) return false;
      viewer::Batches all;
      for (const auto& [identity, batches] : group.members) all.insert(all.end(), batches.begin(), batches.end());
      viewer::add_joined(all, body_height, group.joined);
      for (const auto& batch : all) {
        const bool is_copied = viewer::is_worth_joining(*batch->mesh, 1);
        effort.left -=
            1 + (is_copied ? effort_of_a_joined_vertex * static_cast<double>(batch->mesh->vertices.size()) : 0);
      }
    }
    block = groups.empty() ? blocks_.erase(block) : std::next(block);
  }
  return true;
}

void Blocks::show(viewer::RenderScene& picture) const {
  const auto add = [&](const viewer::Batches& some) {
    picture.batches.insert(picture.batches.end(), some.begin(), some.end());
  };
  for (const auto& [block, groups] : blocks_) {
    for (const Group& group : groups) {
      add(group.joined);
      if (!group.joined.empty()) continue;
      for (const auto& [identity, batches] : group.members) add(batches);
    }
  }
}

}  // namespace surefoot::editor
