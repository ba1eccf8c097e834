#include "viewer/scene/model_mesh.hpp"

#include <algorithm>
#include <utility>

#include "surefoot/model_looks.hpp"
#include "viewer/scene/images.hpp"

namespace surefoot::viewer {
namespace {

/// Faces that meet at less than this are taken to be pieces of one curved surface.
constexpr double crease_degrees = 28;
/// A small file can name many large pictures.
constexpr std::size_t most_texture_bytes = std::size_t{1} << 30;

Vec3 middle_of(std::span<const Vec3> vertices) {
  Bounds bounds;
  for (const Vec3& vertex : vertices) bounds = merged(bounds, vertex);
  return bounds.empty() ? Vec3{} : (bounds.low + bounds.high) / 2;
}

std::vector<std::shared_ptr<const Image>> textures_of(const ModelLook& look, const std::filesystem::path& file,
                                                      std::vector<std::string>& warnings) {
  std::vector<std::shared_ptr<const Image>> textures;
  std::size_t bytes = 0;
  for (const ModelImage& stored : look.images) {
    Result<Image> image =
        bytes < most_texture_bytes ? decode_image(stored.bytes) : Error{"the model's textures take more than 1 GiB"};
    if (image) bytes += image->pixels.size();
    if (!image) warnings.push_back(file.string() + ": " + stored.name + ": " + image.error().message);
    textures.push_back(image ? std::make_shared<const Image>(std::move(*image)) : nullptr);
  }
  return textures;
}

Material material_of(const ModelMaterial& stored, const std::shared_ptr<const Image>& texture) {
  Material material{.color = {stored.color[0], stored.color[1], stored.color[2]}, .texture = texture};
  // What is seen through is cut out if a texture says where, and otherwise drawn whole, so that no solid is unseen.
  if (texture) material.cut_off = stored.blends ? 0.4F : stored.alpha_cut_off;
  // Not wholly, so that the figure's shadow still shows where it stands.
  if (stored.unlit) material.glow = 0.6F;
  return material;
}

/// The white or light grey that modelling tools start with.
bool is_blank(const MeshBuilder::Layer& layer) {
  const Color& color = layer.material.color;
  const auto [least, most] = std::minmax({color.r, color.g, color.b});
  const auto is_white = [](const Vertex& vertex) { return vertex.color == Vertex{}.color; };
  return !layer.material.texture && least > 0.45F && most - least < 0.03F &&
         std::all_of(layer.piece.vertices.begin(), layer.piece.vertices.end(), is_white);
}

/// In the sun, a surface that is nearly white all over would show no form.
void dim_glare(MeshBuilder::Layer& layer) {
  constexpr double brightest = 0.55;
  constexpr std::size_t samples = 1021;
  const auto least_of = [](const std::array<float, 3>& color) { return std::min({color[0], color[1], color[2]}); };
  const std::vector<Vertex>& vertices = layer.piece.vertices;
  double sum = 0;
  for (std::size_t i = 0; i < samples; ++i) {
    Color color = layer.material.color;
    if (const Image* image = layer.material.texture.get()) {
      const std::uint8_t* pixel = &image->pixels[image->pixels.size() / 4 * i / samples * 4];
      color = color * color_of({pixel[0], pixel[1], pixel[2]});
    }
    sum += least_of(floats_of(color)) * least_of(vertices[vertices.size() * i / samples].color);
  }
  if (sum > brightest * samples) layer.material.color = layer.material.color * (brightest * samples / sum);
}

/// The triangles that are drawn, for each material.
std::vector<std::vector<IndexedTriangle>> sorted_triangles(const ModelLook& look) {
  std::vector<std::vector<IndexedTriangle>> sorted(look.materials.size());
  for (const ModelPart& part : look.model.parts) {
    for (std::size_t i = part.first_triangle; part.drawn && i < part.first_triangle + part.triangle_count; ++i) {
      sorted[look.triangle_materials[i]].push_back(look.model.triangles[i]);
    }
  }
  return sorted;
}

/// `numbers` holds where each vertex is in its piece, counted from 1. No two materials share a vertex.
MeshGeometry piece_of(const ModelLook& look, std::span<const IndexedTriangle> triangles, const Vec3& origin,
                      std::vector<std::uint32_t>& numbers) {
  MeshGeometry piece;
  bool has_normals = true;
  for (const IndexedTriangle& triangle : triangles) {
    for (const std::uint32_t corner : triangle) {
      if (numbers[corner] == 0) {
        const ModelShade& shade = look.shades[corner];
        piece.vertices.push_back(
            {floats_of(look.model.vertices[corner] - origin), shade.normal, shade.uv, shade.color});
        numbers[corner] = static_cast<std::uint32_t>(piece.vertices.size());
        has_normals = has_normals && shade.normal != ModelShade{}.normal;
      }
      piece.indices.push_back(numbers[corner] - 1);
    }
  }
  if (has_normals) return piece;
  return creased(piece, crease_degrees);
}

}  // namespace

MeshBuilder sketch_of(std::span<const Vec3> vertices, std::span<const IndexedTriangle> triangles) {
  MeshBuilder sketch{.origin = middle_of(vertices)};
  MeshGeometry piece;
  for (const Vec3& vertex : vertices) piece.vertices.push_back({floats_of(vertex - sketch.origin)});
  for (const IndexedTriangle& corners : triangles)
    piece.indices.insert(piece.indices.end(), corners.begin(), corners.end());
  sketch.layers.push_back({.piece = creased(piece, crease_degrees), .is_bare = true});
  return sketch;
}

Result<MeshBuilder> load_sketch(const std::filesystem::path& file, std::vector<std::string>& warnings,
                                const FileSourcePtr& files) {
  const Result<ModelLook> look = load_model_look(file, files);
  if (!look) return look.error();
  warnings.insert(warnings.end(), look->warnings.begin(), look->warnings.end());
  const auto textures = textures_of(*look, file, warnings);
  const auto triangles = sorted_triangles(*look);
  std::vector<std::uint32_t> numbers(look->shades.size());
  MeshBuilder sketch{.origin = middle_of(look->model.vertices)};
  for (std::size_t i = 0; i < triangles.size(); ++i) {
    if (triangles[i].empty()) continue;
    const ModelMaterial& stored = look->materials[i];
    MeshBuilder::Layer& layer = sketch.layers.emplace_back();
    layer.piece = piece_of(*look, triangles[i], sketch.origin, numbers);
    layer.material = material_of(stored, stored.image ? textures[*stored.image] : nullptr);
    layer.is_bare = is_blank(layer);
    // Such a model was made to be collided with, and its normals are often smoothed across sharp edges.
    if (layer.is_bare) layer.piece = creased(layer.piece, crease_degrees);
    if (!layer.is_bare && !stored.unlit) dim_glare(layer);
  }
  return sketch;
}

}  // namespace surefoot::viewer
