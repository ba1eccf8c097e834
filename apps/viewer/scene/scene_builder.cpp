#include "viewer/scene/scene_builder.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "io/text.hpp"
#include "viewer/scene/batches.hpp"
#include "viewer/scene/hit_shapes.hpp"
#include "viewer/scene/renderable.hpp"
#include "viewer/scene/scatter.hpp"

namespace surefoot::viewer {

/// What is placed anew in each frame, because it moves, vanishes or is seen through.
struct Actor {
  ObjectIndex object = 0;
  MeshSet mesh_set;
  Color tint;
};

struct Scenery {
  std::vector<std::shared_ptr<const InstanceBatch>> batches;
  std::vector<Actor> actors;
  std::vector<Bounds> drawn;
  std::vector<std::string> warnings;
};

namespace {

/// With more meshes than this that stand still, draw calls cost more than the memory that joining them takes.
constexpr std::size_t most_separate_meshes = 500;
/// Of all the different meshes of a level: two of the largest terrains that are drawn.
constexpr std::size_t most_triangles = std::size_t{1} << 26;

class SceneryMaker {
 public:
  SceneryMaker(const Level& level, const Game& game, double body_height)
      : level_(level), world_(game.world()), body_height_(body_height), mesh_cache_(level, body_height) {}

  Scenery make() && {
    std::vector<const Object*> solids(level_.objects.size());
    for (const ObjectId id : world_.objects()) solids[world_.find(id)->options.user_data] = world_.find(id);
    made_.drawn.resize(level_.objects.size());
    for (ObjectIndex i = 0; i < level_.objects.size() && has_room(); ++i) add_object(i, solids[i]);
    add_still();
    for (std::size_t i = 0; i < level_.scatter.size() && has_room(); ++i) add_patch(i);
    return std::move(made_);
  }

 private:
  void warn(const std::vector<std::string>& warnings) {
    for (const std::string& warning : warnings) {
      if (warned_.insert(warning).second) made_.warnings.push_back(warning);
    }
  }

