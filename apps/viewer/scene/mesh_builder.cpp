#include "viewer/scene/mesh_builder.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <tuple>
#include <utility>

#include "base/linear.hpp"

namespace surefoot::viewer {
namespace {

/// Few enough that most of a level is culled, and enough that a draw call is worth its cost.
constexpr std::size_t chunk_triangles = 4096;
constexpr std::uint32_t unmapped = std::numeric_limits<std::uint32_t>::max();

struct ChunkTriangle {
  GpuVec3 center{};
  std::uint32_t submesh = 0;
  std::uint32_t first_index = 0;
};

std::size_t longest_axis(const Vec3& size) {
  if (size.x >= size.y && size.x >= size.z) return 0;
  return size.y >= size.z ? 1 : 2;
}

Color shade_for(const GpuVec3& normal, const CheckerPalette& palette) {
  // Walls that face different ways differ a little, so that corners show in the shade too.
  const Color wall = palette.wall * (1 - 0.22 * normal[0] * normal[0]);
  return mixed(wall, palette.floor, std::clamp((std::abs(normal[1]) - 0.55) / 0.35, 0.0, 1.0));
}

class Chunker {
 public:
  explicit Chunker(const MeshBuilder& builder) : builder_(builder) {
    for (const MeshBuilder::Submesh& submesh : builder.submeshes)
      remap_.emplace_back(submesh.geometry.vertices.size(), unmapped);
  }

  std::shared_ptr<const RenderMesh> chunk_of(std::span<ChunkTriangle> triangles) {
    std::sort(triangles.begin(), triangles.end(),
              [](auto& a, auto& b) { return std::tie(a.submesh, a.first_index) < std::tie(b.submesh, b.first_index); });
    auto mesh = std::make_shared<RenderMesh>();
    mesh->origin = builder_.origin;
    for (const ChunkTriangle& triangle : triangles) add(triangle, *mesh);
    for (const ChunkTriangle& triangle : triangles) {
      for (const std::uint32_t vertex : corners_of(triangle)) remap_[triangle.submesh][vertex] = unmapped;
    }
    return mesh;
  }

 private:
  [[nodiscard]] std::span<const std::uint32_t> corners_of(const ChunkTriangle& triangle) const {
    return std::span(builder_.submeshes[triangle.submesh].geometry.indices).subspan(triangle.first_index, 3);
  }

  void add(const ChunkTriangle& triangle, RenderMesh& mesh) {
    const MeshBuilder::Submesh& submesh = builder_.submeshes[triangle.submesh];
    if (mesh.sections.empty() || mesh.sections.back().material != submesh.material) {
      mesh.sections.push_back({static_cast<std::uint32_t>(mesh.indices.size()), 0, submesh.material});
    }
    mesh.sections.back().index_count += 3;
    for (const std::uint32_t vertex : corners_of(triangle)) {
      std::uint32_t& copy = remap_[triangle.submesh][vertex];
      if (copy == unmapped) {
        copy = static_cast<std::uint32_t>(mesh.vertices.size());
        mesh.vertices.push_back(submesh.geometry.vertices[vertex]);
        mesh.bounds = merged(mesh.bounds, mesh.origin + vector_of(mesh.vertices.back().position));
      }
      mesh.indices.push_back(copy);
    }
  }

