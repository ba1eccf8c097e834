#include "level/build.hpp"

#include <system_error>

#include "level/files.hpp"
#include "level/terrains.hpp"
#include "level/validate.hpp"
#include "math/linear.hpp"
#include "surefoot/level.hpp"
#include "surefoot/model.hpp"

namespace surefoot {
namespace {

template <class Kind>
Result<Shape> as_shape(const Result<Kind>& kind) {
  if (!kind) return kind.error();
  return Shape(*kind);
}

Shape solid_of(const BoxShape& box) { return Box{box.size, box.center.value_or(Vec3{})}; }

Shape solid_of(const CapsuleShape& capsule) {
  const Vec3 center = capsule.center.value_or(Vec3{});
  const Vec3 half_axis = unit_y * (capsule.height / 2 - capsule.radius);
  return Capsule{center - half_axis, center + half_axis, capsule.radius};
}

Result<Mesh> load_collision_mesh(const std::filesystem::path& file) {
  const auto model = load_model(file);
  if (!model) return model.error();
  auto mesh = collision_mesh(*model);
  if (!mesh) return Error{file.string() + ": " + mesh.error().message};
  return mesh;
}

Bounds placed(const Bounds& local, const Transform& transform) {
  Bounds bounds;
  if (local.empty()) return bounds;
  for (const double x : {local.low.x, local.high.x}) {
    for (const double y : {local.low.y, local.high.y}) {
      for (const double z : {local.low.z, local.high.z}) bounds = merged(bounds, transform_point(transform, {x, y, z}));
    }
  }
  return bounds;
}

Bounds placed(const Box& box, const Transform& transform) { return placed(bounds_of(box), transform); }
Bounds placed(const Mesh& mesh, const Transform& transform) { return placed(mesh.bounds(), transform); }
Bounds placed(const Terrain& terrain, const Transform& transform) { return placed(terrain.bounds(), transform); }

Bounds placed(const Capsule& capsule, const Transform& transform) {
  const Bounds axis = spanning(transform_point(transform, capsule.a), transform_point(transform, capsule.b));
  return grown(axis, absolute(transform.scale) * capsule.radius);
}

Bounds placed(const Sphere& sphere, const Transform& transform) {
  return placed(Capsule{sphere.center, sphere.center, sphere.radius}, transform);
}

Error object_error(const Level& level, std::size_t index, const Error& cause) {
  // A bare model has no document to point into, and its errors name it already.
  if (is_model_file(level.file)) return cause;
  return document::error_of({document::place_of_object(level, index), cause.message}, level.file);
}

}  // namespace

namespace document {

std::filesystem::path identity_of(const std::filesystem::path& file) {
  std::error_code failure;
  const std::filesystem::path real = std::filesystem::weakly_canonical(file, failure);
  return failure ? file : real;
}

Result<Shape> ShapeMaker::part(const LevelShape& shape, std::size_t index, const Level& level) {
  if (const auto* box = std::get_if<BoxShape>(&shape)) return solid_of(*box);
  if (const auto* set = std::get_if<BoxesShape>(&shape)) return solid_of(set->boxes[index]);
  if (const auto* capsule = std::get_if<CapsuleShape>(&shape)) return solid_of(*capsule);
  if (const auto* sphere = std::get_if<SphereShape>(&shape)) {
    return Shape(Sphere{sphere->center.value_or(Vec3{}), sphere->radius});
  }
  if (const auto* mesh = std::get_if<MeshShape>(&shape)) return as_shape(Mesh::build(mesh->vertices, mesh->triangles));
  if (const auto* terrain = std::get_if<TerrainShape>(&shape)) return as_shape(make_terrain(*terrain, level));
  const auto* model = std::get_if<ModelShape>(&shape);
  if (model == nullptr) return Error{"an arc cannot be a solid"};
  const std::filesystem::path file = file_of(model->file, level);
  const std::filesystem::path identity = identity_of(file);
  auto known = meshes_.find(identity);
  if (known == meshes_.end()) known = meshes_.emplace(identity, load_collision_mesh(file)).first;
  return as_shape(known->second);
}

void ShapeMaker::forget(const std::filesystem::path& file) { meshes_.erase(identity_of(file)); }

std::size_t part_count(const LevelShape& shape) {
  const auto* set = std::get_if<BoxesShape>(&shape);
  return set != nullptr ? set->boxes.size() : 1;
}

ObjectOptions options_of(const LevelObject& object, std::uint64_t user_data) {
  const ObjectOptions usual;
  return {object.layers.value_or(usual.layers), object.hollow.value_or(usual.hollow), user_data,
          object.one_way.value_or(usual.one_way), object.probed.value_or(usual.probed)};
}

}  // namespace document

Bounds bounds_of(const Shape& shape, const Transform& transform) {
  return std::visit([&](const auto& kind) { return placed(kind, transform); }, shape);
}

Result<LevelWorld> build_world(const Level& level) {
  if (auto error = validate(level)) return *error;
  LevelWorld built;
  document::ShapeMaker maker;
  for (std::size_t i = 0; i < level.objects.size(); ++i) {
    const LevelObject& object = level.objects[i];
    const Transform transform = transform_of(object);
    std::vector<ObjectId>& parts = built.parts.emplace_back();
    while (role_of(object) == Role::solid && parts.size() < document::part_count(object.shape)) {
      const auto shape = maker.part(object.shape, parts.size(), level);
      if (!shape) return object_error(level, i, shape.error());
      const auto id = built.world.add(*shape, transform, document::options_of(object, i));
      if (!id) return object_error(level, i, id.error());
      parts.push_back(*id);
      built.bounds = merged(built.bounds, bounds_of(*shape, transform));
    }
    built.ids.push_back(parts.empty() ? ObjectId{} : parts.front());
  }
  built.world.optimize();
  return built;
}

}  // namespace surefoot
