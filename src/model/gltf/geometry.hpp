#pragma once

#include <vector>

#include "surefoot/model_looks.hpp"

namespace surefoot::models {

/// Triangles in a mesh's own space. Every vertex is finite and is used.
struct Geometry {
  std::vector<Vec3> vertices;
  std::vector<IndexedTriangle> triangles;
  /// These are only read for a look.
  std::vector<ModelShade> shades;
  std::uint32_t material = 0;
};

}  // namespace surefoot::models
