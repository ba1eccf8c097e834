#include "editor/scene/thing.hpp"

#include <utility>

#include "base/linear.hpp"
#include "viewer/scene/hit_shapes.hpp"
#include "viewer/scene/outlines.hpp"

namespace surefoot::editor {
namespace {

const Terrain* terrain_in(const Thing& thing) { return thing.sculpture ? &thing.sculpture->terrain() : nullptr; }

viewer::Renderable broken_costume(const Thing& thing, viewer::MeshCache& mesh_cache) {
  const Box& box = std::get<Box>(thing.shapes[0]);
  const LevelShape shape = BoxShape{box.size, box.center};
  return {mesh_cache.drawing_of({&shape, LevelLook{}, {}, viewer::srgb(0xe020a0), 0.5}), {}, false};
}

viewer::Renderable faint_costume(const Thing& thing, viewer::MeshCache& mesh_cache) {
  const viewer::Color color = viewer::outline_color(role_of(thing.object));
  return {mesh_cache.drawing_of({&thing.object.shape, LevelLook{}, thing.pose, color, 0.5, false, terrain_in(thing)}),
          {.a = 0.16F},
          false};
}

bool has_other_look(const Thing& thing) {
  if (!thing.fault.empty() || thing.is_unseen) return false;
  const std::optional<LevelLook>& look = thing.object.look;
  if (look && (look->shape || look->scale || !look->parts.empty())) return true;
  if (!std::holds_alternative<ModelShape>(thing.object.shape)) return false;
  // Parts of a model may be only drawn.
  const Mesh& mesh = std::get<Mesh>(thing.shapes[0]);
  return triangles_in(thing.costume.drawing.meshes) != mesh.triangle_count() + mesh.dropped_count();
}

}  // namespace

LevelObject without_bulk(const LevelObject& object) {
  LevelObject copy = object;
  if (auto* terrain = std::get_if<TerrainShape>(&copy.shape)) *terrain = {.image = terrain->image};
  return copy;
}

void dress(Thing& thing, const World& world, viewer::MeshCache& mesh_cache) {
  thing.is_unseen = thing.fault.empty() && !viewer::is_seen(thing.object);
  if (!thing.fault.empty()) {
    thing.costume = broken_costume(thing, mesh_cache);
  } else if (thing.is_unseen) {
    thing.costume = faint_costume(thing, mesh_cache);
  } else {
    thing.costume =
        viewer::costume_of(thing.object, thing.solids.empty() ? nullptr : world.find(thing.solids.back()), mesh_cache);
  }
  thing.dressed_scale = thing.pose.scale;
  thing.needs_dressing = false;
  thing.is_drawn_otherwise = has_other_look(thing);
  if (const std::optional<viewer::TerrainPaint>& paint = thing.costume.drawing.tiles) {
    if (!thing.tiles) thing.tiles = std::make_unique<Tiles>(*terrain_in(thing), *paint);
    thing.tiles->repaint(*paint);
    thing.tiles->place(placement_of(thing));
  } else {
    thing.tiles.reset();
  }
  measure(thing);
}

void measure(Thing& thing) {
  thing.hit_box = {};
  for (const Shape& shape : thing.shapes) thing.hit_box = merged(thing.hit_box, bounds_of(shape, {}));
  thing.drawn_box = {};
  if (!thing.is_drawn_otherwise) return;
  const viewer::Drawing& drawing = thing.costume.drawing;
  const Bounds meshes = merged(viewer::bounds_of(drawing.meshes), thing.tiles ? thing.hit_box : Bounds{});
  if (!meshes.empty())
    thing.drawn_box = viewer::placed(meshes, {.scale = quotient(drawing.scale, thing.dressed_scale)});
}

std::size_t triangles_in(const viewer::Meshes& meshes) {
  std::size_t count = 0;
  for (const auto& mesh : meshes) count += mesh->indices.size() / 3;
  return count;
}

viewer::Placement placement_of(const Thing& thing) {
  const Vec3 scale = product(thing.costume.drawing.scale, quotient(thing.pose.scale, thing.dressed_scale));
  return {{thing.pose.position, thing.pose.rotation, scale}, thing.costume.tint};
}

Bounds world_bounds(const Thing& thing) {
  Bounds bounds = thing.drawn_box.empty() ? Bounds{} : viewer::placed(thing.drawn_box, thing.pose);
  for (const Shape& shape : thing.shapes) bounds = merged(bounds, bounds_of(shape, thing.pose));
  return bounds;
}

Bounds own_bounds(const Thing& thing) { return merged(thing.hit_box, thing.drawn_box); }

void add_box_outline(const Bounds& box, const Transform& pose, const viewer::Color& color,
                     std::vector<viewer::Line>& lines) {
  if (!box.empty()) viewer::add_outline(BoxShape{box.high - box.low, center_of(box)}, pose, color, lines);
}

void add_outline(const Thing& thing, const viewer::Color& color, std::vector<viewer::Line>& lines) {
  if (thing.is_drawn_otherwise || !thing.fault.empty() || viewer::is_sheet(thing.object.shape)) {
    add_box_outline(own_bounds(thing), thing.pose, color, lines);
  } else {
    viewer::add_outline(thing.object.shape, thing.pose, color, lines);
  }
}

void add_marks(const Thing& thing, std::vector<viewer::Line>& lines) {
  if (thing.is_unseen) add_outline(thing, viewer::outline_color(role_of(thing.object)), lines);
  if (thing.fault.empty()) return;
  const Vec3 middle = center_of(thing.hit_box);
  const Vec3 half = half_size_of(thing.hit_box);
  // A cross on each face.
  for (const Vec3& from : {Vec3{1, 1, 1}, Vec3{1, -1, -1}, Vec3{-1, 1, -1}, Vec3{-1, -1, 1}, Vec3{-1, -1, -1},
                           Vec3{-1, 1, 1}, Vec3{1, -1, 1}, Vec3{1, 1, -1}}) {
    for (const Vec3& flip : {Vec3{1, -1, -1}, Vec3{-1, 1, -1}, Vec3{-1, -1, 1}}) {
      const Vec3 face = (from + product(from, flip)) / 2;
      lines.push_back({transform_point(thing.pose, middle + product(from, half)),
                       transform_point(thing.pose, middle + product(face, half)), viewer::Color{}});
    }
  }
}

}  // namespace surefoot::editor
