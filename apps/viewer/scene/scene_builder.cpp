#include "viewer/scene/scene_builder.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "base/linear.hpp"
#include "io/text.hpp"
#include "viewer/scene/renderable.hpp"
#include "viewer/scene/scatter.hpp"
#include "viewer/scene/volume_looks.hpp"

namespace surefoot::viewer {
namespace {

/// With more static meshes than this, small ones are merged: the saved draw calls are then worth the memory.
constexpr std::size_t max_separate_meshes = 500;
/// The limit for all of a level's distinct meshes. It allows two of the largest drawable terrains.
constexpr std::size_t max_level_triangles = std::size_t{1} << 26;

class LevelMeshBuilder {
 public:
  LevelMeshBuilder(const Level& level, const Game& game, double body_height)
      : level_(level), world_(game.world()), body_height_(body_height), mesh_cache_(level, body_height) {}

  LevelMeshes make() && {
    std::vector<const Object*> solids(level_.objects.size());
    for (const ObjectId id : world_.objects()) solids[world_.find(id)->options.user_data] = world_.find(id);
    result_.visual_bounds.resize(level_.objects.size());
    for (ObjectIndex i = 0; i < level_.objects.size() && is_within_budget(); ++i) add_object(i, solids[i]);
    add_static_batches();
    for (std::size_t i = 0; i < level_.scatter.size() && is_within_budget(); ++i) add_patch(i);
    return std::move(result_);
  }

 private:
  void warn(const std::vector<std::string>& warnings) {
    for (const std::string& warning : warnings) {
      if (warned_.insert(warning).second) result_.warnings.push_back(warning);
    }
  }

  bool is_within_budget() {
    if (triangles_ <= max_level_triangles) return true;
    warn({level_.file.string() + ": its looks pass the limit of " + std::to_string(max_level_triangles) +
          " triangles in all, so the rest are not drawn"});
    return false;
  }

  void count(const MeshList& meshes) {
    for (const auto& mesh : meshes) {
      if (counted_.insert(mesh).second) triangles_ += mesh->indices.size() / 3;
    }
  }

  void add_object(ObjectIndex index, const Object* solid) {
    const LevelObject& object = level_.objects[index];
    Renderable renderable = renderable_of(object, solid, mesh_cache_);
    MeshSet& mesh_set = renderable.mesh_set;
    warn(mesh_set.warnings);
    if (mesh_set.tiles && solid != nullptr) {
      const auto& terrain = std::get<Terrain>(solid->shape);
      for (const CellRange& tile : tiles_of(terrain)) {
        if (auto mesh = tile_mesh(terrain, tile, *mesh_set.tiles)) mesh_set.meshes.push_back(std::move(mesh));
      }
    }
    count(mesh_set.meshes);
    result_.visual_bounds[index] = transformed(bounds_of(mesh_set.meshes), {.scale = mesh_set.scale});
    if (!renderable.is_static) {
      result_.dynamics.push_back({index, std::move(mesh_set), renderable.tint});
      return;
    }
    const Transform pose = transform_of(object);
    for (const auto& mesh : mesh_set.meshes) {
      const auto [entry, is_new] = static_index_.try_emplace(mesh.get(), static_meshes_.size());
      if (is_new) static_meshes_.push_back({mesh, {}});
      static_meshes_[entry->second].second.push_back({{pose.position, pose.rotation, mesh_set.scale}});
    }
  }

  void add_static_batches() {
    std::map<BatchCell, BatchList> cells;
    for (auto& [mesh, placements] : static_meshes_) {
      if (static_meshes_.size() <= max_separate_meshes || !is_worth_merging(*mesh, placements.size())) {
        add_batches(mesh, std::move(placements), false, body_height_, result_.batches);
        continue;
      }
      for (const Placement& placement : placements) {
        const auto batch = batch_of(mesh, {&placement, 1});
        cells[batch_cell_of(batch->bounds, body_height_)].push_back(batch);
      }
    }
    for (const auto& [cell, batches] : cells) add_merged(batches, body_height_, result_.batches);
  }

  void add_patch(std::size_t index) {
    const LevelScatter& patch = level_.scatter[index];
    if (!is_shown(patch)) return;
    ScatterResult scattered = scatter_patch(patch, level_, world_, body_height_,
                                            max_scatter_instances - std::min(scattered_count_, max_scatter_instances));
    scattered_count_ += scattered.placements.size();
    if (scattered.density < patch.density) {
      result_.warnings.push_back(level_.file.string() + ": scatter[" + std::to_string(index) + "]" +
                                 (patch.name.empty() ? "" : " (" + io::quote(patch.name) + ")") + "." +
                                 thinning_warning());
    }
    const MeshSet mesh_set = mesh_set_of(patch, mesh_cache_);
    warn(mesh_set.warnings);
    count(mesh_set.meshes);
    add_scatter_batches(patch, mesh_set, std::move(scattered.placements), body_height_, result_.batches);
  }

