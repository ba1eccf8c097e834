#include "level/build.hpp"

#include <algorithm>
#include <string>

#include "base/linear.hpp"
#include "base/overloaded.hpp"
#include "io/errors.hpp"
#include "io/file.hpp"
#include "level/characters.hpp"
#include "level/files.hpp"
#include "level/lane_layer.hpp"
#include "level/limits.hpp"
#include "level/seams.hpp"
#include "level/shapes.hpp"
#include "level/validate.hpp"
#include "surefoot/level.hpp"
#include "surefoot/model.hpp"

namespace surefoot {
namespace {

template <class Kind>
Result<std::vector<Shape>> as_parts(const Result<Kind>& kind) {
  if (!kind) return kind.error();
  return std::vector<Shape>{*kind};
}

std::uint64_t triangles_in(const Mesh& mesh) { return mesh.triangle_count() + mesh.dropped_count(); }

/// `loaded` is how many triangles the level's other models have.
Result<level::ModelCollision> load_collision_mesh(const std::filesystem::path& file, const FileSourcePtr& files,
                                                  std::uint64_t loaded) {
  const auto model = load_model(file, files);
  if (!model) return model.error();
  for (const ModelPart& part : model->parts) loaded += part.collides ? part.triangle_count : 0;
  if (loaded > level::max_model_triangles) {
    return Error{file.string() + ": takes the level's models past the limit of " +
                     std::to_string(level::max_model_triangles) + " triangles in all",
                 ErrorCode::over_limit};
  }
  auto mesh = collision_mesh(*model);
  if (!mesh) return io::in_file(file, mesh.error());
  return level::ModelCollision{*mesh, model->triggers};
}

Bounds transformed(const Bounds& local, const Transform& transform) {
  Bounds bounds;
  if (local.empty()) return bounds;
  for (const double x : {local.low.x, local.high.x}) {
    for (const double y : {local.low.y, local.high.y}) {
      for (const double z : {local.low.z, local.high.z}) bounds = merged(bounds, transform_point(transform, {x, y, z}));
    }
  }
  return bounds;
}

Result<ObjectId> add_part(World& world, const Shape& shape, const LevelObject& object, std::size_t index) {
  ObjectOptions options = level::options_of(object, index);
  const Volume volume = volume_of(role_of(object));
  if (volume == Volume::none) return world.add(shape, transform_of(object), options);
  // Every character meets a volume, whichever layers it collides with.
  options.layers = all_layers;
  return world.add_volume(volume, std::get<Box>(shape), transform_of(object), options);
}

std::optional<Error> check_terrain_details(const Level& level, double body_width) {
  for (std::size_t i = 0; i < level.objects.size(); ++i) {
    if (const auto error = level::check_terrain_detail(level, i, body_width))
      return level::to_error(*error, level.file);
  }
  return std::nullopt;
}

Error object_error(const Level& level, std::size_t index, const Error& cause) {
  // A model that was opened as a level has no JSON to point into, and its errors already name the file.
  if (is_model_file(level.file)) return cause;
  return level::to_error({level::object_path(level, index), cause.message, cause.code}, level.file);
}

struct BodyExtremes {
  double min_height = infinity;
  double max_width = 0;
};

BodyExtremes body_extremes_of(const Level& level) {
  BodyExtremes bodies;
  for (const LevelCharacter& character : level::characters_of(level)) {
    const CharacterSettings settings = settings_of(character);
    bodies = {std::min(bodies.min_height, settings.height), std::max(bodies.max_width, 2 * settings.radius)};
  }
  return bodies;
}

/// The terrains among the objects, by their index, with the lanes applied and the seams stitched.
Result<std::map<std::size_t, Terrain>> build_terrains(const Level& level, double body_width) {
  if (auto error = check_terrain_details(level, body_width)) return *error;
  const std::vector<level::LaneCurve> curves = level::curves_of(level);
  std::vector<level::PlacedTerrain> placed;
  for (std::size_t i = 0; i < level.objects.size(); ++i) {
    const auto* shape = std::get_if<TerrainShape>(&level.objects[i].shape);
    if (shape == nullptr) continue;
    Result<Terrain> terrain = level::make_terrain(*shape, level);
    if (terrain) terrain = level::LaneLayer(level, curves, level.objects[i]).apply(*terrain);
    if (!terrain) return object_error(level, i, terrain.error());
    placed.push_back(level::placed_terrain(level, i, *terrain));
  }
  std::map<std::size_t, Terrain> terrains;
  for (const level::PlacedTerrain& each : placed) terrains.emplace(each.object, level::stitched(each, placed));
  return terrains;
}

/// A sensor has none.
Result<std::vector<Shape>> shapes_of(const Level& level, std::size_t index,
                                     const std::map<std::size_t, Terrain>& terrains, level::ShapeFactory& factory) {
  if (terrains.contains(index)) return std::vector<Shape>{terrains.at(index)};
  const LevelObject& object = level.objects[index];
  return is_sensor(role_of(object)) ? std::vector<Shape>() : factory.build(object.shape, level);
}

}  // namespace

namespace level {

std::filesystem::path canonical_path(const std::filesystem::path& file) { return disk_files().canonical(file); }

Result<std::vector<Shape>> ShapeFactory::build(const LevelShape& shape, const Level& level) {
  using Parts = Result<std::vector<Shape>>;
  const Overloaded build_parts{
      [](const Sphere& sphere) -> Parts { return std::vector<Shape>{sphere}; },
      [](const Capsule& capsule) -> Parts { return std::vector<Shape>{capsule}; },
      [](const Box& box) -> Parts { return std::vector<Shape>{box}; },
      [](const Arc& /*arc*/) -> Parts { return Error{"an arc cannot be a solid"}; },
      [](const std::vector<Box>& boxes) -> Parts { return std::vector<Shape>(boxes.begin(), boxes.end()); },
      [&](const MeshRef& mesh) {
        const bool is_generated = !std::holds_alternative<MeshShape>(shape);
        return as_parts(Mesh::build(mesh->vertices, mesh->triangles, {}, {.solid = is_generated}));
      },
      [&](const ModelShape* model) -> Parts {
        const Result<ModelCollision>& loaded = load(file_of(model->file, level), level.files);
        return loaded ? Parts(std::vector<Shape>{loaded->mesh}) : loaded.error();
      },
      [&](const TerrainShape* terrain) { return as_parts(make_terrain(*terrain, level)); },
  };
  return std::visit(build_parts, lower(shape));
}

std::vector<ModelTrigger> ShapeFactory::triggers_of(const LevelShape& shape, const Level& level) {
  const auto* model = std::get_if<ModelShape>(&shape);
  return model != nullptr ? load(file_of(model->file, level), level.files).value().triggers
                          : std::vector<ModelTrigger>();
}

const Result<ModelCollision>& ShapeFactory::load(const std::filesystem::path& file, const FileSourcePtr& files) {
  const std::filesystem::path key = io::source_or_disk(files).canonical(file);
  auto known = meshes_.find(key);
  if (known == meshes_.end()) {
    known = meshes_.emplace(key, load_collision_mesh(file, files, triangles_)).first;
    if (known->second) triangles_ += triangles_in(known->second->mesh);
  }
  return known->second;
}

void ShapeFactory::forget(const std::filesystem::path& file) {
  const auto known = meshes_.extract(canonical_path(file));
  if (known && known.mapped()) triangles_ -= triangles_in(known.mapped()->mesh);
}

ObjectOptions options_of(const LevelObject& object, std::uint64_t user_data) {
  const ObjectOptions defaults;
  const LevelSurface& surface = object.surface;
  return {object.layers.value_or(defaults.layers),
          object.hollow.value_or(defaults.hollow),
          user_data,
          object.one_way.value_or(defaults.one_way),
          object.probed.value_or(defaults.probed),
          {surface.grip.value_or(1), surface.speed_scale.value_or(1), surface.velocity.value_or(Vec3{}),
           HookedString(surface.material)}};
}

}  // namespace level

Bounds bounds_of(const Shape& shape, const Transform& transform) {
  if (const auto capsule = level::as_capsule(shape)) {
    const Bounds axis = spanning(transform_point(transform, capsule->a), transform_point(transform, capsule->b));
    return grown(axis, absolute(transform.scale) * capsule->radius);
  }
  if (const auto* box = std::get_if<Box>(&shape)) return transformed(bounds_of(*box), transform);
  const auto* mesh = std::get_if<Mesh>(&shape);
  return transformed(mesh != nullptr ? mesh->bounds() : std::get<Terrain>(shape).bounds(), transform);
}

Result<LevelWorld> build_world(const Level& level) {
  if (auto error = validate(level)) return *error;
  LevelWorld built;
  level::ShapeFactory factory;
  const BodyExtremes bodies = body_extremes_of(level);
  const auto terrains = build_terrains(level, bodies.max_width);
  if (!terrains) return terrains.error();
  std::uint64_t triangles = 0;
  for (std::size_t i = 0; i < level.objects.size(); ++i) {
    const LevelObject& object = level.objects[i];
    const Transform transform = transform_of(object);
    std::vector<ObjectId>& parts = built.parts.emplace_back();
    Bounds bounds;
    const auto shapes = shapes_of(level, i, *terrains, factory);
    if (!shapes) return object_error(level, i, shapes.error());
    for (const Shape& shape : *shapes) {
      const auto id = add_part(built.world, shape, object, i);
      if (!id) return object_error(level, i, id.error());
      parts.push_back(*id);
      bounds = merged(bounds, bounds_of(shape, transform));
      if (const auto* mesh = std::get_if<Mesh>(&shape)) triangles += triangles_in(*mesh);
    }
    for (const ModelTrigger& trigger : built.triggers.emplace_back(factory.triggers_of(object.shape, level))) {
      triangles += triangles_in(trigger.hull);
    }
    if (triangles > level::max_placed_triangles) {
      return object_error(level, i,
                          {"takes the level past the limit of " + std::to_string(level::max_placed_triangles) +
                               " placed triangles in all",
                           ErrorCode::over_limit});
    }
    if (auto error = level::check_speed(level, i, bounds, bodies.min_height))
      return level::to_error(*error, level.file);
    if (volume_of(role_of(object)) == Volume::none) built.bounds = merged(built.bounds, bounds);
    built.ids.push_back(parts.empty() ? ObjectId{} : parts.front());
  }
  built.world.optimize();
  return built;
}

}  // namespace surefoot
