#pragma once

#include <optional>
#include <vector>

#include "surefoot/level_shapes.hpp"
#include "surefoot/world.hpp"

// Shapes as triangles, in their own space.

namespace surefoot::checker {

struct SurfacePoint {
  Vec3 position;
  /// Of length 1, to either side.
  Vec3 normal;
};

/// Those of a sphere or a capsule only come close to it.
[[nodiscard]] std::vector<Triangle> triangles_of(const Shape& shape);

/// The closed space in which an arc is hit by a body of no size.
[[nodiscard]] std::vector<Triangle> triangles_of(const ArcShape& arc);

[[nodiscard]] Result<Mesh> mesh_of(const std::vector<Triangle>& triangles);

/// The capsule that a sphere or a capsule is.
[[nodiscard]] std::optional<Capsule> as_capsule(const Shape& shape);

}  // namespace surefoot::checker
