#pragma once

#include <cstdio>
#include <cstdlib>
#include <string>
#include <utility>

#include "import/read.hpp"

namespace surefoot::fuzz {

inline void require(bool holds, const char* claim) {
  if (holds) return;
  std::fprintf(stderr, "not true: %s\n", claim);
  std::abort();
}

inline void check_model(const Model& model, const import::ImportLimits& limits) {
  require(model.triangles.size() <= limits.triangles, "the triangle limit holds");
  require(model.vertices.size() <= 3 * model.triangles.size(), "unused vertices are dropped");
  for (const Vec3& vertex : model.vertices) require(is_finite(vertex), "vertices are finite");
  for (const IndexedTriangle& triangle : model.triangles) {
    for (const std::uint32_t corner : triangle) require(corner < model.vertices.size(), "corners are in range");
  }
  std::size_t covered = 0;
  for (const ModelPart& part : model.parts) {
    require(part.first_triangle == covered, "parts follow one another");
    covered += part.triangle_count;
  }
  require(covered == model.triangles.size(), "parts cover the model");
  const MeshMaterials& materials = model.materials;
  require(materials.of_triangle.size() == (materials.names.empty() ? 0 : covered),
          "all triangles have a material, or none");
  for (const std::uint16_t index : materials.of_triangle)
    require(index < materials.names.size(), "materials have names");
}

inline void check_look(const ModelLook& look, const Model& model) {
  require(look.shades.size() == model.vertices.size(), "each vertex has a shade");
  require(look.triangle_materials.size() == model.triangles.size(), "each triangle has a material");
  for (const std::uint32_t material : look.triangle_materials)
    require(material < look.materials.size(), "materials are in range");
  for (const ModelMaterial& material : look.materials) {
    require(!material.image || *material.image < look.images.size(), "images are in range");
  }
  for (const auto& [normal, uv, color] : look.shades) {
    require(is_finite({normal[0] + normal[1] + normal[2], uv[0] + uv[1], color[0] + color[1] + color[2]}),
            "shades are finite");
  }
}

/// Reads with limits so low that a slow run or a large allocation means a missing check. No file is ever opened.
inline void read_and_check(std::string bytes, import::ModelFormat format) {
  const import::ImportLimits limits{.unpacked_bytes = 4'000'000,
                                    .triangles = 20'000,
                                    .nodes = 2'000,
                                    .node_depth = 64,
                                    .splitting_steps = 1'000'000,
                                    .hull_steps = 1'000'000,
                                    .matching_steps = 100'000};
  ModelLook look;
  if (const Result<Model> drawn = import::read_model(bytes, format, {.limits = limits, .look = &look})) {
    check_model(*drawn, limits);
    check_look(look, *drawn);
  }
  if (format == import::ModelFormat::gltf) {
    const Result<Model> plain = import::read_model(bytes, format, {.limits = limits, .has_decoders = false});
    if (plain) check_model(*plain, limits);
  }
  const Result<Model> model = import::read_model(std::move(bytes), format, {.limits = limits});
  if (!model) return require(!model.error().message.empty(), "an error gives a cause");
  check_model(*model, limits);
  const Result<Mesh> mesh = collision_mesh(*model);
  require(!mesh || mesh->triangle_count() <= model->triangles.size(), "the mesh adds no triangles");
}

}  // namespace surefoot::fuzz
