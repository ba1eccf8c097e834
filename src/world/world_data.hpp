#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "geometry/facets.hpp"
#include "surefoot/world.hpp"
#include "world/collider.hpp"
#include "world/lineage.hpp"
#include "world/object_tree.hpp"
#include "world/rigid_motion.hpp"

namespace surefoot {

struct WorldData {
  /// Both are indexed by `ObjectId::index`. A free place keeps its collider's id, from which the next generation
  /// follows.
  std::vector<Collider> colliders;
  std::vector<std::optional<Object>> objects;
  std::vector<std::uint32_t> free_indices;
  /// Indexed in the same way, and meaningful for the colliders that are moving. The tree holds all that they sweep.
  std::vector<RigidMotion> motions;
  /// The indices of those that have been given a movement in this tick.
  std::vector<std::uint32_t> moved;
  ObjectTree tree;
  /// These tell what has changed since an earlier step, and have no say in any result. The revision counts changes, and
  /// the list holds what it was at each collider's last.
  Lineage lineage;
  std::uint64_t revision = 0;
  std::vector<std::uint64_t> revisions;

  void note_change(std::uint32_t index) { revisions[index] = ++revision; }

  [[nodiscard]] bool holds(ObjectId id) const {
    return id.index < objects.size() && objects[id.index] && colliders[id.index].id == id;
  }

  /// Null for an object that is still or gone.
  [[nodiscard]] const RigidMotion* motion_of(ObjectId id) const {
    return !moved.empty() && holds(id) && colliders[id.index].moving ? &motions[id.index] : nullptr;
  }

  [[nodiscard]] Part part_of(FacetId id) const { return {colliders[object_of(id)].id, triangle_of(id)}; }
};

}  // namespace surefoot