  bool has_room() {
    if (triangles_ <= most_triangles) return true;
    warn({level_.file.string() + ": its looks pass the limit of " + std::to_string(most_triangles) +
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
    Renderable costume = renderable_of(object, solid, mesh_cache_);
    MeshSet& mesh_set = costume.mesh_set;
    warn(mesh_set.warnings);
    if (mesh_set.tiles && solid != nullptr)
      add_tiles(std::get<Terrain>(solid->shape), *mesh_set.tiles, mesh_set.meshes);
    count(mesh_set.meshes);
    made_.drawn[index] = transformed(bounds_of(mesh_set.meshes), {.scale = mesh_set.scale});
    if (!costume.is_static) {
      made_.actors.push_back({index, std::move(mesh_set), costume.tint});
      return;
    }
    const Transform pose = transform_of(object);
    for (const auto& mesh : mesh_set.meshes) {
      const auto [entry, is_new] = places_.try_emplace(mesh.get(), still_.size());
      if (is_new) still_.push_back({mesh, {}});
      still_[entry->second].second.push_back({{pose.position, pose.rotation, mesh_set.scale}});
    }
  }

  static void add_tiles(const Terrain& terrain, const TerrainPaint& paint, MeshList& meshes) {
    for (const CellRange& tile : tiles_of(terrain)) {
      if (auto mesh = tile_mesh(terrain, tile, paint)) meshes.push_back(std::move(mesh));
    }
  }

  void add_still() {
    std::map<BatchCell, BatchList> blocks;
    for (auto& [mesh, placements] : still_) {
      if (still_.size() <= most_separate_meshes || !is_worth_merging(*mesh, placements.size())) {
        add_batches(mesh, std::move(placements), false, body_height_, made_.batches);
        continue;
      }
      for (const Placement& placement : placements) {
        const auto batch = batch_of(mesh, {&placement, 1});
        blocks[batch_cell_of(batch->bounds, body_height_)].push_back(batch);
      }
    }
    for (const auto& [block, batches] : blocks) add_merged(batches, body_height_, made_.batches);
  }

  void add_patch(std::size_t index) {
    const LevelScatter& patch = level_.scatter[index];
    if (!is_shown(patch)) return;
    ScatterInstance strewn =
        strew(patch, level_, world_, body_height_, max_scatter_instances - std::min(strewn_, max_scatter_instances));
    strewn_ += strewn.placements.size();
    if (strewn.density < patch.density) {
      made_.warnings.push_back(level_.file.string() + ": scatter[" + std::to_string(index) + "]" +
                               (patch.name.empty() ? "" : " (" + io::quote(patch.name) + ")") + "." +
                               thinning_warning());
    }
    const MeshSet mesh_set = mesh_set_of(patch, mesh_cache_);
    warn(mesh_set.warnings);
    count(mesh_set.meshes);
    add_scatter_batches(patch, mesh_set, std::move(strewn.placements), body_height_, made_.batches);
  }

  const Level& level_;
  const World& world_;
  double body_height_;
  Scenery made_;
  MeshCache mesh_cache_;
  std::set<std::string> warned_;
  /// In the level's order, so that the same level always gives the same picture.
  std::vector<std::pair<std::shared_ptr<const RenderMesh>, std::vector<Placement>>> still_;
  std::map<const RenderMesh*, std::size_t> places_;
  std::size_t strewn_ = 0;
  std::set<std::shared_ptr<const RenderMesh>> counted_;
  std::size_t triangles_ = 0;
};

}  // namespace

Atmosphere atmosphere_of(const Level& level, double body_height) {
  Atmosphere air;
  const auto set = [](Color& color, const std::optional<LevelColor>& stated) {
    if (stated) color = color_of(*stated);
  };
  const LevelLight& light = level.light;
  const Rotation upright =
      rotation_from_up(up_at(level.up.value_or(FixedUp{}), level.player.position.value_or(Vec3{})));
  // From behind a player who faces +Z, as by default, and to one side.
  air.sun_direction = normalized(light.direction.value_or(rotate(upright, {0.5, 0.8, -0.33})));
  set(air.sun, light.sun);
  set(air.ambient, light.ambient);
  set(air.sky, light.sky);
  set(air.horizon, light.horizon);
  air.has_shadows = light.shadows.value_or(true);
  air.fog = air.horizon;
  set(air.fog, level.fog.color);
  air.fog_distance = level.fog.distance.value_or(150 * body_height);
  air.wind =
      normalized(level.wind.direction.value_or(rotate(upright, {1, 0, 0.4}))) * level.wind.strength.value_or(0.6);
  return air;
}

struct SceneBuilder::Data {
  Atmosphere atmosphere;
  Scenery scenery;
  HitShapes hit_shapes;
};

Result<SceneBuilder> SceneBuilder::load(const Level& level, const Game& game) {
  if (auto error = validate(level)) return *error;
  for (const ObjectId id : game.world().objects()) {
    if (game.world().find(id)->options.user_data >= level.objects.size()) {
      return Error{"the game was not started from this level"};
    }
  }
  const double body_height = settings_of(player_character(level)).height;
  Scenery scenery = SceneryMaker(level, game, body_height).make();
  HitShapes hit_shapes(level, scenery.drawn);
  return SceneBuilder(
      std::make_unique<Data>(Data{atmosphere_of(level, body_height), std::move(scenery), std::move(hit_shapes)}));
}

SceneBuilder::SceneBuilder(std::unique_ptr<Data> data) : data_(std::move(data)) {}
SceneBuilder::SceneBuilder(SceneBuilder&& other) noexcept = default;
SceneBuilder& SceneBuilder::operator=(SceneBuilder&& other) noexcept = default;
SceneBuilder::~SceneBuilder() = default;

void SceneBuilder::show(const Game& game, double fraction, RenderScene& picture) const {
  const Scenery& scenery = data_->scenery;
  picture.atmosphere = data_->atmosphere;
  picture.batches.insert(picture.batches.end(), scenery.batches.begin(), scenery.batches.end());
  for (const Actor& actor : scenery.actors) {
    if (game.holds(actor.object)) continue;
    Transform pose = game.pose_of(actor.object, fraction);
    pose.scale = actor.mesh_set.scale;
    for (const auto& mesh : actor.mesh_set.meshes) picture.instances.push_back({mesh, {pose, actor.tint}});
  }
}

void SceneBuilder::show_hit_shapes(const Game& game, double fraction, RenderScene& picture) const {
  data_->hit_shapes.show(game, fraction, picture.lines);
}

const std::vector<std::string>& SceneBuilder::warnings() const { return data_->scenery.warnings; }

}  // namespace surefoot::viewer
