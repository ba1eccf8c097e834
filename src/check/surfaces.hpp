#pragma once

#include <cstddef>
#include <vector>

#include "surefoot/level_shapes.hpp"
#include "surefoot/world.hpp"

// Shapes as triangles and as points, in their own space.

namespace surefoot::checking {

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

/// At most `most` points: some in the corners of triangles, and as many spread evenly over the area.
[[nodiscard]] std::vector<SurfacePoint> points_on(const Shape& shape, std::size_t most);

}  // namespace surefoot::checking
