#pragma once

#include <vector>

#include "surefoot/world.hpp"

namespace surefoot::checker {

struct SurfacePoint {
  Vec3 position;
  /// Of length 1, to either side.
  Vec3 normal;
};

[[nodiscard]] Result<Mesh> mesh_of(const std::vector<Triangle>& triangles);

}  // namespace surefoot::checker
