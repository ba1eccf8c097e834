#include "checker/shape_cache.hpp"

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>

#include "level/files.hpp"
#include "level/shapes.hpp"

namespace surefoot::checker {
namespace {

bool is_split(const ModelPart& part) { return part.collides != part.drawn; }

void append(std::vector<Triangle>& triangles, const Model& model, const ModelPart& part) {
  for (const auto& [a, b, c] : std::span(model.triangles).subspan(part.first_triangle, part.triangle_count)) {
    triangles.push_back({model.vertices[a], model.vertices[b], model.vertices[c]});
  }
}

void add_sub_shape(SubShapes& sub_shapes, const ModelPart& part, const std::vector<Triangle>& triangles) {
  const auto mesh = mesh_of(triangles);
  if (mesh && mesh->triangle_count() > 0) sub_shapes.push_back({part.name, *mesh, part.collides, part.drawn});
}

SubShapes split_shape(const Model& model) {
  SubShapes sub_shapes;
  std::vector<Triangle> usual;
  for (const ModelPart& part : model.parts) {
    std::vector<Triangle> own;
    if (part.collides || part.drawn) append(is_split(part) ? own : usual, model, part);
    add_sub_shape(sub_shapes, part, own);
  }
  add_sub_shape(sub_shapes, {}, usual);
  return sub_shapes;
}

Result<SubShapes> split_shape(const LevelShape& shape, Level alone) {
  SubShapes sub_shapes;
  if (std::holds_alternative<ArcShape>(shape)) {
    add_sub_shape(sub_shapes, {}, level::triangulate(std::get<Arc>(level::lower(shape))));
    return sub_shapes;
  }
  alone.objects = {{.shape = shape}};
  const auto built = build_world(alone);
  if (!built) {
    // The error's JSON path refers to this temporary level, so only the cause is kept.
    const std::string& message = built.error().message;
    constexpr std::string_view place = "objects[0]: ";
    const std::size_t start = message.find(place);
    return Error{start == std::string::npos ? message : message.substr(start + place.size())};
  }
  for (const ObjectId id : built->world.objects()) sub_shapes.push_back({.shape = built->world.find(id)->shape});
  return sub_shapes;
}

void add_dropped(DroppedTriangles& dropped, const std::vector<Vec3>& vertices, const IndexedTriangle& corners,
                 std::size_t index) {
  if (dropped.centroids.empty()) dropped.first = index;
  dropped.centroids.push_back((vertices[corners[0]] + vertices[corners[1]] + vertices[corners[2]]) / 3);
}

DroppedTriangles dropped_in_model(const Model& model, const Mesh& mesh) {
  DroppedTriangles dropped;
  std::uint32_t index = 0;
  for (const ModelPart& part : model.parts) {
    for (std::size_t i = 0; part.collides && i < part.triangle_count; ++i) {
      if (dropped.centroids.size() == mesh.dropped_count()) return dropped;
      if (mesh.triangle(index++)) continue;
      if (dropped.centroids.empty()) dropped.part = part.name;
      add_dropped(dropped, model.vertices, model.triangles[part.first_triangle + i], i);
    }
  }
  return dropped;
}

}  // namespace

Result<Mesh> mesh_of(const std::vector<Triangle>& triangles) {
  std::vector<Vec3> vertices;
  std::vector<IndexedTriangle> indices;
  for (const Triangle& triangle : triangles) {
    const auto first = static_cast<std::uint32_t>(vertices.size());
    vertices.insert(vertices.end(), {triangle.a, triangle.b, triangle.c});
    indices.push_back({first, first + 1, first + 2});
  }
  return Mesh::build(vertices, indices);
}

DroppedTriangles dropped_triangles(const MeshShape& shape, const Mesh& mesh) {
  DroppedTriangles dropped;
  for (std::uint32_t i = 0; i < shape.triangles.size() && dropped.centroids.size() < mesh.dropped_count(); ++i) {
    if (!mesh.triangle(i)) add_dropped(dropped, shape.vertices, shape.triangles[i], i);
  }
  return dropped;
}

ShapeCache::ShapeCache(const Level& level) : empty_level_{.file = level.file, .files = level.files} {}

ShapeCache::CachedModel& ShapeCache::open(const ModelShape& shape) {
  if (const auto known = models_.find(shape.file); known != models_.end()) return known->second;
  const auto file = level::file_of(shape.file, empty_level_);
  return models_.emplace(shape.file, CachedModel{load_model(file, empty_level_.files)}).first->second;
}

Result<std::shared_ptr<const SubShapes>> ShapeCache::sub_shapes_of(const LevelShape& shape) {
  if (const auto* named = std::get_if<ModelShape>(&shape)) {
    CachedModel& opened = open(*named);
    if (!opened.model) return opened.model.error();
    if (!opened.sub_shapes) opened.sub_shapes = std::make_shared<const SubShapes>(split_shape(*opened.model));
    return opened.sub_shapes;
  }
  auto sub_shapes = split_shape(shape, empty_level_);
  if (!sub_shapes) return sub_shapes.error();
  return std::make_shared<const SubShapes>(std::move(*sub_shapes));
}

bool ShapeCache::has_split_parts(const LevelShape& shape) {
  const auto* named = std::get_if<ModelShape>(&shape);
  if (named == nullptr) return false;
  const Result<Model>& model = open(*named).model;
  return model && std::any_of(model->parts.begin(), model->parts.end(), is_split);
}

const DroppedTriangles& ShapeCache::dropped_triangles(const ModelShape& shape, const Mesh& mesh) {
  CachedModel& opened = open(shape);
  if (!opened.dropped) opened.dropped = opened.model ? dropped_in_model(*opened.model, mesh) : DroppedTriangles{};
  return *opened.dropped;
}

}  // namespace surefoot::checker
