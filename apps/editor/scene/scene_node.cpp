#include "editor/scene/scene_node.hpp"

#include <algorithm>

#include "base/linear.hpp"
#include "level/shapes.hpp"
#include "viewer/scene/hit_shapes.hpp"
#include "viewer/scene/outlines.hpp"

namespace surefoot::editor {
namespace {

const Terrain* terrain_in(const SceneNode& node) {
  return node.replay ? std::get_if<Terrain>(&node.shapes.front()) : nullptr;
}

viewer::Renderable broken_renderable(const SceneNode& node, viewer::MeshCache& mesh_cache) {
  const Box& box = std::get<Box>(node.shapes[0]);
  const LevelShape shape = BoxShape{box.size, box.center};
  return {mesh_cache.mesh_set_of({&shape, LevelLook{}, {}, viewer::srgb(0xe020a0), 0.5}), {}, false};
}

viewer::Renderable ghost_renderable(const SceneNode& node, viewer::MeshCache& mesh_cache) {
  const viewer::Color color = viewer::outline_color(role_of(node.object));
  return {mesh_cache.mesh_set_of({&node.object.shape, LevelLook{}, node.pose, color, 0.5, false, terrain_in(node)}),
          {.a = 0.16F},
          false};
}

bool has_cut_outs(const std::shared_ptr<const viewer::RenderMesh>& mesh) {
  return std::ranges::any_of(mesh->sections, &viewer::Material::is_alpha_tested,
                             &viewer::RenderMesh::Section::material);
}

bool looks_unlike_collider(const SceneNode& node) {
  if (!node.load_error.empty() || node.is_invisible) return false;
  const std::optional<LevelLook>& look = node.object.look;
  if (look && (look->shape || look->scale || !look->parts.empty())) return true;
  if (!std::holds_alternative<ModelShape>(node.object.shape)) return false;
  if (std::ranges::any_of(node.renderable.mesh_set.meshes, has_cut_outs)) return true;
  // A model may have parts that are drawn but do not collide.
  const Mesh& mesh = std::get<Mesh>(node.shapes[0]);
  return triangles_in(node.renderable.mesh_set.meshes) != mesh.triangle_count() + mesh.dropped_count();
}

}  // namespace

LevelObject without_terrain_data(const LevelObject& object) {
  LevelObject copy = object;
  if (auto* terrain = std::get_if<TerrainShape>(&copy.shape)) *terrain = {.image = terrain->image};
  return copy;
}

void build_renderable(SceneNode& node, const World& world, viewer::MeshCache& mesh_cache) {
  node.is_invisible = node.load_error.empty() && !viewer::is_visible(node.object);
  if (!node.load_error.empty()) {
    node.renderable = broken_renderable(node, mesh_cache);
  } else if (node.is_invisible) {
    node.renderable = ghost_renderable(node, mesh_cache);
  } else {
    node.renderable =
        viewer::renderable_of(node.object, node.solids.empty() ? nullptr : world.find(node.solids.back()), mesh_cache);
  }
  node.renderable_scale = node.pose.scale;
  node.is_renderable_stale = false;
  node.has_separate_look = looks_unlike_collider(node);
  if (const std::optional<viewer::TerrainPaint>& paint = node.renderable.mesh_set.tiles) {
    if (!node.tiles) node.tiles = std::make_unique<TerrainTiles>(*terrain_in(node), *paint);
    node.tiles->repaint(*paint);
    node.tiles->place(placement_of(node));
  } else {
    node.tiles.reset();
  }
  update_local_bounds(node);
}

void update_local_bounds(SceneNode& node) {
  node.hit_box = {};
  for (const Shape& shape : node.shapes) node.hit_box = merged(node.hit_box, bounds_of(shape, {}));
  node.drawn_box = {};
  if (!node.has_separate_look) return;
  const viewer::MeshSet& mesh_set = node.renderable.mesh_set;
  const Bounds meshes = merged(viewer::bounds_of(mesh_set.meshes), node.tiles ? node.hit_box : Bounds{});
  if (!meshes.empty())
    node.drawn_box = viewer::transformed(meshes, {.scale = quotient(mesh_set.scale, node.renderable_scale)});
}

std::size_t triangles_in(const viewer::MeshList& meshes) {
  std::size_t count = 0;
  for (const auto& mesh : meshes) count += mesh->indices.size() / 3;
  return count;
}

viewer::Placement placement_of(const SceneNode& node) {
  const Vec3 scale = product(node.renderable.mesh_set.scale, quotient(node.pose.scale, node.renderable_scale));
  return {{node.pose.position, node.pose.rotation, scale}, node.renderable.tint};
}

Bounds world_bounds(const SceneNode& node) {
  Bounds bounds = node.drawn_box.empty() ? Bounds{} : viewer::transformed(node.drawn_box, node.pose);
  for (const Shape& shape : node.shapes) bounds = merged(bounds, bounds_of(shape, node.pose));
  return bounds;
}

Bounds local_bounds(const SceneNode& node) { return merged(node.hit_box, node.drawn_box); }

void add_box_outline(const Bounds& box, const Transform& pose, const viewer::Color& color,
                     std::vector<viewer::Line>& lines) {
  if (!box.empty()) viewer::add_outline(BoxShape{box.high - box.low, center_of(box)}, pose, color, lines);
}

void add_outline(const SceneNode& node, const viewer::Color& color, std::vector<viewer::Line>& lines) {
  if (node.has_separate_look || !node.load_error.empty() || level::is_mesh_like(node.object.shape)) {
    add_box_outline(local_bounds(node), node.pose, color, lines);
  } else {
    viewer::add_outline(node.object.shape, node.pose, color, lines);
  }
}

void add_markers(const SceneNode& node, std::vector<viewer::Line>& lines) {
  if (node.is_invisible) add_outline(node, viewer::outline_color(role_of(node.object)), lines);
  if (node.load_error.empty()) return;
  const Vec3 middle = center_of(node.hit_box);
  const Vec3 half = half_size_of(node.hit_box);
  // A cross on each face.
  for (const Vec3& from : {Vec3{1, 1, 1}, Vec3{1, -1, -1}, Vec3{-1, 1, -1}, Vec3{-1, -1, 1}, Vec3{-1, -1, -1},
                           Vec3{-1, 1, 1}, Vec3{1, -1, 1}, Vec3{1, 1, -1}}) {
    for (const Vec3& flip : {Vec3{1, -1, -1}, Vec3{-1, 1, -1}, Vec3{-1, -1, 1}}) {
      const Vec3 face = (from + product(from, flip)) / 2;
      lines.push_back({transform_point(node.pose, middle + product(from, half)),
                       transform_point(node.pose, middle + product(face, half)), viewer::Color{}});
    }
  }
}

}  // namespace surefoot::editor
