#include "viewer/scene/model_mesh.hpp"

#include <algorithm>
#include <utility>

#include "surefoot/model_looks.hpp"
#include "viewer/scene/images.hpp"

namespace surefoot::viewer {
namespace {

/// Faces that meet at less than this angle are shaded smoothly.
constexpr double crease_degrees = 28;
/// A small model file can refer to many large images.
constexpr std::size_t max_texture_bytes = std::size_t{1} << 30;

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
        bytes < max_texture_bytes ? decode_image(stored.bytes) : Error{"the model's textures take more than 1 GiB"};
    if (image) bytes += image->pixels.size();
    if (!image) warnings.push_back(file.string() + ": " + stored.name + ": " + image.error().message);
    textures.push_back(image ? std::make_shared<const Image>(std::move(*image)) : nullptr);
  }
  return textures;
}

Material material_of(const ModelMaterial& stored, const std::shared_ptr<const Image>& texture) {
  Material material{.color = {stored.color[0], stored.color[1], stored.color[2]}, .texture = texture};
  // A blended material is alpha-tested if it has a texture, and is otherwise opaque, so that no solid is invisible.
  if (texture) material.cut_off = stored.blends ? 0.4F : stored.alpha_cut_off;
  // Not fully emissive, so that the avatar's shadow still shows where it stands.
  if (stored.unlit) material.glow = 0.6F;
  return material;
}

/// Whether it is the white or light grey that modelling tools default to.
bool has_default_color(const MeshBuilder::Submesh& submesh) {
  const Color& color = submesh.material.color;
  const auto [least, most] = std::minmax({color.r, color.g, color.b});
  const auto is_white = [](const Vertex& vertex) { return vertex.color == Vertex{}.color; };
  return !submesh.material.texture && least > 0.45F && most - least < 0.03F &&
         std::all_of(submesh.geometry.vertices.begin(), submesh.geometry.vertices.end(), is_white);
}

/// Darkens a surface that is nearly white all over, which would otherwise wash out in the sun.
void limit_albedo(MeshBuilder::Submesh& submesh) {
  constexpr double brightest = 0.55;
  constexpr std::size_t samples = 1021;
  const auto least_of = [](const GpuVec3& color) { return std::min({color[0], color[1], color[2]}); };
  const std::vector<Vertex>& vertices = submesh.geometry.vertices;
  double sum = 0;
  for (std::size_t i = 0; i < samples; ++i) {
    Color color = submesh.material.color;
    if (const Image* image = submesh.material.texture.get()) {
      const std::uint8_t* pixel = &image->pixels[image->pixels.size() / 4 * i / samples * 4];
      color = color * color_of({pixel[0], pixel[1], pixel[2]});
    }
    sum += least_of(floats_of(color)) * least_of(vertices[vertices.size() * i / samples].color);
  }
  if (sum > brightest * samples) submesh.material.color = submesh.material.color * (brightest * samples / sum);
}

/// The visible triangles, for each material.
std::vector<std::vector<IndexedTriangle>> triangles_by_material(const ModelLook& look) {
  std::vector<std::vector<IndexedTriangle>> sorted(look.materials.size());
  for (const ModelPart& part : look.model.parts) {
    for (std::size_t i = part.first_triangle; part.drawn && i < part.first_triangle + part.triangle_count; ++i) {
      sorted[look.triangle_materials[i]].push_back(look.model.triangles[i]);
    }
  }
  return sorted;
}

/// `numbers` maps each model vertex to its index in the geometry plus 1, or to 0. No two materials share a vertex.
MeshGeometry geometry_of(const ModelLook& look, std::span<const IndexedTriangle> triangles, const Vec3& origin,
                         std::vector<std::uint32_t>& numbers) {
  MeshGeometry geometry;
  bool has_normals = true;
  for (const IndexedTriangle& triangle : triangles) {
    for (const std::uint32_t corner : triangle) {
      if (numbers[corner] == 0) {
        const ModelShade& shade = look.shades[corner];
        geometry.vertices.push_back(
            {floats_of(look.model.vertices[corner] - origin), shade.normal, shade.uv, shade.color});
        numbers[corner] = static_cast<std::uint32_t>(geometry.vertices.size());
        has_normals = has_normals && shade.normal != ModelShade{}.normal;
      }
      geometry.indices.push_back(numbers[corner] - 1);
    }
  }
  if (has_normals) return geometry;
  return with_normals(geometry, crease_degrees);
}

}  // namespace

MeshBuilder builder_of(std::span<const Vec3> vertices, std::span<const IndexedTriangle> triangles) {
  MeshBuilder builder{.origin = middle_of(vertices)};
  MeshGeometry geometry;
  for (const Vec3& vertex : vertices) geometry.vertices.push_back({floats_of(vertex - builder.origin)});
  for (const IndexedTriangle& corners : triangles)
    geometry.indices.insert(geometry.indices.end(), corners.begin(), corners.end());
  builder.submeshes.push_back({.geometry = with_normals(geometry, crease_degrees), .is_uncolored = true});
  return builder;
}

Result<MeshBuilder> load_model_mesh(const std::filesystem::path& file, std::vector<std::string>& warnings,
                                    const FileSourcePtr& files) {
  const Result<ModelLook> look = load_model_look(file, files);
  if (!look) return look.error();
  warnings.insert(warnings.end(), look->warnings.begin(), look->warnings.end());
  const auto textures = textures_of(*look, file, warnings);
  const auto triangles = triangles_by_material(*look);
  std::vector<std::uint32_t> numbers(look->shades.size());
  MeshBuilder builder{.origin = middle_of(look->model.vertices)};
  for (std::size_t i = 0; i < triangles.size(); ++i) {
    if (triangles[i].empty()) continue;
    const ModelMaterial& stored = look->materials[i];
    MeshBuilder::Submesh& submesh = builder.submeshes.emplace_back();
    submesh.geometry = geometry_of(*look, triangles[i], builder.origin, numbers);
    submesh.material = material_of(stored, stored.image ? textures[*stored.image] : nullptr);
    submesh.is_uncolored = has_default_color(submesh);
    // An uncolored model is usually a collision mesh, whose normals are often smoothed across sharp edges.
    if (submesh.is_uncolored) submesh.geometry = with_normals(submesh.geometry, crease_degrees);
    if (!submesh.is_uncolored && !stored.unlit) limit_albedo(submesh);
  }
  return builder;
}

}  // namespace surefoot::viewer
