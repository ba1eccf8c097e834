#include "editor/properties/defaults.hpp"

#include <algorithm>
#include <cmath>

#include "editor/model/character_scale.hpp"
#include "editor/model/item.hpp"
#include "level/characters.hpp"
#include "level/shapes.hpp"

namespace surefoot::editor {
namespace {

constexpr Vec3 ones{1, 1, 1};
constexpr Vec3 upward{0, 1, 0};
constexpr LevelColor sand{0xc8, 0xa8, 0x78};

template <class... Types>
void put(PropertyDefaults& defaults, Types... each) {
  ((std::get<Types>(defaults) = std::move(each)), ...);
}

template <class... Kinds>
void put_every_shape(PropertyDefaults& defaults, Kinds... each) {
  static_assert(std::is_same_v<std::variant<Kinds...>, LevelShape>, "Give a default for each kind of shape, in order.");
  put(defaults, std::move(each)...);
}

void put_shapes(PropertyDefaults& defaults, const CharacterScale& scaled) {
  const BoxShape box{scaled(1, 1, 1)};
  const RampShape ramp{scaled(2, 1, 4)};
  const MeshShape wedge = *std::get<level::MeshRef>(level::lower(ramp));
  const HullShape pyramid{{scaled(-1, 0, -1), scaled(1, 0, -1), scaled(1, 0, 1), scaled(-1, 0, 1), scaled(0, 1, 0)}};
  put_every_shape(defaults, box, SphereShape{scaled(0.5)}, CapsuleShape{scaled(0.3), scaled(1.8)}, wedge,
                  ModelShape{"model.glb"},
                  TerrainShape{.columns = 33, .rows = 33, .spacing = scaled(0.5), .lanes = true},
                  ArcShape{scaled(4), 40, scaled(0.2), scaled(0.5)}, BoxesShape{{box}},
                  CylinderShape{scaled(0.5), scaled(2)}, pyramid, ramp, StairsShape{scaled(2, 1.5, 3), 6});
  const TerrainNoise noise;
  const Stroke stroke;
  put(defaults, LevelNoise{noise.seed, scaled(1), scaled(16), noise.octaves, noise.roughness},
      LevelHeightImage{"heights.png", 0, scaled(8)}, LevelHole{0, 0, 1, 1},
      LevelStroke{Brush::raise, {}, scaled(4, 0, 0), scaled(3), stroke.strength, stroke.hardness});
}

void put_motions(PropertyDefaults& defaults, const LevelObject& object, const CharacterScale& scaled) {
  const PathMotion* path = path_of(object);
  const Vec3 last = path != nullptr && !path->waypoints.empty() ? path->waypoints.back().offset : Vec3{};
  const Waypoint next{last + scaled(3, 0, 0), 0};
  put(defaults, SteadyMotion{.wait = false}, next,
      PathMotion{{{next.offset}}, scaled(1.5), 0, Repeat::there_and_back, Vec3{}, false},
      HingeMotion{90, upward, 1, 3, true}, SlideMotion{scaled(0, 2.5, 0), 1, 3, true});
}

void put_lane(PropertyDefaults& defaults, const LevelLane* lane, const CharacterScale& scaled) {
  LanePoint next{.width = scaled(4), .ledge = 0};
  if (lane != nullptr && lane->points.size() >= 2) {
    const LanePoint& last = lane->points.back();
    next = {last.position * 2 - lane->points[lane->points.size() - 2].position, last.width, 0};
  }
  put(defaults, next, LevelLane{.bank_width = next.width / 2, .bank_height = 0, .bare = 1});
}

void put_looks(PropertyDefaults& defaults, const LevelObject& object, const CharacterScale& scaled) {
  const LevelLook look = object.look ? LevelLook{.color = object.look->color} : LevelLook{};
  const bool has_look = object.look && (object.look->shape || look.color || !object.look->parts.empty());
  const bool has_slopes = object.look && !object.look->slopes.empty();
  const double slope = has_slopes ? std::min(object.look->slopes.back().from + 15, 90.0) : 0;
  put(defaults,
      LevelLook{.scale = ones, .visible = role_of(object) != Role::trigger || has_look, .color = sand, .glow = 0.3},
      LevelPart{BoxShape{scaled(0.5, 0.5, 0.5)}, Vec3{}, Vec3{}, ones, 1, look.color.value_or(sand), 0.3},
      LevelSlopeColor{slope, has_slopes ? sand : LevelColor{0x6f, 0xa8, 0x4a}});
  std::get<LevelLook>(defaults).sway = 0.3;
}

void put_character(PropertyDefaults& defaults, const LevelCharacter& character) {
  const CharacterSettings body = settings_of(character);
  LevelCharacter usual{.collides_with = all_layers, .reach = body.probes ? 0 : body.height / 2};
  zip_settings(body, usual, [](const auto& value, auto& field) { field = value; });
  usual.heading = 0;
  usual.senses = all_layers;
  usual.braking_time = body.braking_time.value_or(body.run_up_time);
  usual.air_drag = body.air_drag.value_or(body.air_control);
  // These two are infinite by default, which is no value to start editing from.
  usual.max_fall_speed = round_as_typed(20 * body.height);
  usual.kill_y = std::get<Level>(defaults).kill_y;
  const CameraSettings camera = camera_settings_of(character);
  put(defaults, usual,
      LevelCamera{camera.distance, camera.pivot_share, camera.min_pitch, camera.max_pitch, camera.field_of_view,
                  camera.near_distance, camera.ease_out_time, camera.rise_time, camera.max_lag, camera.thin_size,
                  camera.thin_layers, camera.filter.layers, false},
      LevelRunningJump{round_as_typed(body.height / 20), round_as_typed(body.height / 10), 1},
      LevelCharacterLook{FigureKind::biped, LevelColor{0x3f, 0x7f, 0xc0}, LevelColor{0xd0, 0x40, 0x30},
                         LevelColor{0xf0, 0xc8, 0xa0}});
}

void put_abilities(PropertyDefaults& defaults, LevelCharacter character) {
  character.dash.emplace();
  character.wall_jump.emplace();
  const CharacterSettings body = settings_of(character);
  put(defaults, LevelDash{body.dash->distance, body.dash->time, body.dash->cooldown},
      LevelWallJump{body.wall_jump->speed, body.wall_jump->slide_speed});
}

/// A kill height that is below every spawn point and object.
double default_kill_y(const Level& level, const Vec3& spawn, const CharacterScale& scaled) {
  const Vec3 up = kill_axis_of(level);
  double lowest = dot(spawn, up);
  for (const LevelObject& object : level.objects) {
    lowest = std::min(lowest, dot(object.spawn.value_or(object.position.value_or(Vec3{})), up));
  }
  return std::floor(lowest / scaled(18) - 1) * scaled(18);
}

void put_settings(PropertyDefaults& defaults, const Level& level, const CharacterScale& scaled) {
  constexpr LevelColor haze{212, 229, 243};
  put(defaults, FixedUp{upward}, PointUp{}, AxisUp{{0, 0, 1}},
      LevelLight{Vec3{0.5, 0.8, -0.33}, LevelColor{255, 246, 229}, LevelColor{162, 173, 191}, LevelColor{111, 162, 231},
                 haze, true},
      LevelFog{scaled(270), level.light.horizon.value_or(haze)}, LevelWind{Vec3{1, 0, 0.4}, 0.6});
}

}  // namespace

PropertyDefaults defaults_for(const Level& level, const PropertyRef& root, const Vec3& spawn) {
  const CharacterScale scaled(level);
  const LevelObject none;
  const LevelObject& object = root.as<LevelObject>() != nullptr ? *root.as<LevelObject>() : none;
  const auto* character = root.as<LevelCharacter>();
  const bool has_kill_y = character != nullptr || root.as<Level>() != nullptr;
  PropertyDefaults defaults;
  put(defaults, Level{.tick_rate = default_tick_rate, .kill_y = has_kill_y ? default_kill_y(level, spawn, scaled) : 0},
      LevelObject{.scale = ones, .layers = 1, .near_miss = scaled(0.5), .spawn = object.position, .probed = true},
      LevelScatter{.density = scaled.density(12),
                   .min_size = scaled(0.2),
                   .max_size = scaled(0.5),
                   .max_slope = 35,
                   .everywhere = true},
      LevelDab{spawn, spawn + scaled(4, 0, 0), scaled(2)}, LevelPlayer{.position = spawn},
      LevelRule{.points = 10, .launch = launch_from(level, spawn)}, LevelSurface{.grip = 1, .speed_scale = 1},
      LevelIntent{.position = spawn, .radius = scaled(4)});
  if (const auto* scatter = root.as<LevelScatter>()) {
    const bool is_grass = !scatter->look || (!scatter->look->shape && scatter->look->parts.empty());
    auto& initial = std::get<LevelScatter>(defaults);
    initial.min_size = std::min(is_grass ? *initial.min_size : 0.7, scatter->max_size.value_or(infinity));
    initial.max_size = std::max(is_grass ? *initial.max_size : 1.3, scatter->min_size.value_or(0));
  }
  put_shapes(defaults, scaled);
  put_motions(defaults, object, scaled);
  put_lane(defaults, root.as<LevelLane>(), scaled);
  put_looks(defaults, object, scaled);
  put_character(defaults, character != nullptr ? *character : LevelCharacter{});
  put_abilities(defaults, character != nullptr ? *character : LevelCharacter{});
  put_settings(defaults, level, scaled);
  return defaults;
}

}  // namespace surefoot::editor
