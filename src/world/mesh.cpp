#include "surefoot/mesh.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>
#include <string>

#include "geometry/capsule_query.hpp"
#include "math/linear.hpp"
#include "world/mesh_data.hpp"

namespace surefoot {
namespace {

/// The bounds of the vertices that the triangles use.
Result<Bounds> checked_bounds(std::span<const Vec3> vertices, std::span<const IndexedTriangle> triangles) {
  if (triangles.size() > Mesh::max_triangles) {
    return Error{std::to_string(triangles.size()) + " triangles are more than the " +
                 std::to_string(Mesh::max_triangles) + " that one mesh can hold"};
  }
  for (std::size_t i = 0; i < vertices.size(); ++i) {
    if (!is_usable(vertices[i])) return Error{"vertex " + std::to_string(i) + " is not finite, or is beyond 1e15"};
  }
  Bounds bounds;
  for (std::size_t i = 0; i < triangles.size(); ++i) {
    for (const std::uint32_t corner : triangles[i]) {
      if (corner >= vertices.size()) {
        return Error{"triangle " + std::to_string(i) + " uses vertex " + std::to_string(corner) +
                     ", but there are only " + std::to_string(vertices.size())};
      }
      bounds = {lesser(bounds.low, vertices[corner]), greater(bounds.high, vertices[corner])};
    }
  }
  return bounds;
}

/// Zero, unless the mesh is far from zero for its size and floats would waste their digits. Either way, subtracting it
/// from a coordinate that is already a float is exact.
double origin_between(double low, double high) {
  const double middle = (low + high) / 2;
  return std::abs(middle) > 2 * (high - low) ? static_cast<float>(middle) : 0;
}

std::uint64_t mixed(std::uint64_t value) {
  value = (value ^ value >> 31) * 0x9e3779b97f4a7c15;
  value = (value ^ value >> 29) * 0xd1342543de82ef95;
  return value ^ value >> 32;
}

std::array<std::uint32_t, 3> bits_of(const Float3& point) {
  std::array<std::uint32_t, 3> bits{};
  std::memcpy(bits.data(), point.data(), sizeof bits);
  return bits;
}

std::uint64_t hash_of(const Float3& point) {
  // Adding zero turns -0 into 0.
  const auto [x, y, z] = bits_of({point[0] + 0.0F, point[1] + 0.0F, point[2] + 0.0F});
  return mixed(mixed(std::uint64_t{x} << 32 | y) + z + 1);
}

/// In a closed surface each edge is run along equally often in both directions. So a sum to which an edge adds a hash,
/// and its reverse subtracts the same, comes to zero. That needs no table of edges, and vertices need not be shared.
bool has_no_open_edge(std::span<const Float3> vertices, std::span<const IndexedTriangle> triangles) {
  std::vector<std::uint64_t> hashes(vertices.size());
  std::transform(vertices.begin(), vertices.end(), hashes.begin(), hash_of);
  std::uint64_t sum = 0;
  for (const IndexedTriangle& triangle : triangles) {
    for (std::size_t i = 0; i < 3; ++i) {
      const std::uint64_t from = hashes[triangle[i]];
      const std::uint64_t to = hashes[triangle[(i + 1) % 3]];
      sum += mixed(from + 3 * to) - mixed(to + 3 * from);
    }
  }
  return sum == 0;
}

std::vector<TreeItem> items_with_area(const MeshData& mesh, std::span<const IndexedTriangle> triangles) {
  std::vector<TreeItem> items;
  items.reserve(triangles.size());
  for (std::uint32_t i = 0; i < triangles.size(); ++i) {
    const auto corner = [&](std::size_t which) { return to_vec3(mesh.vertices[triangles[i][which]]); };
    if (cross(corner(1) - corner(0), corner(2) - corner(0)) != Vec3{}) items.push_back({mesh.bounds_of(triangles[i]), i});
  }
  return items;
}

/// Lists vertices as they come, and finds one again if it came lately. Now and then it lists one twice, which costs
/// only memory. So it needs no table of them all, and the corners of a triangle are never far apart in the list.
class VertexWelder {
 public:
  explicit VertexWelder(std::size_t triangles) : latest_(std::bit_ceil(std::min(8 * triangles, most_places))) {}

