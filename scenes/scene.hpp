#pragma once

#include <optional>
#include <variant>
#include <vector>

#include "surefoot/surefoot.hpp"

// Scenes as plain data, so that the same one can be given to a World, to a peer library or to a brute-force check.

namespace surefoot::scenes {

struct TriangleList {
  std::vector<Vec3> vertices;
  std::vector<IndexedTriangle> triangles;
};

struct Solid {
  std::variant<Box, Sphere, Capsule, TriangleList> shape;
  Transform transform;
  /// If set, a world takes this in place of the shape, which lists the same triangles under the same numbers.
  std::optional<Terrain> terrain;
};

struct Scene {
  std::vector<Solid> solids;
};

/// The solids of both, in order.
[[nodiscard]] Scene operator+(Scene first, const Scene& second);
Scene& operator+=(Scene& scene, const Scene& more);

/// The shape that a world takes for a solid. It ends the program if the triangles are refused.
[[nodiscard]] Shape shape_of(const Solid& solid);

/// A world whose objects are the scene's solids, in order.
[[nodiscard]] World build_world(const Scene& scene);

}  // namespace surefoot::scenes
