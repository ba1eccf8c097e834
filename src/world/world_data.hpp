#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "geometry/facets.hpp"
#include "surefoot/world.hpp"
#include "world/collider.hpp"
#include "world/object_tree.hpp"

namespace surefoot {

struct WorldData {
  /// Both are indexed by `ObjectId::index`. A free place keeps its collider's id, from which the next generation
  /// follows.
  std::vector<Collider> colliders;
  std::vector<std::optional<Object>> objects;
  std::vector<std::uint32_t> free_indices;
  ObjectTree tree;

  [[nodiscard]] bool holds(ObjectId id) const {
    return id.index < objects.size() && objects[id.index] && colliders[id.index].id == id;
  }

  [[nodiscard]] Part part_of(FacetId id) const { return {colliders[object_of(id)].id, triangle_of(id)}; }
};

}  // namespace surefoot
