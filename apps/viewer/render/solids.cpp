#include "viewer/render/solids.hpp"

#include <algorithm>

#include "viewer/render/frame.hpp"

#include "base/hash.hpp"
#include "base/union_find.hpp"

namespace surefoot::viewer::render {
namespace {

/// Numbers the distinct positions, and gives each triangle's.
std::vector<Corners> welded(std::span<const Vertex> vertices, std::span<const Corners> triangles,
                            std::uint32_t& count) {
  std::vector<std::pair<Float3, std::uint32_t>> corners;
  for (const Corners& triangle : triangles) {
    for (const std::uint32_t index : triangle) corners.emplace_back(vertices[index].position, corners.size());
  }
  std::sort(corners.begin(), corners.end());
  std::vector<Corners> result(triangles.size());
  count = 0;
  for (std::size_t index = 0; index < corners.size(); ++index) {
    if (index == 0 || corners[index].first != corners[index - 1].first) ++count;
    result[corners[index].second / 3][corners[index].second % 3] = count - 1;
  }
  return result;
}

std::uint64_t edge_digest(std::uint32_t from, std::uint32_t to) { return mix_bits((std::uint64_t{from} << 32U) | to); }

struct Shape {
  /// It comes back to 0 if every edge is run along as often one way as the other.
  std::uint64_t rim = 0;
  double volume = 0;
  Bounds bounds;
};

}  // namespace

Solids find_solids(std::span<const Vertex> vertices, std::span<const Corners> triangles) {
  std::uint32_t point_count = 0;
  const std::vector<Corners> points = welded(vertices, triangles, point_count);
  UnionFind connected;
  connected.grow_to(point_count);
  for (const Corners& triangle : points) {
    for (const std::uint32_t point : triangle) connected.join(point, triangle[0]);
  }

  Solids solids;
  std::vector<Shape> shapes(point_count);
  for (std::size_t index = 0; index < triangles.size(); ++index) {
    solids.shape_of.push_back(connected.root_of(points[index][0]));
    Shape& shape = shapes[solids.shape_of.back()];
    std::array<Vec3, 3> at;
    for (std::size_t corner = 0; corner < 3; ++corner) {
      const std::uint32_t from = points[index][corner];
      const std::uint32_t to = points[index][(corner + 1) % 3];
      shape.rim += edge_digest(from, to) - edge_digest(to, from);
      at[corner] = to_vector(vertices[triangles[index][corner]].position);
      shape.bounds = merged(shape.bounds, at[corner]);
    }
    shape.volume += dot(at[0], cross(at[1] - at[0], at[2] - at[0]));
  }
  for (const Shape& shape : shapes)
    solids.bounds.push_back(shape.rim == 0 && shape.volume > 0 ? shape.bounds : Bounds{});
  return solids;
}

}  // namespace surefoot::viewer::render
