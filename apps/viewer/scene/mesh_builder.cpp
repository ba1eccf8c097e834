#include "viewer/scene/mesh_builder.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <tuple>
#include <utility>

namespace surefoot::viewer {
namespace {

/// Few enough that most of a level is culled, and enough that a draw call is worth its cost.
constexpr std::size_t chunk_triangles = 4096;
constexpr std::uint32_t not_copied = std::numeric_limits<std::uint32_t>::max();

struct SketchTriangle {
  std::array<float, 3> middle{};
  std::uint32_t layer = 0;
  std::uint32_t first_index = 0;
};

std::size_t longest_axis(const Vec3& size) {
  if (size.x >= size.y && size.x >= size.z) return 0;
  return size.y >= size.z ? 1 : 2;
}

Color shade_for(const std::array<float, 3>& normal, const Palette& palette) {
  // Walls that face different ways differ a little, so that corners show in the shade too.
  const Color wall = palette.wall * (1 - 0.22 * normal[0] * normal[0]);
  return mixed(wall, palette.floor, std::clamp((std::abs(normal[1]) - 0.55) / 0.35, 0.0, 1.0));
}

class Chunker {
 public:
  explicit Chunker(const MeshBuilder& sketch) : sketch_(sketch) {
    for (const MeshBuilder::Layer& layer : sketch.layers) copies_.emplace_back(layer.piece.vertices.size(), not_copied);
  }

  std::shared_ptr<const RenderMesh> chunk_of(std::span<SketchTriangle> triangles) {
    std::sort(triangles.begin(), triangles.end(),
              [](auto& a, auto& b) { return std::tie(a.layer, a.first_index) < std::tie(b.layer, b.first_index); });
    auto mesh = std::make_shared<RenderMesh>();
    mesh->origin = sketch_.origin;
    for (const SketchTriangle& triangle : triangles) add(triangle, *mesh);
    for (const SketchTriangle& triangle : triangles) {
      for (const std::uint32_t vertex : corners_of(triangle)) copies_[triangle.layer][vertex] = not_copied;
    }
    return mesh;
  }

 private:
  [[nodiscard]] std::span<const std::uint32_t> corners_of(const SketchTriangle& triangle) const {
    return std::span(sketch_.layers[triangle.layer].piece.indices).subspan(triangle.first_index, 3);
  }

  void add(const SketchTriangle& triangle, RenderMesh& mesh) {
    const MeshBuilder::Layer& layer = sketch_.layers[triangle.layer];
    if (mesh.sections.empty() || mesh.sections.back().material != layer.material) {
      mesh.sections.push_back({static_cast<std::uint32_t>(mesh.indices.size()), 0, layer.material});
    }
    mesh.sections.back().index_count += 3;
    for (const std::uint32_t vertex : corners_of(triangle)) {
      std::uint32_t& copy = copies_[triangle.layer][vertex];
      if (copy == not_copied) {
        copy = static_cast<std::uint32_t>(mesh.vertices.size());
        mesh.vertices.push_back(layer.piece.vertices[vertex]);
        mesh.bounds = merged(mesh.bounds, mesh.origin + vector_of(mesh.vertices.back().position));
      }
      mesh.indices.push_back(copy);
    }
  }