  const Level& level_;
  const World& world_;
  double body_height_;
  LevelMeshes result_;
  MeshCache mesh_cache_;
  std::set<std::string> warned_;
  /// In the level's order, so that the result is deterministic.
  std::vector<std::pair<std::shared_ptr<const RenderMesh>, std::vector<Placement>>> static_meshes_;
  std::map<const RenderMesh*, std::size_t> static_index_;
  std::size_t scattered_count_ = 0;
  std::set<std::shared_ptr<const RenderMesh>> counted_;
  std::size_t triangles_ = 0;
};

}  // namespace

Atmosphere atmosphere_of(const Level& level, double body_height) {
  Atmosphere atmosphere;
  const auto set = [](Color& color, const std::optional<LevelColor>& stated) {
    if (stated) color = color_of(*stated);
  };
  const LevelLight& light = level.light;
  const Rotation upright =
      rotation_from_up(up_at(level.up.value_or(FixedUp{}), level.player.position.value_or(Vec3{})));
  // By default the sun is behind a player who faces +Z, and to one side.
  atmosphere.sun_direction = normalized(light.direction.value_or(rotate(upright, {0.5, 0.8, -0.33})));
  set(atmosphere.sun, light.sun);
  set(atmosphere.ambient, light.ambient);
  set(atmosphere.sky, light.sky);
  set(atmosphere.horizon, light.horizon);
  atmosphere.has_shadows = light.shadows.value_or(true);
  atmosphere.fog = atmosphere.horizon;
  set(atmosphere.fog, level.fog.color);
  atmosphere.fog_distance = level.fog.distance.value_or(150 * body_height);
  atmosphere.wind =
      normalized(level.wind.direction.value_or(rotate(upright, {1, 0, 0.4}))) * level.wind.strength.value_or(0.6);
  return atmosphere;
}

Result<SceneBuilder> SceneBuilder::load(const Level& level, const Game& game) {
  if (auto error = validate(level)) return *error;
  for (const ObjectId id : game.world().objects()) {
    if (game.world().find(id)->options.user_data >= level.objects.size()) {
      return Error{"the game was not started from this level"};
    }
  }
  return SceneBuilder(level, game, settings_of(player_character(level)).height);
}

SceneBuilder::SceneBuilder(const Level& level, const Game& game, double body_height)
    : atmosphere_(atmosphere_of(level, body_height)),
      motion_marks_(level, body_height),
      meshes_(LevelMeshBuilder(level, game, body_height).make()) {
  for (ObjectIndex i = 0; i < level.objects.size(); ++i) {
    const LevelObject& object = level.objects[i];
    outlines_.emplace_back(object, meshes_.visual_bounds[i]);
    if (role_of(object) != Role::water || !is_visible(object)) continue;
    waters_.push_back({i, std::get<BoxShape>(object.shape), water_color(object)});
  }
}

Atmosphere SceneBuilder::atmosphere_at(const Vec3& eye, const Game& game, double fraction) const {
  for (const WaterBox& water : waters_) {
    const Transform pose = game.pose_of(water.object, fraction);
    const Vec3 local = quotient(rotate(inverse(pose.rotation), eye - pose.position), pose.scale);
    if (contains(around(water.box.center.value_or(Vec3{}), water.box.size / 2), Bounds{local, local})) {
      return submerged(atmosphere_, water.color, game.player_settings().height);
    }
  }
  return atmosphere_;
}

void SceneBuilder::show(const Game& game, double fraction, RenderScene& scene) const {
  scene.atmosphere = atmosphere_at(scene.view.eye, game, fraction);
  scene.batches.insert(scene.batches.end(), meshes_.batches.begin(), meshes_.batches.end());
  for (const DynamicRenderable& dynamic : meshes_.dynamics) {
    if (game.holds(dynamic.object)) continue;
    Transform pose = game.pose_of(dynamic.object, fraction);
    pose.scale = dynamic.mesh_set.scale;
    for (const auto& mesh : dynamic.mesh_set.meshes) scene.instances.push_back({mesh, {pose, dynamic.tint}});
  }
  motion_marks_.show(game, fraction, scene);
}

void SceneBuilder::show_hit_shapes(const Game& game, double fraction, RenderScene& scene) const {
  const Vec3 player = game.player_pose(fraction).position;
  const double height = game.player_settings().height;
  for (ObjectIndex i = 0; i < outlines_.size(); ++i) {
    if (!game.holds(i)) outlines_[i].show(game.pose_of(i, fraction), player, height, scene.lines);
  }
  const auto pose_of = [&](const Object& object) {
    return game.pose_of(static_cast<ObjectIndex>(object.options.user_data), fraction);
  };
  show_triangle_outlines(game.world(), pose_of, player, height, scene.lines);
}

}  // namespace surefoot::viewer