  const MeshBuilder& builder_;
  /// For each vertex of each submesh, its index in the chunk being built.
  std::vector<std::vector<std::uint32_t>> remap_;
};

std::vector<ChunkTriangle> triangles_in(const MeshBuilder& builder) {
  std::vector<ChunkTriangle> triangles;
  for (std::uint32_t submesh = 0; submesh < builder.submeshes.size(); ++submesh) {
    const MeshGeometry& geometry = builder.submeshes[submesh].geometry;
    const auto at = [&](std::size_t corner) { return vector_of(geometry.vertices[geometry.indices[corner]].position); };
    for (std::uint32_t i = 0; i < geometry.indices.size(); i += 3) {
      const Vec3 center = (at(i) + at(i + 1) + at(i + 2)) / 3;
      // A size that is valid as a double may overflow a float.
      if (is_finite(center)) triangles.push_back({floats_of(center), submesh, i});
    }
  }
  return triangles;
}

}  // namespace

MeshBuilder transformed(MeshBuilder builder, const Transform& transform) {
  if (transform == Transform{}) return builder;
  builder.origin = transform_point(transform, builder.origin);
  for (MeshBuilder::Submesh& submesh : builder.submeshes) {
    submesh.geometry = transformed(std::move(submesh.geometry), {{}, transform.rotation, transform.scale});
  }
  return builder;
}

void append(MeshBuilder& builder, MeshBuilder other) {
  if (builder.submeshes.empty()) builder.origin = other.origin;
  for (MeshBuilder::Submesh& submesh : other.submeshes) {
    submesh.geometry = transformed(std::move(submesh.geometry), {other.origin - builder.origin});
    builder.submeshes.push_back(std::move(submesh));
  }
}

void taper(MeshBuilder& builder, double share) {
  Bounds bounds;
  for (const MeshBuilder::Submesh& submesh : builder.submeshes) bounds = merged(bounds, bounds_of(submesh.geometry));
  const double height = bounds.high.y - bounds.low.y;
  if (!(height > 0)) return;
  const Vec3 center = center_of(bounds);
  for (MeshBuilder::Submesh& submesh : builder.submeshes) {
    for (Vertex& vertex : submesh.geometry.vertices) {
      const Vec3 at = vector_of(vertex.position) - center;
      const double width = 1 + (share - 1) * (at.y / height + 0.5);
      vertex.position = floats_of(center + Vec3{at.x * width, at.y, at.z * width});
    }
    submesh.geometry = with_normals(submesh.geometry, 40);
  }
}

void add_checker(MeshBuilder::Submesh& submesh, double checker_size, const CheckerPalette& palette,
                 const std::shared_ptr<const Image>& texture) {
  const MeshGeometry& geometry = submesh.geometry;
  MeshGeometry marked;
  // The checker is box-mapped, so a vertex is duplicated for each projection axis that its triangles use.
  std::vector<std::array<std::uint32_t, 3>> copies(geometry.vertices.size(), {unmapped, unmapped, unmapped});
  const auto at = [&](std::size_t corner) { return vector_of(geometry.vertices[geometry.indices[corner]].position); };
  for (std::size_t i = 0; i < geometry.indices.size(); i += 3) {
    const Vec3 facing = cross(at(i + 1) - at(i), at(i + 2) - at(i));
    const std::size_t axis = longest_axis({std::abs(facing.x), 1.5 * std::abs(facing.y), std::abs(facing.z)});
    for (const std::uint32_t index : std::span(geometry.indices).subspan(i, 3)) {
      std::uint32_t& copy = copies[index][axis];
      if (copy == unmapped) {
        copy = static_cast<std::uint32_t>(marked.vertices.size());
        Vertex& vertex = marked.vertices.emplace_back(geometry.vertices[index]);
        const auto repeats = floats_of(vector_of(vertex.position) / (2 * checker_size));
        vertex.uv = {repeats[(axis + 1) % 3], repeats[(axis + 2) % 3]};
        const Color own{vertex.color[0], vertex.color[1], vertex.color[2]};
        vertex.color = floats_of(own * shade_for(vertex.normal, palette));
      }
      marked.indices.push_back(copy);
    }
  }
  submesh.geometry = std::move(marked);
  submesh.material.texture = texture;
}

std::shared_ptr<const Image> checker_texture() {
  constexpr int side = 64;
  Image image{side, side};
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      const std::uint8_t shade = (x < side / 2) == (y < side / 2) ? 255 : 240;
      image.pixels.insert(image.pixels.end(), {shade, shade, shade, 255});
    }
  }
  return std::make_shared<const Image>(std::move(image));
}

Bounds bounds_of(const MeshList& meshes) {
  Bounds bounds;
  for (const auto& mesh : meshes) bounds = merged(bounds, mesh->bounds);
  return bounds;
}

MeshList meshes_of(const MeshBuilder& builder) {
  const bool sways = std::any_of(builder.submeshes.begin(), builder.submeshes.end(),
                                 [](auto& submesh) { return submesh.material.sway > 0; });
  std::vector<ChunkTriangle> triangles = triangles_in(builder);
  Chunker chunker(builder);
  MeshList meshes;
  for (std::vector<std::span<ChunkTriangle>> open{triangles}; !open.empty();) {
    const std::span<ChunkTriangle> run = open.back();
    open.pop_back();
    if (sways || run.size() <= chunk_triangles) {
      if (!run.empty()) meshes.push_back(chunker.chunk_of(run));
      continue;
    }
    Bounds bounds;
    for (const ChunkTriangle& triangle : run) bounds = merged(bounds, vector_of(triangle.center));
    const std::size_t axis = longest_axis(bounds.high - bounds.low);
    std::nth_element(run.begin(), run.begin() + std::ssize(run) / 2, run.end(),
                     [&](auto& a, auto& b) { return a.center[axis] < b.center[axis]; });
    open.insert(open.end(), {run.first(run.size() / 2), run.subspan(run.size() / 2)});
  }
  return meshes;
}

}  // namespace surefoot::viewer
