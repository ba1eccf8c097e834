#include "checker/surfaces.hpp"

namespace surefoot::checker {

Result<Mesh> mesh_of(const std::vector<Triangle>& triangles) {
  std::vector<Vec3> vertices;
  std::vector<IndexedTriangle> indices;
  for (const Triangle& triangle : triangles) {
    const auto first = static_cast<std::uint32_t>(vertices.size());
    vertices.insert(vertices.end(), {triangle.a, triangle.b, triangle.c});
    indices.push_back({first, first + 1, first + 2});
  }
  return Mesh::build(vertices, indices);
}

}  // namespace surefoot::checker