  const MeshBuilder& sketch_;
  /// Where each vertex of each layer is in the mesh that is being made.
  std::vector<std::vector<std::uint32_t>> copies_;
};

std::vector<SketchTriangle> triangles_in(const MeshBuilder& sketch) {
  std::vector<SketchTriangle> triangles;
  for (std::uint32_t layer = 0; layer < sketch.layers.size(); ++layer) {
    const MeshGeometry& piece = sketch.layers[layer].piece;
    const auto at = [&](std::size_t corner) { return vector_of(piece.vertices[piece.indices[corner]].position); };
    for (std::uint32_t i = 0; i < piece.indices.size(); i += 3) {
      const Vec3 middle = (at(i) + at(i + 1) + at(i + 2)) / 3;
      // A size that is valid as a double may overflow a float.
      if (is_finite(middle)) triangles.push_back({floats_of(middle), layer, i});
    }
  }
  return triangles;
}

}  // namespace

MeshBuilder transformed(MeshBuilder sketch, const Transform& transform) {
  if (transform == Transform{}) return sketch;
  sketch.origin = transform_point(transform, sketch.origin);
  for (MeshBuilder::Layer& layer : sketch.layers) {
    layer.piece = transformed(std::move(layer.piece), {{}, transform.rotation, transform.scale});
  }
  return sketch;
}

void add_sketch(MeshBuilder& sketch, MeshBuilder other) {
  if (sketch.layers.empty()) sketch.origin = other.origin;
  for (MeshBuilder::Layer& layer : other.layers) {
    layer.piece = transformed(std::move(layer.piece), {other.origin - sketch.origin});
    sketch.layers.push_back(std::move(layer));
  }
}

void taper(MeshBuilder& sketch, double share) {
  Bounds bounds;
  for (const MeshBuilder::Layer& layer : sketch.layers) bounds = merged(bounds, bounds_of(layer.piece));
  const double height = bounds.high.y - bounds.low.y;
  if (!(height > 0)) return;
  const Vec3 middle = (bounds.low + bounds.high) / 2;
  for (MeshBuilder::Layer& layer : sketch.layers) {
    for (Vertex& vertex : layer.piece.vertices) {
      const Vec3 at = vector_of(vertex.position) - middle;
      const double width = 1 + (share - 1) * (at.y / height + 0.5);
      vertex.position = floats_of(middle + Vec3{at.x * width, at.y, at.z * width});
    }
    layer.piece = creased(layer.piece, 40);
  }
}

void add_squares(MeshBuilder::Layer& layer, double square, const Palette& palette,
                 const std::shared_ptr<const Image>& texture) {
  const MeshGeometry& piece = layer.piece;
  MeshGeometry marked;
  // A vertex is copied for each axis along which one of its triangles is mapped.
  std::vector<std::array<std::uint32_t, 3>> copies(piece.vertices.size(), {not_copied, not_copied, not_copied});
  const auto at = [&](std::size_t corner) { return vector_of(piece.vertices[piece.indices[corner]].position); };
  for (std::size_t i = 0; i < piece.indices.size(); i += 3) {
    const Vec3 facing = cross(at(i + 1) - at(i), at(i + 2) - at(i));
    const std::size_t axis = longest_axis({std::abs(facing.x), 1.5 * std::abs(facing.y), std::abs(facing.z)});
    for (const std::uint32_t index : std::span(piece.indices).subspan(i, 3)) {
      std::uint32_t& copy = copies[index][axis];
      if (copy == not_copied) {
        copy = static_cast<std::uint32_t>(marked.vertices.size());
        Vertex& vertex = marked.vertices.emplace_back(piece.vertices[index]);
        const auto repeats = floats_of(vector_of(vertex.position) / (2 * square));
        vertex.uv = {repeats[(axis + 1) % 3], repeats[(axis + 2) % 3]};
        const Color own{vertex.color[0], vertex.color[1], vertex.color[2]};
        vertex.color = floats_of(own * shade_for(vertex.normal, palette));
      }
      marked.indices.push_back(copy);
    }
  }
  layer.piece = std::move(marked);
  layer.material.texture = texture;
}

std::shared_ptr<const Image> squares_texture() {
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

MeshList meshes_of(const MeshBuilder& sketch) {
  const bool sways =
      std::any_of(sketch.layers.begin(), sketch.layers.end(), [](auto& layer) { return layer.material.sway > 0; });
  std::vector<SketchTriangle> triangles = triangles_in(sketch);
  Chunker chunker(sketch);
  MeshList meshes;
  for (std::vector<std::span<SketchTriangle>> open{triangles}; !open.empty();) {
    const std::span<SketchTriangle> run = open.back();
    open.pop_back();
    if (sways || run.size() <= chunk_triangles) {
      if (!run.empty()) meshes.push_back(chunker.chunk_of(run));
      continue;
    }
    Bounds bounds;
    for (const SketchTriangle& triangle : run) bounds = merged(bounds, vector_of(triangle.middle));
    const std::size_t axis = longest_axis(bounds.high - bounds.low);
    std::nth_element(run.begin(), run.begin() + std::ssize(run) / 2, run.end(),
                     [&](auto& a, auto& b) { return a.middle[axis] < b.middle[axis]; });
    open.insert(open.end(), {run.first(run.size() / 2), run.subspan(run.size() / 2)});
  }
  return meshes;
}

}  // namespace surefoot::viewer
