#include "editor/properties/samples.hpp"

#include <algorithm>
#include <cmath>

#include "editor/model/document.hpp"
#include "editor/model/measure.hpp"

namespace surefoot::editor {
namespace {

constexpr Vec3 ones{1, 1, 1};
constexpr Vec3 upward{0, 1, 0};
constexpr LevelColor sand{0xc8, 0xa8, 0x78};

template <class... Types>
void put(Samples& samples, Types... each) {
  ((std::get<Types>(samples) = std::move(each)), ...);
}

void put_shapes(Samples& samples, const Measure& measure) {
  const BoxShape box{measure(1, 1, 1)};
  put(samples, box, SphereShape{measure(0.5)}, CapsuleShape{measure(0.3), measure(1.8)}, wedge(measure(2, 1, 4)),
      ModelShape{"model.glb"}, TerrainShape{33, 33, measure(0.5)}, ArcShape{measure(4), 40, measure(0.2), measure(0.5)},
      BoxesShape{{box}});
  const TerrainNoise noise;
  const Stroke stroke;
  put(samples, LevelNoise{noise.seed, measure(1), measure(16), noise.octaves, noise.roughness},
      LevelHeightImage{"heights.png", 0, measure(8)}, LevelHole{0, 0, 1, 1},
      LevelStroke{Brush::raise, {}, measure(4, 0, 0), measure(3), stroke.strength, stroke.hardness});
}

void put_motions(Samples& samples, const LevelObject& object, const Measure& measure) {
  const PathMotion* path = path_of(object);
  const Vec3 last = path != nullptr && !path->waypoints.empty() ? path->waypoints.back().offset : Vec3{};
  const Waypoint next{last + measure(3, 0, 0), 0};
  put(samples, SteadyMotion{.wait = false}, next,
      PathMotion{{{next.offset}}, measure(1.5), 0, Repeat::there_and_back, Vec3{}, false},
      HingeMotion{90, upward, 1, 3, true}, SlideMotion{measure(0, 2.5, 0), 1, 3, true});
}

void put_looks(Samples& samples, const LevelObject& object, const Measure& measure) {
  const LevelLook look = object.look ? LevelLook{.color = object.look->color} : LevelLook{};
  const bool is_dressed = object.look && (object.look->shape || look.color || !object.look->parts.empty());
  const bool has_slopes = object.look && !object.look->slopes.empty();
  const double slope = has_slopes ? std::min(object.look->slopes.back().from + 15, 90.0) : 0;
  put(samples,
      LevelLook{.scale = ones, .visible = role_of(object) != Role::trigger || is_dressed, .color = sand, .glow = 0.3},
      LevelPart{BoxShape{measure(0.5, 0.5, 0.5)}, Vec3{}, Vec3{}, ones, 1, look.color.value_or(sand), 0.3},
      LevelSlopeColor{slope, has_slopes ? sand : LevelColor{0x6f, 0xa8, 0x4a}});
  std::get<LevelLook>(samples).sway = 0.3;
}

void put_character(Samples& samples, const LevelCharacter& character) {
  const CharacterSettings body = settings_of(character);
  const ProbeSettings probes = body.probes.value_or(ProbeSettings{});
  const CameraSettings camera = camera_settings_of(character);
  put(samples,
      LevelCharacter{.height = body.height,
                     .radius = body.radius,
                     .crouch_height = body.crouch_height,
                     .step_height = body.step_height,
                     .max_slope = body.max_slope,
                     .run_speed = body.run_speed,
                     .walk_speed = body.walk_speed,
                     .crouch_speed = body.crouch_speed,
                     .run_up_time = body.run_up_time,
                     .air_control = body.air_control,
                     .gravity = body.gravity,
                     .max_fall_speed = tidy(20 * body.height),
                     .jump_height = body.jump_height,
                     .jump_cut = body.jump_cut,
                     .coyote_time = body.coyote_time,
                     .jump_buffer_time = body.jump_buffer_time,
                     .kill_y = std::get<Level>(samples).kill_y,
                     .collides_with = all_layers,
                     .reach = body.probes ? 0 : body.height / 2,
                     .half_width = probes.half_width,
                     .front = probes.front,
                     .back = probes.back,
                     .origin_height = probes.origin_height,
                     .speed_unit = probes.speed_unit,
                     .probe_factor = probes.probe_factor,
                     .grid = probes.grid},
      LevelCamera{camera.distance, camera.pivot_share, camera.min_pitch, camera.max_pitch, camera.field_of_view,
                  camera.near_distance, camera.ease_out_time, camera.rise_time, camera.max_lag, camera.thin_size,
                  camera.thin_layers, camera.filter.layers},
      LevelRunningJump{tidy(body.height / 20), tidy(body.height / 10), 1},
      LevelCharacterLook{FigureKind::biped, LevelColor{0x3f, 0x7f, 0xc0}, LevelColor{0xd0, 0x40, 0x30},
                         LevelColor{0xf0, 0xc8, 0xa0}});
}

/// Under everything that the player can start from.
double depth_of(const Level& level, const Vec3& spawn, const Measure& measure) {
  double lowest = spawn.y;
  for (const LevelObject& object : level.objects) {
    lowest = std::min(lowest, object.spawn.value_or(object.position.value_or(Vec3{})).y);
  }
  return std::floor(lowest / measure(18) - 1) * measure(18);
}

void put_settings(Samples& samples, const Level& level, const Measure& measure) {
  constexpr LevelColor haze{212, 229, 243};
  put(samples, FixedUp{upward}, PointUp{}, AxisUp{{0, 0, 1}},
      LevelLight{Vec3{0.5, 0.8, -0.33}, LevelColor{255, 246, 229}, LevelColor{162, 173, 191}, LevelColor{111, 162, 231},
                 haze, true},
      LevelFog{measure(270), level.light.horizon.value_or(haze)}, LevelWind{Vec3{1, 0, 0.4}, 0.6});
}

}  // namespace

Samples samples_for(const Level& level, const Part& whole, const Vec3& spawn) {
  const Measure measure(level);
  const LevelObject none;
  const LevelObject& object = whole.as<LevelObject>() != nullptr ? *whole.as<LevelObject>() : none;
  const auto* character = whole.as<LevelCharacter>();
  const bool has_depth = character != nullptr || whole.as<Level>() != nullptr;
  Samples samples;
  put(samples, Level{.tick_rate = default_tick_rate, .kill_y = has_depth ? depth_of(level, spawn, measure) : 0},
      LevelObject{.scale = ones, .layers = 1, .near_miss = measure(0.5), .spawn = object.position, .probed = true},
      LevelScatter{.density = measure.density(12),
                   .min_size = measure(0.2),
                   .max_size = measure(0.5),
                   .max_slope = 35,
                   .everywhere = true},
      LevelDab{spawn, spawn + measure(4, 0, 0), measure(2)}, LevelPlayer{.position = spawn}, LevelRule{.points = 10},
      LevelIntent{.position = spawn, .radius = measure(4)});
  if (const auto* scatter = whole.as<LevelScatter>()) {
    const bool is_grass = !scatter->look || (!scatter->look->shape && scatter->look->parts.empty());
    auto& sample = std::get<LevelScatter>(samples);
    sample.min_size = std::min(is_grass ? *sample.min_size : 0.7, scatter->max_size.value_or(infinity));
    sample.max_size = std::max(is_grass ? *sample.max_size : 1.3, scatter->min_size.value_or(0));
  }
  put_shapes(samples, measure);
  put_motions(samples, object, measure);
  put_looks(samples, object, measure);
  put_character(samples, character != nullptr ? *character : LevelCharacter{});
  put_settings(samples, level, measure);
  return samples;
}

}  // namespace surefoot::editor
