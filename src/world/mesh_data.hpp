#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "surefoot/mesh.hpp"
#include "world/tree.hpp"
#include "world/tree_build.hpp"

namespace surefoot {

inline Vec3 to_vec3(const Float3& v) { return {v[0], v[1], v[2]}; }

struct MeshTriangle {
  /// The place of its first vertex, and the steps from there to the other two.
  std::uint32_t first;
  std::int16_t to_second;
  std::int16_t to_third;
  /// Its place in the list given to `Mesh::build`.
  std::uint32_t source;

  [[nodiscard]] IndexedTriangle corners() const { return {first, first + to_second, first + to_third}; }
};

struct MeshData {
  static constexpr std::size_t spare_triangles = LeafRun::longest - 1;

  /// The point from which the vertices and the tree are measured.
  Vec3 origin;
  Bounds bounds;
  /// A spare one ends the list, so that any other can be loaded as four floats.
  std::vector<Float3> vertices;
  /// In the order of the tree's leaves. Spare copies of the last follow, so that any leaf can be read as a full one.
  std::vector<MeshTriangle> triangles;
  std::vector<TreeNode> nodes;
  std::size_t dropped = 0;
  bool closed = false;

  [[nodiscard]] Tree tree() const { return {nodes.data(), 0}; }

  [[nodiscard]] std::span<const MeshTriangle> kept_triangles() const {
    return {triangles.data(), triangles.empty() ? 0 : triangles.size() - spare_triangles};
  }

  [[nodiscard]] std::span<const MeshTriangle> triangles_of(std::uint32_t leaf) const {
    const LeafRun run = LeafRun::unpack(leaf);
    return {triangles.data() + run.first, run.count};
  }

  [[nodiscard]] Triangle corners_of(const MeshTriangle& triangle) const {
    const auto [a, b, c] = triangle.corners();
    return {to_vec3(vertices[a]), to_vec3(vertices[b]), to_vec3(vertices[c])};
  }

  [[nodiscard]] FloatBounds bounds_of(const IndexedTriangle& corners) const {
    FloatBounds box{vertices[corners[0]], vertices[corners[0]]};
    box.include({vertices[corners[1]], vertices[corners[1]]});
    box.include({vertices[corners[2]], vertices[corners[2]]});
    return box;
  }
};

/// Copies out the triangles of some leaves whose measure is at most 1, and returns how many.
std::size_t triangles_near(const MeshData& mesh, std::span<const std::uint32_t> leaves, const NearTest& test,
                           std::span<MeshTriangle> near);

}  // namespace surefoot
