#include "surefoot/mesh.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <string>

#include "base/linear.hpp"
#include "collision/bvh/build.hpp"
#include "collision/mesh/mesh_data.hpp"
#include "surefoot/allocator.hpp"

namespace surefoot {
namespace {

/// Vertices that are given as doubles, or as strided floats.
class VertexList {
 public:
  explicit VertexList(std::span<const Vec3> vertices) : doubles_(vertices.data()), size_(vertices.size()) {}
  explicit VertexList(const MeshBuffers& buffers)
      : floats_(reinterpret_cast<const std::byte*>(buffers.positions)),
        size_(buffers.vertex_count),
        stride_(buffers.stride) {}

  [[nodiscard]] std::size_t size() const { return size_; }

  Vec3 operator[](std::size_t index) const {
    if (stride_ == 0) return doubles_[index];
    Vec3f point;
    std::memcpy(point.data(), floats_ + index * stride_, sizeof point);
    return to_vec3(point);
  }

 private:
  const Vec3* doubles_ = nullptr;
  const std::byte* floats_ = nullptr;
  std::size_t size_;
  std::size_t stride_ = 0;
};

Error too_many_triangles(std::size_t count) {
  return {std::to_string(count) + " triangles are more than the " + std::to_string(Mesh::max_triangles) +
              " that one mesh can hold",
          ErrorCode::over_limit};
}

/// The bounds of the vertices that the triangles use.
Result<Bounds> checked_bounds(const VertexList& vertices, std::span<const IndexedTriangle> triangles) {
  if (triangles.size() > Mesh::max_triangles) return too_many_triangles(triangles.size());
  for (std::size_t i = 0; i < vertices.size(); ++i) {
    if (!is_usable(vertices[i])) return Error{"vertex " + std::to_string(i) + " is not finite, or is beyond 1e15"};
  }
  HookedVector<std::uint8_t> is_used(vertices.size());
  for (std::size_t i = 0; i < triangles.size(); ++i) {
    for (const std::uint32_t corner : triangles[i]) {
      if (corner >= vertices.size()) {
        return Error{"triangle " + std::to_string(i) + " uses vertex " + std::to_string(corner) +
                     ", but there are only " + std::to_string(vertices.size())};
      }
      is_used[corner] = 1;
    }
  }
  Bounds bounds;
  for (std::size_t i = 0; i < vertices.size(); ++i) {
    if (is_used[i] != 0) bounds = {lesser(bounds.low, vertices[i]), greater(bounds.high, vertices[i])};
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

std::array<std::uint32_t, 3> bits_of(const Vec3f& point) {
  std::array<std::uint32_t, 3> bits{};
  std::memcpy(bits.data(), point.data(), sizeof bits);
  return bits;
}

std::uint64_t hash_of(const Vec3f& point) {
  // Adding zero turns -0 into 0.
  const auto [x, y, z] = bits_of({point[0] + 0.0F, point[1] + 0.0F, point[2] + 0.0F});
  return mixed(mixed(std::uint64_t{x} << 32 | y) + z + 1);
}

/// The vertices as floats. Files repeat a vertex for each normal and color that it has, and a leaf need not.
struct WeldedVertices {
  HookedVector<Vec3f> points;
  HookedVector<std::uint64_t> hashes;
  /// For each, an earlier vertex at the same position, or itself. A duplicate that is missed costs only memory.
  HookedVector<std::uint32_t> welded;

  WeldedVertices(const VertexList& given, const Vec3& origin)
      : points(given.size()), hashes(given.size()), welded(given.size()) {
    constexpr std::size_t most_buckets = 1 << 16;
    HookedVector<std::uint32_t> latest(std::bit_ceil(std::min(4 * given.size(), most_buckets)));
    for (std::size_t i = 0; i < given.size(); ++i) {
      const Vec3 p = given[i] - origin;
      points[i] = {static_cast<float>(p.x), static_cast<float>(p.y), static_cast<float>(p.z)};
      hashes[i] = hash_of(points[i]);
      std::uint32_t& match = latest[hashes[i] & (latest.size() - 1)];
      if (hashes[match] != hashes[i] || bits_of(points[match]) != bits_of(points[i]))
        match = static_cast<std::uint32_t>(i);
      welded[i] = match;
    }
  }
};

/// In a closed surface each edge is used equally often in both directions. So if each edge adds a hash to a sum, and
/// its reverse subtracts the same, the sum is zero. That needs no table of edges, and vertices need not be shared.
bool has_no_open_edge(std::span<const std::uint64_t> hashes, std::span<const IndexedTriangle> triangles) {
  const auto edge = [](std::uint64_t from, std::uint64_t to) {
    return from * std::rotl(to, 32) - to * std::rotl(from, 32);
  };
  std::uint64_t sum = 0;
  for (const auto& [a, b, c] : triangles) {
    sum += edge(hashes[a], hashes[b]) + edge(hashes[b], hashes[c]) + edge(hashes[c], hashes[a]);
  }
  return sum == 0;
}

HookedVector<BvhItem> items_with_area(std::span<const Vec3f> points, std::span<const IndexedTriangle> triangles) {
  HookedVector<BvhItem> items;
  items.reserve(triangles.size());
  for (std::uint32_t i = 0; i < triangles.size(); ++i) {
    const Vec3f& a = points[triangles[i][0]];
    const Vec3f& b = points[triangles[i][1]];
    const Vec3f& c = points[triangles[i][2]];
    if (cross(to_vec3(b) - to_vec3(a), to_vec3(c) - to_vec3(a)) == Vec3{}) continue;
    BvhItem& item = items.emplace_back();
    SUREFOOT_UNROLL(3)
    for (std::size_t axis = 0; axis < 3; ++axis) {
      item.bounds.low[axis] = std::min(std::min(a[axis], b[axis]), c[axis]);
      item.bounds.high[axis] = std::max(std::max(a[axis], b[axis]), c[axis]);
    }
    item.index = i;
  }
  return items;
}

class LeafWriter {
 public:
  LeafWriter(const WeldedVertices& vertices, std::span<const IndexedTriangle> triangles)
      : vertices_(vertices), triangles_(triangles), local_indices_(vertices.points.size()) {
    words_.reserve(usual_words_each * triangles.size() + MeshLeaf::readable_words);
  }

  /// Refuses triangles that have too many vertices between them.
  std::optional<std::uint32_t> write(std::span<const BvhItem> items) {
    MeshLeaf::Head head{};
    std::array<std::uint32_t, MeshLeaf::most + 3> listed{};
    std::size_t count = 0;
    for (std::size_t i = 0; i < items.size(); ++i) {
      std::array<std::size_t, 3> corners{};
      SUREFOOT_UNROLL(3)
      for (std::size_t corner = 0; corner < 3; ++corner) {
        // An index left over from another leaf fails the check, and a new vertex then finds itself at the end.
        const std::uint32_t vertex = vertices_.welded[triangles_[items[i].index][corner]];
        listed[count] = vertex;
        const std::size_t before = std::min<std::size_t>(local_indices_[vertex], count);
        const std::size_t place = count - (count - before) * (listed[before] == vertex ? 1 : 0);
        corners[corner] = local_indices_[vertex] = static_cast<std::uint8_t>(place);
        count += place == count ? 1 : 0;
      }
      if (count > MeshLeaf::most) return std::nullopt;
      head.set_corners(i, corners);
    }
    head.set_counts(items.size(), count);

    const std::size_t start = words_.size();
    words_.resize(start + MeshLeaf::words_for(items.size(), count));
    std::memcpy(&words_[start], &head, sizeof head);
    float* body = &words_[start + MeshLeaf::head_words];
    for (std::size_t i = 0; i < count; ++i) {
      const Vec3f& point = vertices_.points[listed[i]];
      body[i] = point[0];
      body[count + i] = point[1];
      body[2 * count + i] = point[2];
    }
    for (std::size_t i = 0; i < items.size(); ++i) std::memcpy(body + 3 * count + i, &items[i].index, sizeof(float));
    return static_cast<std::uint32_t>(start / MeshLeaf::word_step);
  }

  HookedVector<float> finish() {
    words_.resize(words_.size() + MeshLeaf::readable_words);
    // A copy, since `shrink_to_fit` does nothing in libstdc++ when exceptions are off.
    return words_;
  }

 private:
  static constexpr std::size_t usual_words_each = 7;

  const WeldedVertices& vertices_;
  std::span<const IndexedTriangle> triangles_;
  /// For each vertex, its index in the last leaf that had it.
  HookedVector<std::uint8_t> local_indices_;
  HookedVector<float> words_;
};

void build_leaves_and_bvh(MeshData& mesh, const WeldedVertices& vertices, std::span<const IndexedTriangle> triangles) {
  LeafWriter writer(vertices, triangles);
  {
    HookedVector<BvhItem> items = items_with_area(vertices.points, triangles);
    mesh.kept = items.size();
    mesh.nodes = build_bvh(items, MeshLeaf::most, [&](std::span<const BvhItem> some) { return writer.write(some); });
  }
  mesh.words = writer.finish();
}

HookedVector<Vec3> distinct_vertices(const MeshData& mesh) {
  HookedVector<Vec3> corners;
  mesh.for_each_triangle([&](const MeshLeaf& leaf, std::size_t index) {
    for (std::size_t i = 0; index == 0 && i < leaf.vertex_count(); ++i) corners.push_back(leaf.vertex(i));
  });
  std::ranges::sort(corners, {}, [](const Vec3& corner) { return std::array{corner.x, corner.y, corner.z}; });
  corners.erase(std::unique(corners.begin(), corners.end()), corners.end());
  return corners;
}

/// Empty if a vertex is in front of a face, or if there are too many faces to try each against every vertex.
HookedVector<Vec3> corners_if_convex(const MeshData& mesh) {
  constexpr std::size_t max_triangles = 4096;
  if (mesh.kept > max_triangles) return {};
  const HookedVector<Vec3> corners = distinct_vertices(mesh);
  const double rounding = tolerance::box_slack * length_squared(mesh.bounds.high - mesh.bounds.low);
  bool is_convex = true;
  mesh.for_each_triangle([&](const MeshLeaf& leaf, std::size_t index) {
    const Triangle face = leaf.triangle(index);
    const Vec3 normal = cross(face.b - face.a, face.c - face.a);
    // Rounding a corner tilts a face by more the thinner that is.
    const double limit = dot(normal, face.a) + rounding * (length(face.b - face.a) + length(face.c - face.a));
    is_convex = is_convex && std::ranges::all_of(corners, [&](const Vec3& at) { return dot(normal, at) <= limit; });
  });
  return is_convex ? corners : HookedVector<Vec3>();
}

Result<std::shared_ptr<MeshData>> build_mesh_data(const VertexList& vertices,
                                                  std::span<const IndexedTriangle> triangles,
                                                  const MeshMaterials& materials, const MeshOptions& options) {
  const Result<Bounds> given = checked_bounds(vertices, triangles);
  if (!given) return given.error();
  if (!materials.of_triangle.empty() && materials.of_triangle.size() != triangles.size()) {
    return Error{"materials: must have one entry for each triangle, or none"};
  }
  if (std::ranges::any_of(materials.of_triangle, [&](std::size_t index) { return index >= materials.names.size(); })) {
    return Error{"materials: a triangle has an index beyond the names"};
  }

  HookedVector<IndexedTriangle> reversed;
  if (options.clockwise) {
    reversed.assign(triangles.begin(), triangles.end());
    for (IndexedTriangle& corners : reversed) std::swap(corners[1], corners[2]);
    triangles = reversed;
  }

  auto mesh = make_hooked_shared<MeshData>();
  mesh->material_names.reserve(materials.names.size());
  for (const std::string_view name : materials.names) mesh->material_names.emplace_back(name);
  mesh->material_of_triangle.assign(materials.of_triangle.begin(), materials.of_triangle.end());
  if (const auto& [low, high] = *given; !given->empty()) {
    mesh->origin = {origin_between(low.x, high.x), origin_between(low.y, high.y), origin_between(low.z, high.z)};
  }
  const WeldedVertices stored(vertices, mesh->origin);
  build_leaves_and_bvh(*mesh, stored, triangles);
  mesh->dropped = triangles.size() - mesh->kept;
  mesh->closed = mesh->kept > 0 && has_no_open_edge(stored.hashes, triangles);
  mesh->solid = mesh->closed && options.solid;
  FloatBounds whole;
  for (std::size_t slot = 0; slot < BvhNode::slots; ++slot) whole.include(mesh->nodes.front().bounds(slot));
  mesh->bounds = {to_vec3(whole.low), to_vec3(whole.high)};
  if (mesh->solid) mesh->convex_corners = corners_if_convex(*mesh);
  return mesh;
}

template <class Index>
Result<HookedVector<IndexedTriangle>> indexed_triangles(std::span<const Index> indices) {
  if (indices.size() % 3 != 0) return Error{"indices: their number must be a multiple of 3"};
  if (indices.size() / 3 > Mesh::max_triangles) return too_many_triangles(indices.size() / 3);
  HookedVector<IndexedTriangle> triangles(indices.size() / 3);
  for (std::size_t i = 0; i < indices.size(); ++i) triangles[i / 3][i % 3] = indices[i];
  return triangles;
}

}  // namespace

Result<Mesh> Mesh::build(std::span<const Vec3> vertices, std::span<const IndexedTriangle> triangles,
                         const MeshMaterials& materials, const MeshOptions& options) {
  const auto data = build_mesh_data(VertexList(vertices), triangles, materials, options);
  if (!data) return data.error();
  return Mesh(*data);
}

Result<Mesh> Mesh::from_buffers(const MeshBuffers& buffers, const MeshMaterials& materials,
                                const MeshOptions& options) {
  if (buffers.stride < sizeof(Vec3f)) return Error{"stride: is in bytes, and must be at least 12"};
  if (buffers.positions == nullptr && buffers.vertex_count > 0) return Error{"positions: must not be null"};
  const auto triangles = std::visit([](auto indices) { return indexed_triangles(indices); }, buffers.indices);
  if (!triangles) return triangles.error();
  const auto data = build_mesh_data(VertexList(buffers), *triangles, materials, options);
  if (!data) return data.error();
  return Mesh(*data);
}

Result<Mesh> Mesh::convex(std::span<const Vec3> vertices, std::span<const IndexedTriangle> triangles) {
  const auto data = build_mesh_data(VertexList(vertices), triangles, {}, {.solid = true});
  if (!data) return data.error();
  (*data)->is_made_convex = true;
  if ((*data)->convex_corners.empty()) (*data)->convex_corners = distinct_vertices(**data);
  return Mesh(*data);
}

std::size_t Mesh::triangle_count() const { return data_->kept; }
std::size_t Mesh::dropped_count() const { return data_->dropped; }
bool Mesh::is_closed() const { return data_->closed; }
bool Mesh::is_convex() const { return data_->is_made_convex && !data_->convex_corners.empty(); }
Bounds Mesh::bounds() const { return {data_->bounds.low + data_->origin, data_->bounds.high + data_->origin}; }

std::string_view Mesh::material(std::uint32_t index) const {
  if (index >= data_->material_of_triangle.size()) return {};
  return data_->material_names[data_->material_of_triangle[index]];
}

std::vector<Triangle> Mesh::triangles() const {
  // Each triangle is put at its source index, and then the gaps of the dropped ones are closed.
  std::vector<Triangle> list(data_->kept + data_->dropped);
  HookedVector<bool> is_kept(list.size());
  data_->for_each_triangle([&](const MeshLeaf& leaf, std::size_t index) {
    const auto [a, b, c] = leaf.triangle(index);
    list[leaf.source(index)] = {a + data_->origin, b + data_->origin, c + data_->origin};
    is_kept[leaf.source(index)] = true;
  });
  std::size_t count = 0;
  for (std::size_t source = 0; source < list.size(); ++source) {
    if (is_kept[source]) list[count++] = list[source];
  }
  list.resize(count);
  return list;
}

std::optional<Triangle> MeshData::stored_triangle(std::uint32_t source) const {
  if (source >= kept + dropped || kept == 0) return std::nullopt;
  const std::scoped_lock lock(leaf_ids_mutex_);
  if (leaf_ids_.empty()) {
    // A dropped triangle is left with the first leaf, and is not found there.
    leaf_ids_.resize(kept + dropped);
    for_each_triangle([&](const MeshLeaf& one, std::size_t index) {
      leaf_ids_[one.source(index)] = static_cast<std::uint32_t>((one.words() - words.data()) / MeshLeaf::word_step);
    });
  }
  const MeshLeaf holder = leaf(leaf_ids_[source]);
  for (std::size_t index = 0; index < holder.size(); ++index) {
    if (holder.source(index) == source) return holder.triangle(index);
  }
  return std::nullopt;
}

std::optional<Triangle> Mesh::triangle(std::uint32_t index) const {
  const std::optional<Triangle> stored = data_->stored_triangle(index);
  if (!stored) return std::nullopt;
  return Triangle{stored->a + data_->origin, stored->b + data_->origin, stored->c + data_->origin};
}

std::size_t Mesh::memory_bytes() const {
  const auto bytes_of = [](const auto& list) { return list.capacity() * sizeof(list[0]); };
  std::size_t bytes = sizeof(MeshData) + bytes_of(data_->words) + bytes_of(data_->nodes) +
                      bytes_of(data_->material_names) + bytes_of(data_->material_of_triangle) +
                      bytes_of(data_->convex_corners);
  for (const HookedString& name : data_->material_names) bytes += name.size();
  return bytes;
}

}  // namespace surefoot
