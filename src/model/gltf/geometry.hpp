#pragma once

#include <vector>

#include "surefoot/mesh.hpp"

namespace surefoot::models {

/// Triangles in a mesh's own space. Every vertex is finite and is used.
struct Geometry {
  std::vector<Vec3> vertices;
  std::vector<IndexedTriangle> triangles;
};

}  // namespace surefoot::models
