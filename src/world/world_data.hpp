#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "geometry/facets.hpp"
#include "surefoot/world.hpp"
#include "world/collider.hpp"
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
