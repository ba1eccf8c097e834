#include "editor/assets/preview.hpp"

#include <algorithm>
#include <utility>

#include "base/linear.hpp"
#include "surefoot/model.hpp"
#include "viewer/scene/mesh_cache.hpp"

namespace surefoot::editor {
namespace {

constexpr double preview_degrees = 25;
/// How much of the thumbnail's width the model fills.
constexpr double filled_share = 0.88;

viewer::MeshSet mesh_set_of_file(const std::filesystem::path& file) {
  const LevelShape shape = ModelShape{file.filename().string()};
  return viewer::MeshCache({.file = file}, CharacterSettings{}.height)
      .mesh_set_of({&shape, LevelLook{}, {}, {}, 0, true});
}

/// From the front, which is +Z, and a little from the side and from above.
CameraView view_of(const viewer::MeshList& meshes, const Bounds& bounds) {
  CameraView view{.forward = normalized({-0.6, -0.5, -1})};
  view.right = normalized(cross(view.forward, unit_y));
  view.up = cross(view.right, view.forward);
  const double slope = filled_share * sin_degrees(preview_degrees / 2) / cos_degrees(preview_degrees / 2);
  // Move the camera as close as it can be with every vertex inside the frustum.
  Bounds reach;
  for (const auto& mesh : meshes) {
    for (const viewer::Vertex& vertex : mesh->vertices) {
      const Vec3 delta = viewer::vector_of(vertex.position) + (mesh->origin - center_of(bounds));
      const Vec3 seen{dot(delta, view.right), dot(delta, view.up), 0};
      const Vec3 leeway = splat(slope * dot(delta, view.forward));
      reach = {lesser(reach.low, seen + leeway), greater(reach.high, seen - leeway)};
    }
  }
  const Vec3 middle = (reach.low + reach.high) / 2;
  const double radius = length(half_size_of(bounds));
  view.distance = std::max({(reach.high.x - middle.x) / slope, (reach.high.y - middle.y) / slope, 1.5 * radius});
  view.eye = center_of(bounds) + view.right * middle.x + view.up * middle.y - view.forward * view.distance;
  view.near_distance = radius / 10;
  return view;
}

}  // namespace

ModelPreview preview_of(const std::filesystem::path& file) {
  viewer::MeshSet mesh_set = mesh_set_of_file(file);
  if (mesh_set.meshes.empty()) {
    // Load it again, to tell a broken model from one that only has nothing to draw.
    const Result<Model> model = load_model(file);
    if (!model) return {{.error = model.error()}};
    return {{.warnings = std::move(mesh_set.warnings)}};
  }
  const Bounds bounds = viewer::bounds_of(mesh_set.meshes);
  const viewer::Color backdrop = viewer::srgb(0x3c424f);
  ModelPreview preview{{.warnings = std::move(mesh_set.warnings), .size = bounds.high - bounds.low, .bounds = bounds},
                       {.atmosphere = {.sun_direction = normalized({-0.2, 0.8, 0.6}),
                                       .has_shadows = false,
                                       .sky = backdrop,
                                       .horizon = backdrop,
                                       .fog = backdrop},
                        .view = view_of(mesh_set.meshes, bounds),
                        .field_of_view = preview_degrees,
                        .focus = center_of(bounds),
                        .body_height = length(bounds.high - bounds.low)}};
  for (const auto& mesh : mesh_set.meshes) {
    preview.info.triangles += mesh->indices.size() / 3;
    preview.render_scene.instances.push_back({mesh});
  }
  return preview;
}

}  // namespace surefoot::editor
