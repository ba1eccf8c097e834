#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "base/tolerances.hpp"
#include "character/crowd/member.hpp"
#include "collision/bvh/broad_phase.hpp"

namespace surefoot {

struct CrowdData {
  /// These three are indexed alike.
  std::vector<CrowdMember> members;
  std::vector<CharacterState> states;
  std::vector<Input> inputs;
  /// For each `ObjectId::index`, the member whose capsule last had it.
  std::vector<std::size_t> owners;
  /// Holds all that each member's outcomes cover.
  BroadPhase broad_phase;
  Scratch scratch{1};
  /// Whether any member may ride in this tick.
  bool has_platform_motion = false;

  void update_bounds(std::size_t index, const Bounds& bounds) {
    if (members[index].present) broad_phase.update(static_cast<std::uint32_t>(index), FloatBounds::enclosing(bounds));
  }

  /// Of the members that block this one and may be within `bounds`, the lowest-numbered that passes a test. The shape
  /// of the tree has no say in that.
  template <class Test>
  [[nodiscard]] std::optional<std::size_t> first_neighbour(std::size_t index, const Bounds& bounds,
                                                           const Test& test) const {
    const CrowdMember& member = members[index];
    std::optional<std::size_t> first;
    broad_phase.for_each_near(bounds, member.settings.radius * tolerance::touch_gap, [&](std::size_t other) {
      if (other == index || (first && *first < other)) return;
      if (block_one_another(member, members[other]) && test(other)) first = other;
    });
    return first;
  }
};

/// Takes rides that were proposed apart, and revises them until no two clash. The capsules must be hidden.
void resolve_platforms(CrowdData& crowd, const World& world, double dt);

/// The same for the members' own moves, among their capsules. The states are left as they were.
void resolve_moves(CrowdData& crowd, const World& world, double dt);

}  // namespace surefoot
