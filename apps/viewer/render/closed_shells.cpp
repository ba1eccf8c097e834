#include "viewer/render/closed_shells.hpp"

#include <algorithm>

#include "base/hash.hpp"
#include "base/union_find.hpp"

namespace surefoot::viewer::render {
namespace {

/// Re-indexes the triangles so that vertices at the same position share an index. `count` gets the number of indices.
std::vector<IndexedTriangle> welded(std::span<const Vertex> vertices, std::span<const IndexedTriangle> triangles,
                                    std::uint32_t& count) {
  std::vector<std::pair<GpuVec3, std::uint32_t>> corners;
  for (const IndexedTriangle& triangle : triangles) {
    for (const std::uint32_t index : triangle) corners.emplace_back(vertices[index].position, corners.size());
  }
  std::sort(corners.begin(), corners.end());
  std::vector<IndexedTriangle> result(triangles.size());
  count = 0;
  for (std::size_t index = 0; index < corners.size(); ++index) {
    if (index == 0 || corners[index].first != corners[index - 1].first) ++count;
    result[corners[index].second / 3][corners[index].second % 3] = count - 1;
  }
  return result;
}

std::uint64_t edge_hash(std::uint32_t from, std::uint32_t to) { return mix_bits((std::uint64_t{from} << 32U) | to); }

struct Shell {
  /// Sums to 0 if each edge is traversed equally often in both directions, that is, if the shell has no boundary.
  std::uint64_t boundary_hash = 0;
  double volume = 0;
  Bounds bounds;
};

}  // namespace

ClosedShells find_closed_shells(std::span<const Vertex> vertices, std::span<const IndexedTriangle> triangles) {
  std::uint32_t point_count = 0;
  const std::vector<IndexedTriangle> points = welded(vertices, triangles, point_count);
  UnionFind connected;
  connected.grow_to(point_count);
  for (const IndexedTriangle& triangle : points) {
    for (const std::uint32_t point : triangle) connected.join(point, triangle[0]);
  }

  ClosedShells shells;
  std::vector<Shell> components(point_count);
  for (std::size_t index = 0; index < triangles.size(); ++index) {
    shells.shell_of.push_back(connected.root_of(points[index][0]));
    Shell& shell = components[shells.shell_of.back()];
    std::array<Vec3, 3> at;
    for (std::size_t corner = 0; corner < 3; ++corner) {
      const std::uint32_t from = points[index][corner];
      const std::uint32_t to = points[index][(corner + 1) % 3];
      shell.boundary_hash += edge_hash(from, to) - edge_hash(to, from);
      at[corner] = vector_of(vertices[triangles[index][corner]].position);
      shell.bounds = merged(shell.bounds, at[corner]);
    }
    shell.volume += dot(at[0], cross(at[1] - at[0], at[2] - at[0]));
  }
  for (const Shell& shell : components)
    shells.bounds.push_back(shell.boundary_hash == 0 && shell.volume > 0 ? shell.bounds : Bounds{});
  return shells;
}

}  // namespace surefoot::viewer::render
