#include "games/burrow_scene.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "viewer/scene/mesh_geometry.hpp"

namespace surefoot::games {

using namespace viewer;

namespace {

using burrow::piece_length;
using burrow::point_at;

struct Cave {
  std::uint32_t dark;
  std::uint32_t light;
  std::uint32_t lamp;
  std::uint32_t haze;
};

constexpr std::array<Cave, 3> caves{{{0x40220f, 0x96582c, 0xffd166, 0xffc27a},
                                     {0x1c4438, 0x4b8f52, 0xc8ff7a, 0xbdf0c0},
                                     {0x2c2458, 0x6650a8, 0x6ff0ff, 0xe0b0ff}}};
constexpr double cave_length = 10 * piece_length;
/// In degrees.
constexpr double root_length = 20;

std::size_t cave_at(double depth) {
  return static_cast<std::size_t>(std::max(depth, 0.0) / cave_length) % caves.size();
}

/// White noise from 0 to 1.
double hash_noise(double a, double b) {
  const double wave = 437.585 * sin_degrees(743.1 * a + 4482.7 * b);
  return wave - std::floor(wave);
}

/// Places an object on the tunnel wall, with its +Y towards the tunnel's axis.
Transform on_wall(double depth, double angle, double size = 1) {
  return {point_at(depth, angle, 0), Rotation::about({0, 0, 1}, angle), {size, size, size}};
}

MeshGeometry wall_geometry(const Mesh& collided, const Cave& cave) {
  MeshGeometry geometry;
  for (const Triangle& triangle : collided.triangles()) {
    const Vec3 middle = (triangle.a + triangle.b + triangle.c) / 3;
    const double angle = burrow::angle_of(middle);
    // Bands of color wind round the tunnel, so that both speed and steering are visible.
    const double band = 0.5 + 0.5 * sin_degrees(middle.z * 4 * 360 / piece_length + 70 * sin_degrees(3 * angle));
    const Color color = mixed(srgb(cave.dark), srgb(cave.light), 0.65 * band + 0.35 * hash_noise(middle.z, angle));
    for (const Vec3& corner : {triangle.a, triangle.b, triangle.c}) {
      geometry.indices.push_back(static_cast<std::uint32_t>(geometry.vertices.size()));
      geometry.vertices.push_back(
          {floats_of(corner), floats_of(normalized({-middle.x, -middle.y, 0})), {}, floats_of(color)});
    }
  }
  return geometry;
}

/// Glowing toadstools, too small to be taken for obstacles.
MeshGeometry lights_geometry(const Cave& cave) {
  const MeshGeometry toadstool = cone_geometry({}, {0, 0.16, 0}, 0.03, 0.03, srgb(0xfff4dc), 3) +
                                 cone_geometry({0, 0.14, 0}, {0, 0.24, 0}, 0.14, 0, srgb(cave.lamp), 6);
  constexpr int count = 70;
  MeshGeometry geometry;
  for (int index = 0; index < count; ++index) {
    geometry += transformed(toadstool, on_wall(piece_length * index / count, 137.5 * index + 40 * hash_noise(index, 1),
                                               0.6 + 0.7 * hash_noise(index, 2)));
  }
  return geometry;
}

MeshGeometry carrot_geometry() {
  MeshGeometry geometry = cone_geometry({0, -0.5, 0}, {0, 0.22, 0}, 0.02, 0.19, srgb(0xff7a14), 7);
  for (const double angle : {0, 120, 240}) {
    const Vec3 tip{0.2 * sin_degrees(angle), 0.58, 0.2 * cos_degrees(angle)};
    geometry += cone_geometry({0, 0.2, 0}, tip, 0.02, 0.08, srgb(0x58d040), 3);
  }
  return geometry;
}

/// Slightly larger than its hit sphere, which has radius 1.
MeshGeometry rock_geometry() {
  MeshGeometry geometry = sphere_geometry(1.08, {}, 8);
  for (Vertex& vertex : geometry.vertices) {
    const Vec3 at = vector_of(vertex.position);
    const double grain = hash_noise(std::round(9 * at.x + 5 * at.y), std::round(9 * at.z));
    vertex.position = floats_of(at * (1 + 0.14 * grain));
    vertex.color = floats_of(mixed(srgb(0x66708a), srgb(0xb8c2d4), grain));
  }
  return with_normals(geometry, 0);
}

/// A gnarled root that fills its hit arc, with a thinner one wound round it and a few hairs.
MeshGeometry root_geometry() {
  constexpr int steps = 5;
  constexpr double middle = burrow::root_height / 2;
  std::vector<Vec3> trunk;
  std::vector<Vec3> creeper;
  for (int step = 0; step <= steps; ++step) {
    const double share = static_cast<double>(step) / steps;
    const double angle = root_length * (share - 0.5);
    trunk.push_back(point_at(0.08 * sin_degrees(360 * share), 1.1 * angle, middle + 0.05 * sin_degrees(720 * share)));
    creeper.push_back(point_at(-0.38 * sin_degrees(180 * share), angle, middle + 0.5 * cos_degrees(180 * share) - 0.1));
  }
  MeshGeometry geometry =
      tube_geometry(trunk, 0.42, srgb(0xd9b070), 6) + tube_geometry(creeper, 0.09, srgb(0x7a4a26), 4);
  for (const double angle : {-6, 5}) {
    geometry +=
        cone_geometry(point_at(-0.2, angle, middle), point_at(-1, 1.6 * angle, 0), 0.16, 0.02, srgb(0xc49658), 4);
  }
  return with_normals(geometry, 0);
}

void add_curve(int steps, const std::function<Vec3(double)>& at, const Color& color, RenderScene& scene) {
  for (int step = 0; step < steps; ++step) {
    scene.lines.push_back({at(1.0 * step / steps), at((step + 1.0) / steps), color, true});
  }
}

void add_ball(const Vec3& center, double radius, const Color& color, RenderScene& scene) {
  for (const Rotation& turn : {Rotation{}, Rotation::about({1, 0, 0}, 90), Rotation::about({0, 1, 0}, 90)}) {
    const auto at = [&](double share) {
      return center + rotate(turn, {radius * cos_degrees(360 * share), radius * sin_degrees(360 * share), 0});
    };
    add_curve(20, at, color, scene);
  }
}

bool is_within(const burrow::Run& run, SensorId id, double depth, double reach) {
  const double ahead = run.sensors.find(id)->transform.position.z - depth;
  return ahead > -5 && ahead < reach && run.memory.is_on(id) && !run.memory.holds(id);
}

}  // namespace

BurrowScene::BurrowScene(const burrow::Run& run)
    : carrot_(mesh_of(carrot_geometry(), {.glow = 0.6F})),
      rock_(mesh_of(rock_geometry())),
      root_(mesh_of(root_geometry(), {.glow = 0.1F})),
      shadow_(mesh_of(cone_geometry({0, 0.03, 0}, {0, 0.04, 0}, 0.38, 0, {0, 0, 0}))) {
  for (const Cave& cave : caves) {
    walls_.push_back(mesh_of(wall_geometry(std::get<Mesh>(run.world.find(run.tunnel)->shape), cave), {.glow = 0.35F}));
    lights_.push_back(mesh_of(lights_geometry(cave), {.glow = 1}));
  }
}

void BurrowScene::show(const burrow::Run& run, RenderScene& scene) const {
  const double depth = scene.focus.z;
  const double share_of_next = std::clamp((std::fmod(depth, cave_length) - cave_length) / burrow::sight + 1, 0.0, 1.0);
  const Color haze =
      mixed(srgb(caves[cave_at(depth)].haze), srgb(caves[cave_at(depth + cave_length)].haze), share_of_next);
  scene.atmosphere = {.sun_direction = normalized(scene.up + Vec3{0, 0, -0.9}),
                      .has_shadows = false,
                      .sky = haze,
                      .horizon = haze,
                      .ambient = {0.42F, 0.4F, 0.42F},
                      .fog = haze,
                      .fog_distance = 80};

  const auto first = static_cast<int>(std::floor((depth - 6) / piece_length));
  for (int segment = first; segment * piece_length < depth + burrow::sight; ++segment) {
    const double start = segment * piece_length;
    scene.instances.push_back({walls_[cave_at(start)], {{{0, 0, start}}}});
    scene.instances.push_back({lights_[cave_at(start)], {{{0, 0, start}}}});
  }
  for (SensorId id = 0; id < run.sensors.size(); ++id) {
    if (is_within(run, id, depth, burrow::sight)) show(*run.sensors.find(id), scene);
  }
  scene.instances.push_back({shadow_, {on_wall(depth, burrow::angle_of(scene.focus)), {1, 1, 1, 0.45F}}});
}

void BurrowScene::show(const Sensor& sensor, RenderScene& scene) const {
  const Vec3& position = sensor.transform.position;
  if (const auto* arc = std::get_if<Arc>(&sensor.shape)) {
    const auto count = static_cast<int>(std::ceil(arc->span / root_length));
    for (int index = 0; index < count; ++index) {
      // The segments overlap, so that the root ends where the arc does.
      const double angle = (arc->span - root_length) * (index / (count - 1.0) - 0.5);
      const Rotation turn = Rotation::about({0, 0, 1}, angle);
      const Rotation mirror = Rotation::about({0, 1, 0}, hash_noise(position.z, index) < 0.35 ? 180 : 0);
      scene.instances.push_back({root_, {{position, sensor.transform.rotation * turn * mirror}}});
    }
    return;
  }
  if (sensor.role == SensorRole::pickup) {
    const Rotation turn = Rotation::about({0, 0, 1}, burrow::angle_of(position)) *
                          Rotation::about({0, 1, 0}, 200 * scene.seconds + 20 * position.z) *
                          Rotation::about({0, 0, 1}, 25);
    scene.instances.push_back({carrot_, {{position, turn}}});
    return;
  }
  const double size = std::get<Sphere>(sensor.shape).radius;
  scene.instances.push_back({rock_, {{position, Rotation::from_degrees(position * 100), {size, size, size}}}});
}

void show_hit_shapes(const burrow::Run& run, RenderScene& scene) {
  const Color harm = srgb(0xff3030);
  const Color band = srgb(0xffe040);
  for (SensorId id = 0; id < run.sensors.size(); ++id) {
    if (!is_within(run, id, scene.focus.z, 45)) continue;
    const Sensor& sensor = *run.sensors.find(id);
    if (const auto* sphere = std::get_if<Sphere>(&sensor.shape)) {
      add_ball(sensor.transform.position, sphere->radius, sensor.role == SensorRole::pickup ? srgb(0x40ff70) : harm,
               scene);
      continue;
    }
    const Arc& arc = std::get<Arc>(sensor.shape);
    const auto add_edge = [&](double depth, double height, const Color& color) {
      const auto at = [&](double share) {
        return transform_point(sensor.transform, point_at(depth, arc.span * (share - 0.5), height));
      };
      add_curve(36, at, color, scene);
    };
    add_edge(-arc.tube, 0, harm);
    add_edge(-arc.tube, arc.clearance, harm);
    add_edge(arc.tube, arc.clearance, harm);
    add_edge(0, arc.clearance + sensor.near_miss, band);
  }
  const Capsule body = body_of(run.settings, run.hero);
  const Vec3 drawn = scene.focus - run.hero.position;
  for (const Vec3& end : {body.a, body.b}) add_ball(end + drawn, body.radius, srgb(0x50e0ff), scene);
}

}  // namespace surefoot::games
