#include <map>
#include <system_error>
#include <type_traits>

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

/// Turns a level's shapes into the world's, opening each model file once.
class ShapeMaker {
 public:
  explicit ShapeMaker(const Level& level) : level_(level) {}

  Result<Shape> operator()(const BoxShape& box) const { return Shape(Box{box.size, box.center.value_or(Vec3{})}); }

  Result<Shape> operator()(const SphereShape& sphere) const {
    return Shape(Sphere{sphere.center.value_or(Vec3{}), sphere.radius});
  }

  Result<Shape> operator()(const CapsuleShape& capsule) const {
    const Vec3 center = capsule.center.value_or(Vec3{});
    const Vec3 half_axis = unit_y * (capsule.height / 2 - capsule.radius);
    return Shape(Capsule{center - half_axis, center + half_axis, capsule.radius});
  }

  Result<Shape> operator()(const MeshShape& mesh) const { return as_shape(Mesh::build(mesh.vertices, mesh.triangles)); }

  Result<Shape> operator()(const ModelShape& shape) {
    const std::filesystem::path file = document::file_of(shape.file, level_);
    std::error_code failure;
    std::filesystem::path identity = std::filesystem::canonical(file, failure);
    if (failure) identity = file;
    if (const auto known = meshes_.find(identity); known != meshes_.end()) return Shape(known->second);

    const auto model = load_model(file);
    if (!model) return model.error();
    const auto mesh = collision_mesh(*model);
    if (!mesh) return Error{file.string() + ": " + mesh.error().message};
    meshes_.emplace(identity, *mesh);
    return Shape(*mesh);
  }

  Result<Shape> operator()(const TerrainShape& terrain) const {
    return as_shape(document::make_terrain(terrain, level_));
  }

  Result<Shape> operator()(const ArcShape& /*arc*/) const { return Error{"an arc cannot be a solid"}; }

  /// The shape of one of the world's objects. Only a set of boxes has more than part 0.
  Result<Shape> part(const LevelShape& shape, std::size_t index) {
    const auto make = [&]<class Kind>(const Kind& kind) {
      if constexpr (std::is_same_v<Kind, BoxesShape>) {
        return (*this)(kind.boxes[index]);
      } else {
        return (*this)(kind);
      }
    };
    return std::visit(make, shape);
  }

 private:
  const Level& level_;
  std::map<std::filesystem::path, Mesh> meshes_;
};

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

ObjectOptions options_of(const LevelObject& object, std::size_t index) {
  const ObjectOptions usual;
  return {object.layers.value_or(usual.layers), object.hollow.value_or(usual.hollow), index,
          object.one_way.value_or(usual.one_way), object.probed.value_or(usual.probed)};
}

std::size_t part_count(const LevelObject& object) {
  if (role_of(object) != Role::solid) return 0;
  const auto* set = std::get_if<BoxesShape>(&object.shape);
  return set != nullptr ? set->boxes.size() : 1;
}

Error object_error(const Level& level, std::size_t index, const Error& cause) {
  // A bare model has no document to point into, and its errors name it already.
  if (is_model_file(level.file)) return cause;
  return document::error_of({document::place_of_object(level, index), cause.message}, level.file);
}

}  // namespace

Bounds bounds_of(const Shape& shape, const Transform& transform) {
  return std::visit([&](const auto& kind) { return placed(kind, transform); }, shape);
}

Result<LevelWorld> build_world(const Level& level) {
  if (auto error = validate(level)) return *error;
  LevelWorld built;
  ShapeMaker maker(level);
  for (std::size_t i = 0; i < level.objects.size(); ++i) {
    const LevelObject& object = level.objects[i];
    const Transform transform = transform_of(object);
    std::vector<ObjectId>& parts = built.parts.emplace_back();
    while (parts.size() < part_count(object)) {
      const auto shape = maker.part(object.shape, parts.size());
      if (!shape) return object_error(level, i, shape.error());
      const auto id = built.world.add(*shape, transform, options_of(object, i));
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
