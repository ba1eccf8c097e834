#include "stage/stage.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "io/text.hpp"
#include "stage/batches.hpp"
#include "stage/chance.hpp"
#include "stage/hit_shapes.hpp"
#include "stage/scatter.hpp"
#include "stage/wardrobe.hpp"

namespace surefoot::game {

/// What is placed anew in each frame, because it moves, vanishes or is seen through.
struct Actor {
  ObjectIndex object = 0;
  Drawing drawing;
  Color tint;
};

struct Scenery {
  std::vector<std::shared_ptr<const Batch>> batches;
  std::vector<Actor> actors;
  std::vector<Bounds> drawn;
  std::vector<std::string> warnings;
};

namespace {

/// Of all patches together. Each takes about 100 bytes.
constexpr std::size_t most_strewn = 2'000'000;

Atmosphere atmosphere_of(const Level& level, double body_height) {
  Atmosphere air;
  const auto set = [](Color& color, const std::optional<LevelColor>& stated) {
    if (stated) color = color_of(*stated);
  };
  const LevelLight& light = level.light;
  const Rotation upright = turn_up_to(up_at(level.up.value_or(FixedUp{}), level.player.position.value_or(Vec3{})));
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

/// Objects whose names differ only in their numbers, such as the steps of a stair, are colored alike.
Color solid_color(const LevelObject& object, const Bounds& bounds, double body_height) {
  if (object.motion) return srgb(0xe8a04c);
  if (object.one_way.value_or(false)) return srgb(0x8fd0c8);
  const Vec3 size = bounds.high - bounds.low;
  // The wardrobe gives its floors and walls their own colors.
  if (std::holds_alternative<ModelShape>(object.shape)) return {};
  if (std::min(size.x, size.z) > 5 * size.y && std::min(size.x, size.z) > 5 * body_height) return srgb(0xa3b88c);
  constexpr std::array<std::uint32_t, 5> codes{0xd8c3a0, 0x9db4cc, 0xd49a80, 0xb4a8c8, 0xc8b890};
  Chance chance(0);
  for (const char letter : object.name) {
    if (letter < '0' || letter > '9') chance = chance.with(static_cast<unsigned char>(letter));
  }
  return srgb(codes[chance.word() % codes.size()]);
}

Color sensor_color(Role role) {
  constexpr std::array<std::uint32_t, 6> codes{0, 0xb080e8, 0xffc030, 0xe04434, 0x50e070, 0x50a0f8};
  return srgb(codes[static_cast<std::size_t>(role)]);
}

class SceneryMaker {
 public:
  SceneryMaker(const Level& level, const Game& game, double body_height)
      : level_(level), world_(game.world()), body_height_(body_height), wardrobe_(level, body_height, made_.warnings) {}

  Scenery make() && {
    std::vector<const Object*> solids(level_.objects.size());
    for (const ObjectId id : world_.objects()) solids[world_.find(id)->options.user_data] = world_.find(id);
    made_.drawn.resize(level_.objects.size());
    for (ObjectIndex i = 0; i < level_.objects.size(); ++i) add_object(i, solids[i]);
    for (auto& [mesh, placements] : still_)
      add_batches(mesh, std::move(placements), false, body_height_, made_.batches);
    for (std::size_t i = 0; i < level_.scatter.size(); ++i) add_patch(i);
    return std::move(made_);
  }

 private:
  [[nodiscard]] Outfit outfit_of(const LevelObject& object, const Object* solid) const {
    const LevelLook& look = object.look ? *object.look : no_look_;
    Outfit outfit{look.shape ? &*look.shape : &object.shape, look, transform_of(object)};
    if (solid == nullptr) {
      outfit.color = sensor_color(role_of(object));
      outfit.glow = look.color ? 0 : 0.35;
      return outfit;
    }
    outfit.color = solid_color(object, bounds_of(solid->shape, solid->transform), body_height_);
    outfit.has_squares = true;
    if (!look.shape) outfit.terrain = std::get_if<Terrain>(&solid->shape);
    return outfit;
  }

  void add_object(ObjectIndex index, const Object* solid) {
    const LevelObject& object = level_.objects[index];
    const Role role = role_of(object);
    const Outfit outfit = outfit_of(object, solid);
    const LevelLook& look = outfit.look;
    const bool is_dressed = look.shape || look.color || !look.parts.empty();
    if (!look.visible.value_or(role != Role::trigger || is_dressed)) return;
    Drawing drawing = wardrobe_.drawing_of(outfit);
    if (drawing.meshes.empty() && look.shape) {
      // The look's file could not be read, and nothing should block or hurt unseen.
      const LevelLook plain{.color = look.color};
      drawing =
          wardrobe_.drawing_of({&object.shape, plain, outfit.transform, outfit.color, outfit.glow, outfit.has_squares});
    }
    for (const auto& mesh : drawing.meshes) {
      made_.drawn[index] = merged(made_.drawn[index], placed(mesh->bounds, {.scale = drawing.scale}));
    }
    const bool is_region = !is_dressed && (role == Role::goal || role == Role::checkpoint || role == Role::trigger);
    if (object.motion || role == Role::pickup || is_region) {
      made_.actors.push_back({index, std::move(drawing), {.a = is_region ? 0.35F : 1}});
      return;
    }
    for (const auto& mesh : drawing.meshes) {
      const auto [entry, is_new] = places_.try_emplace(mesh.get(), still_.size());
      if (is_new) still_.push_back({mesh, {}});
      still_[entry->second].second.push_back({{outfit.transform.position, outfit.transform.rotation, drawing.scale}});
    }
  }

  void add_patch(std::size_t index) {
    const LevelScatter& patch = level_.scatter[index];
    const LevelLook& look = patch.look ? *patch.look : no_look_;
    if (!look.visible.value_or(true)) return;
    Strewn strewn = strew(patch, level_, world_, body_height_, most_strewn - std::min(strewn_, most_strewn));
    strewn_ += strewn.placements.size();
    if (strewn.density < patch.density) {
      made_.warnings.push_back(level_.file.string() + ": scatter[" + std::to_string(index) + "]" +
                               (patch.name.empty() ? "" : " (" + io::quote(patch.name) + ")") +
                               ".density: is thinned, because a level may scatter " + std::to_string(most_strewn) +
                               " copies in all");
    }
    const Drawing drawing = is_grass(patch)
                                ? Drawing{{grass_tuft(look)}}
                                : wardrobe_.drawing_of({look.shape ? &*look.shape : nullptr, look, {}, srgb(0xa09a90)});
    double largest = 0;
    for (Placement& placement : strewn.placements) {
      placement.transform.scale = drawing.scale * placement.transform.scale.x;
      largest = std::max(largest, length(placement.transform.scale) / length({1, 1, 1}));
    }
    for (const auto& mesh : drawing.meshes) {
      const bool is_small = largest * length(mesh->bounds.high - mesh->bounds.low) < body_height_ / 2;
      add_batches(mesh, strewn.placements, is_grass(patch) || is_small, body_height_, made_.batches);
    }
  }

  const Level& level_;
  const World& world_;
  double body_height_;
  Scenery made_;
  Wardrobe wardrobe_;
  LevelLook no_look_;
  /// In the level's order, so that the same level always gives the same picture.
  std::vector<std::pair<std::shared_ptr<const DrawnMesh>, std::vector<Placement>>> still_;
  std::map<const DrawnMesh*, std::size_t> places_;
  std::size_t strewn_ = 0;
};

}  // namespace

struct Stage::Data {
  Atmosphere atmosphere;
  Scenery scenery;
  HitShapes hit_shapes;
};

Result<Stage> Stage::load(const Level& level, const Game& game) {
  if (auto error = validate(level)) return *error;
  for (const ObjectId id : game.world().objects()) {
    if (game.world().find(id)->options.user_data >= level.objects.size()) {
      return Error{"the game was not started from this level"};
    }
  }
  const double body_height = settings_of(player_character(level)).height;
  Scenery scenery = SceneryMaker(level, game, body_height).make();
  HitShapes hit_shapes(level, scenery.drawn);
  return Stage(
      std::make_unique<Data>(Data{atmosphere_of(level, body_height), std::move(scenery), std::move(hit_shapes)}));
}

Stage::Stage(std::unique_ptr<Data> data) : data_(std::move(data)) {}
Stage::Stage(Stage&& other) noexcept = default;
Stage& Stage::operator=(Stage&& other) noexcept = default;
Stage::~Stage() = default;

void Stage::show(const Game& game, double fraction, Picture& picture) const {
  const Scenery& scenery = data_->scenery;
  picture.atmosphere = data_->atmosphere;
  picture.batches.insert(picture.batches.end(), scenery.batches.begin(), scenery.batches.end());
  for (const Actor& actor : scenery.actors) {
    if (game.holds(actor.object)) continue;
    Transform pose = game.pose_of(actor.object, fraction);
    pose.scale = actor.drawing.scale;
    for (const auto& mesh : actor.drawing.meshes) picture.props.push_back({mesh, {pose, actor.tint}});
  }
}

void Stage::show_hit_shapes(const Game& game, double fraction, Picture& picture) const {
  data_->hit_shapes.show(game, fraction, picture.lines);
}

const std::vector<std::string>& Stage::warnings() const { return data_->scenery.warnings; }

}  // namespace surefoot::game
