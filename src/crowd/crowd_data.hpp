#pragma once

#include <cstddef>
#include <vector>

#include "crowd/member.hpp"
#include "world/object_tree.hpp"

namespace surefoot {

struct CrowdData {
  /// These three are indexed alike.
  std::vector<Member> members;
  std::vector<CharacterState> states;
  std::vector<Input> inputs;
  /// For each `ObjectId::index`, the member whose capsule last had it.
  std::vector<std::size_t> owners;
  /// Holds all that each member's outcomes cover.
  ObjectTree reaches;
  Scratch scratch{1};
};

/// Takes outcomes that were proposed apart, and revises them until no two clash. The states are left as they were.
void resolve_traffic(CrowdData& crowd, World& world, double dt);

}  // namespace surefoot