  std::uint32_t place_of(const Float3& vertex) {
    std::uint32_t& place = latest_[hash_of(vertex) & (latest_.size() - 1)];
    const auto next = static_cast<std::uint32_t>(vertices.size());
    if (place < next && next - place < memory && bits_of(vertices[place]) == bits_of(vertex)) return place;
    vertices.push_back(vertex);
    return place = next;
  }

  std::vector<Float3> vertices;

 private:
  static constexpr std::size_t most_places = 1 << 16;
  /// It leaves room in a triangle's steps for the corners that are listed after the first.
  static constexpr std::uint32_t memory = std::numeric_limits<std::int16_t>::max() - 3;

  std::vector<std::uint32_t> latest_;
};

/// Stores triangles and vertices in the order of the leaves, so that neighbours in space are neighbours in memory.
void store_in_tree_order(MeshData& mesh, std::span<const TreeItem> items, std::span<const IndexedTriangle> triangles) {
  VertexWelder welder(items.size());
  if (!items.empty()) {
    mesh.triangles.reserve(items.size() + MeshData::spare_triangles);
    for (const TreeItem& item : items) {
      IndexedTriangle corners = triangles[item.index];
      for (std::uint32_t& corner : corners) corner = welder.place_of(mesh.vertices[corner]);
      const auto step_to = [&](std::size_t i) { return static_cast<std::int16_t>(corners[i] - corners[0]); };
      mesh.triangles.push_back({corners[0], step_to(1), step_to(2), item.index});
    }
    mesh.triangles.resize(items.size() + MeshData::spare_triangles, mesh.triangles.back());
    welder.vertices.push_back(welder.vertices.back());
  }
  mesh.vertices = std::vector<Float3>(welder.vertices);
}

}  // namespace

Result<Mesh> Mesh::build(std::span<const Vec3> vertices, std::span<const IndexedTriangle> triangles) {
  const Result<Bounds> given = checked_bounds(vertices, triangles);
  if (!given) return given.error();

  auto mesh = std::make_shared<MeshData>();
  if (const auto& [low, high] = *given; !given->empty()) {
    mesh->origin = {origin_between(low.x, high.x), origin_between(low.y, high.y), origin_between(low.z, high.z)};
  }
  mesh->vertices.reserve(vertices.size());
  for (const Vec3& vertex : vertices) {
    const Vec3 p = vertex - mesh->origin;
    mesh->vertices.push_back({static_cast<float>(p.x), static_cast<float>(p.y), static_cast<float>(p.z)});
  }

  std::vector<TreeItem> items = items_with_area(*mesh, triangles);
  mesh->dropped = triangles.size() - items.size();
  mesh->closed = !items.empty() && has_no_open_edge(mesh->vertices, triangles);
  mesh->nodes = build_tree(items, LeafRun::longest);
  store_in_tree_order(*mesh, items, triangles);
  for (const Float3& vertex : mesh->vertices) mesh->bounds = merged(mesh->bounds, to_vec3(vertex));
  return Mesh(std::move(mesh));
}

std::size_t Mesh::triangle_count() const { return data_->kept_triangles().size(); }
std::size_t Mesh::dropped_count() const { return data_->dropped; }
bool Mesh::is_closed() const { return data_->closed; }
Bounds Mesh::bounds() const { return {data_->bounds.low + data_->origin, data_->bounds.high + data_->origin}; }

std::vector<Triangle> Mesh::triangles() const {
  std::vector<MeshTriangle> ordered(data_->kept_triangles().begin(), data_->kept_triangles().end());
  std::sort(ordered.begin(), ordered.end(), [](const auto& a, const auto& b) { return a.source < b.source; });
  std::vector<Triangle> list;
  list.reserve(ordered.size());
  for (const MeshTriangle& triangle : ordered) {
    const auto [a, b, c] = data_->corners_of(triangle);
    list.push_back({a + data_->origin, b + data_->origin, c + data_->origin});
  }
  return list;
}

std::size_t Mesh::memory_bytes() const {
  return sizeof(MeshData) + data_->vertices.capacity() * sizeof(Float3) +
         data_->triangles.capacity() * sizeof(MeshTriangle) + data_->nodes.capacity() * sizeof(TreeNode);
}

}  // namespace surefoot
