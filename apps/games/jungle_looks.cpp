#include "games/jungle_looks.hpp"

#include <cmath>

namespace surefoot::games::jungle {
namespace {

constexpr LevelColor rgb(std::uint32_t code) {
  return {static_cast<std::uint8_t>(code >> 16), static_cast<std::uint8_t>(code >> 8), static_cast<std::uint8_t>(code)};
}

constexpr LevelColor gold = rgb(0xffcf33);
constexpr LevelColor red = rgb(0xe2452f);
constexpr LevelColor turquoise = rgb(0x23b5a8);
constexpr LevelColor bark = rgb(0x9a7448);
constexpr LevelColor leaf = rgb(0x3f9b35);

BoxShape box(const Vec3& size, const Vec3& center) { return {round_to_mm(size), round_to_mm(center)}; }

/// Leaves of length 1 that arch out from the origin, each folded along its rib.
MeshShape fronds(std::uint32_t count, double rise, double droop) {
  MeshShape mesh{.vertices = {Vec3{}}};
  for (std::uint32_t index = 0; index < count; ++index) {
    const Rotation turn =
        Rotation::about({0, 1, 0}, 360.0 * index / count) * Rotation::about({1, 0, 0}, index % 2 == 0 ? 8 : -22);
    const auto at = static_cast<std::uint32_t>(mesh.vertices.size());
    const double bend = rise * 1.15 - droop * 0.2;
    for (const Vec3& point :
         {Vec3{0, rise, 0.35}, Vec3{0.12, rise - 0.09, 0.35}, Vec3{-0.12, rise - 0.09, 0.35}, Vec3{0, bend, 0.7},
          Vec3{0.1, bend - 0.09, 0.68}, Vec3{-0.1, bend - 0.09, 0.68}, Vec3{0, rise - droop, 1}}) {
      mesh.vertices.push_back(round_to_mm(rotate(turn, point)));
    }
    mesh.triangles.insert(mesh.triangles.end(), {{0, at, at + 1},
                                                 {0, at + 2, at},
                                                 {at, at + 3, at + 1},
                                                 {at, at + 2, at + 3},
                                                 {at + 1, at + 3, at + 4},
                                                 {at + 2, at + 5, at + 3},
                                                 {at + 3, at + 6, at + 4},
                                                 {at + 3, at + 5, at + 6}});
  }
  return mesh;
}

LevelPart crown(const Vec3& position) {
  return {
      .shape = fronds(8, 0.2, 0.42), .position = position, .scale = Vec3{3.6, 3.6, 3.6}, .color = leaf, .glow = 0.2};
}

// Scatter looks are 1 high before scaling. They use meshes, since a bevelled box has four times the triangles.

LevelLook wild_palm() {
  LevelPart top = crown({0.1, 0.99, 0});
  top.scale = Vec3{0.34, 0.34, 0.34};
  const LevelPart trunk{
      .shape = disc(0.025, 1.04, 4), .position = top.position, .rotation = Vec3{0, 0, -5.8}, .taper = 0.55};
  return {.color = bark, .sway = 0.025, .parts = {trunk, top}};
}

LevelLook flower(const LevelColor& color) {
  const MeshShape stalk{{{-0.03, 0, 0}, {0.03, 0, 0}, {0, 0, 0.05}, {0, 1, 0}}, {{1, 0, 3}, {2, 1, 3}, {0, 2, 3}}};
  MeshShape petals{.vertices = {{0, 0.95, 0}}};
  for (std::uint32_t petal = 0; petal < 5; ++petal) {
    for (const double angle : {72.0 * petal, 72.0 * petal + 50}) {
      petals.vertices.push_back(round_to_mm({0.26 * sin_degrees(angle), 1.15, 0.26 * cos_degrees(angle)}));
    }
    petals.triangles.push_back({0, 2 * petal + 1, 2 * petal + 2});
  }
  return {.shape = stalk, .color = leaf, .sway = 0.25, .parts = {{.shape = petals, .color = color, .glow = 0.5}}};
}

LevelLook toadstool() {
  return {.parts = {{.shape = disc(0.14, 0.8, 4), .position = Vec3{0, 0.7, 0}, .color = rgb(0xfff6e0)},
                    {.shape = disc(0.55, 0.32, 7), .position = Vec3{0, 1, 0}, .taper = 0.35, .color = red}}};
}

std::vector<LevelDab> along(const std::vector<Vec3>& trail, double radius, bool erase) {
  std::vector<LevelDab> dabs;
  for (std::size_t index = 1; index < trail.size(); ++index) {
    dabs.push_back({trail[index - 1], trail[index], radius, erase ? std::optional(true) : std::nullopt});
  }
  return dabs;
}

std::vector<LevelDab> beside(const std::vector<Vec3>& trail, double nearest, double furthest) {
  std::vector<LevelDab> dabs = along(trail, furthest, false);
  for (const LevelDab& dab : along(trail, nearest, true)) dabs.push_back(dab);
  return dabs;
}

}  // namespace

// Adding 0 turns -0 into 0.
double round_to_mm(double length) { return std::round(length * 1000) / 1000 + 0.0; }
Vec3 round_to_mm(const Vec3& point) { return {round_to_mm(point.x), round_to_mm(point.y), round_to_mm(point.z)}; }

MeshShape disc(double radius, double thickness, std::uint32_t sides) {
  MeshShape mesh;
  for (std::uint32_t side = 0; side < sides; ++side) {
    const Vec3 rim{radius * sin_degrees(360.0 * side / sides), 0, radius * cos_degrees(360.0 * side / sides)};
    mesh.vertices.insert(mesh.vertices.end(), {round_to_mm(rim), round_to_mm(rim - Vec3{0, thickness, 0})});
    const std::uint32_t here = 2 * side;
    const std::uint32_t next = 2 * ((side + 1) % sides);
    mesh.triangles.insert(mesh.triangles.end(), {{here, here + 1, next}, {next, here + 1, next + 1}});
    if (side > 0 && next > 0) mesh.triangles.insert(mesh.triangles.end(), {{0, here, next}, {1, next + 1, here + 1}});
  }
  return mesh;
}

LevelLook crate_look(double size) {
  // The planks are slabs that run through the crate and protrude slightly.
  const double plank = 0.8 * size;
  const double whole = size + 0.006;
  BoxesShape planks{{box({plank, whole, plank}, {0, size / 2, 0})}};
  for (const double height : {0.28 * size, 0.72 * size}) {
    planks.boxes.push_back(box({whole, 0.36 * size, plank}, {0, height, 0}));
    planks.boxes.push_back(box({plank, 0.36 * size, whole}, {0, height, 0}));
  }
  return {.color = rgb(0xa06a35), .glow = 0.1, .parts = {{.shape = planks, .color = rgb(0xe6b168)}}};
}

LevelLook palm_look() { return {.color = bark, .parts = {crown({0, palm_height - 0.1, 0})}}; }

LevelLook crusher_look(const Vec3& size) {
  const double depth = size.z + 0.02;
  const BoxesShape eyes{{box({0.15, 0.1, depth}, {-0.17, 0.5, 0}), box({0.15, 0.1, depth}, {0.17, 0.5, 0})}};
  BoxesShape teeth;
  for (const double x : {-0.24, -0.08, 0.08, 0.24})
    teeth.boxes.push_back(box({0.12, 0.13, depth + 0.01}, {x, 0.09, 0}));
  return {.color = rgb(0x77808c),
          .parts = {{.shape = eyes, .color = gold, .glow = 1},
                    {.shape = box({size.x + 0.01, 0.22, depth}, {0, 0.12, 0}), .color = red},
                    {.shape = teeth, .color = rgb(0xfff6e0)}}};
}

LevelLook flag_look() {
  const LevelPart pennant{.shape = box({0.16, 0.26, 0.008}, {0, 0.13, 0}),
                          .position = Vec3{0.75, 0.52, 0},
                          .rotation = Vec3{0, 0, 90},
                          .taper = 0,
                          .color = rgb(0x2f8cff),
                          .glow = 0.4};
  return {.shape = box({0.02, 0.62, 0.02}, {0.75, 0.31, 0}), .color = rgb(0xfff6e0), .parts = {pennant}};
}

LevelLook idol_look() {
  const BoxesShape face{{box({0.05, 0.05, 0.25}, {-0.06, 0.47, 0}), box({0.05, 0.05, 0.25}, {0.06, 0.47, 0}),
                         box({0.14, 0.025, 0.25}, {0, 0.38, 0})}};
  return {.shape = box({0.28, 0.24, 0.24}, {0, 0.44, 0}),
          .color = gold,
          .glow = 0.45,
          .parts = {{.shape = box({0.36, 0.32, 0.3}, {0, 0.16, 0}), .taper = 0.4},
                    {.shape = box({0.16, 0.14, 0.14}, {0, 0.63, 0}), .taper = 2.2},
                    {.shape = face, .color = red}}};
}

LevelLook lift_look(double width) {
  BoxesShape bands;
  for (const double y : {-0.06, -0.36, -0.66, -0.96})
    bands.boxes.push_back(box({width + 0.01, 0.07, width + 0.01}, {0, y, 0}));
  bands.boxes.push_back(box({width * 0.5, 0.006, width * 0.5}, {}));
  return {.color = turquoise, .parts = {{.shape = bands, .color = gold, .glow = 0.3}}};
}

LevelLook turntable_look(double radius) {
  LevelLook look{.color = turquoise};
  for (const double angle : {0, 45, 90, 135}) {
    const bool is_main = angle == 0 || angle == 90;
    look.parts.push_back({.shape = BoxShape{round_to_mm(Vec3{0.14, is_main ? 0.01 : 0.006, 1.92 * radius})},
                          .rotation = Vec3{0, angle, 0},
                          .color = is_main ? gold : rgb(0xfff6e0)});
  }
  return look;
}

LevelLook banana_look() {
  MeshShape mesh{.vertices = {{-0.07, 0.045, 0}, {0.07, 0.045, 0}}};
  for (std::uint32_t side = 0; side < 4; ++side) {
    const double up = sin_degrees(90.0 * side);
    for (const double end : {-1, 1}) {
      mesh.vertices.push_back(round_to_mm({end * (0.03 - 0.008 * up), 0.019 * up, 0.019 * cos_degrees(90.0 * side)}));
    }
    const std::uint32_t here = 2 + 2 * side;
    const std::uint32_t next = 2 + 2 * ((side + 1) % 4);
    mesh.triangles.insert(
        mesh.triangles.end(),
        {{0, here, next}, {here, here + 1, next}, {next, here + 1, next + 1}, {1, next + 1, here + 1}});
  }
  return {.shape = mesh, .color = rgb(0xffe030), .glow = 0.55};
}

LevelLook ground_look() {
  return {.slopes = {
              {0, rgb(0xbfa468)}, {5, rgb(0x6cab3c)}, {20, rgb(0x4c9436)}, {50, rgb(0x2f6b38)}, {70, rgb(0x6f7d6c)}}};
}

LevelLook stone_look() { return {.color = rgb(0xd8ccb0)}; }
LevelLook water_look() { return {.color = rgb(0x2a86d0), .glow = 0.35}; }
LevelLook coconut_look() {
  return {.color = rgb(0x7a3f22), .parts = {{.shape = BoxShape{{0.05, 0.272, 0.05}}, .color = rgb(0xfff6e0)}}};
}

void decorate(Level& level, std::int64_t seed) {
  std::vector<Vec3> trail;
  for (const LanePoint& point : level.lanes.front().points) trail.push_back(point.position);
  level.characters.front().look = {.color = rgb(0xf08a2c), .accent = red};
  level.light = {.direction = Vec3{0.22, 1, -0.5},
                 .sun = rgb(0xfff2d2),
                 .ambient = rgb(0xa4b8b4),
                 .sky = rgb(0x4fa3e8),
                 .horizon = rgb(0xd8efdc)};
  level.fog.distance = 48;
  level.wind = {Vec3{1, 0, 0.3}, 0.9};

  const auto plant = [&](const char* name, const char* on, double density, double least, double most) -> LevelScatter& {
    const auto own_seed = seed + static_cast<std::int64_t>(level.scatter.size());
    return level.scatter.emplace_back(LevelScatter{name, on, own_seed, density, least, most});
  };
  const auto plant_by_trail = [&](const char* name, double density, double least, double most) -> LevelScatter& {
    LevelScatter& patch = plant(name, "valley", density, least, most);
    patch.everywhere = false;
    patch.dabs = along(trail, 2.5, false);
    return patch;
  };
  plant_by_trail("grass", 40, 0.07, 0.17);

  LevelScatter& ferns = plant_by_trail("ferns", 0.5, 0.4, 0.9);
  ferns.max_slope = 80;
  ferns.lean = 0.4;
  ferns.look = {.shape = fronds(5, 0.45, 0.1), .color = rgb(0x36a04a), .glow = 0.15, .sway = 0.12};
  ferns.dabs = beside(trail, 1.7, 3.3);

  plant_by_trail("red flowers", 0.4, 0.1, 0.2).look = flower(rgb(0xff4f7a));
  plant_by_trail("white flowers", 0.4, 0.1, 0.2).look = flower(rgb(0xfff4d8));
  plant_by_trail("toadstools", 0.15, 0.08, 0.2).look = toadstool();

  // Clears palms from the start, so that it is sunlit.
  const LevelDab glade{.position = {1, 2, 0}, .end = Vec3{4, 2, -5}, .radius = 5, .erase = true};
  LevelScatter& young = plant("young palms", "valley", 0.04, 2, 5);
  young.look = wild_palm();
  young.dabs = along(trail, 3.2, true);
  young.dabs.push_back(glade);
  LevelScatter& palms = plant("palms", "forest", 0.006, 0.8 * palm_height, 1.1 * palm_height);
  palms.look = wild_palm();
  palms.dabs = {glade};
  LevelScatter near_palms = palms;
  near_palms.name = "near palms";
  near_palms.on = "valley";
  near_palms.dabs = along(trail, 5, true);
  near_palms.dabs.push_back(glade);
  level.scatter.push_back(std::move(near_palms));
}

}  // namespace surefoot::games::jungle
