#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "base/tolerances.hpp"
#include "character/crowd/member.hpp"
#include "collision/bvh/broad_phase.hpp"
#include "surefoot/allocator.hpp"

namespace surefoot {

struct CrowdData : HookedObject {
  /// These three are indexed alike.
  HookedVector<CrowdMember> members;
  HookedVector<CharacterState> states;
  HookedVector<Input> inputs;
  /// For each `ObjectId::index`, the member whose capsule last had it.
  HookedVector<std::size_t> owners;
  /// For each member, the bounds of everywhere that it may be in this tick.
  BroadPhase broad_phase;
  Scratch scratch{1};
  /// Whether any member may be carried or pushed in this tick.
  bool has_platform_motion = false;

  void update_bounds(std::size_t index, const Bounds& bounds) {
    if (members[index].present) broad_phase.update(static_cast<std::uint32_t>(index), FloatBounds::enclosing(bounds));
  }

  /// The lowest-numbered member that blocks this one, may be within `bounds` and passes a test. The answer does not
  /// depend on the shape of the broad phase's tree.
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

/// Revises the members' separate platform motions until no two collide. The proxies must be hidden.
void resolve_platforms(CrowdData& crowd, const World& world, double dt);

/// The same for the members' own moves, with the proxies shown. The states are left as they were.
void resolve_moves(CrowdData& crowd, const World& world, double dt);

}  // namespace surefoot
