#include "games/jungle.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include "games/jungle_looks.hpp"

// The valley is one lane that winds along +Z through a plateau. Each section begins and ends on the valley floor, at
// height 0, so the sections can come in any order. No expression draws two random numbers, since compilers differ in
// evaluation order.

namespace surefoot::games {
namespace {

using namespace jungle;

constexpr double spacing = 0.25;
/// The plateau's height: well above a jump from the top of a crate.
constexpr double plateau = 1.9;
/// The position of the valley terrain's first sample. There is room to move a bend and to widen it.
constexpr Vec3 corner{-12.5, plateau, -5};
constexpr double clearing_length = 10;
constexpr double clearing_width = 4.4;
constexpr double pass_width = 2;

struct JungleLayout {
  std::mt19937_64 random;
  /// Where the next section begins. It lies on a terrain sample.
  Vec3 at;
  LevelLane lane{.name = "trail", .bank_width = 0.55, .bank_height = 1.7, .bare = 0.3};
  std::vector<LevelObject> objects;
  /// Objects whose heights are relative to the terrain, which is not built until the end.
  std::vector<LevelObject> grounded;
  std::map<std::string, int> counts;
};

// The standard specifies the engine's output, but not its distributions or `std::shuffle`, so those are not used.
std::size_t pick(JungleLayout& layout, std::size_t count) { return static_cast<std::size_t>(layout.random() % count); }
double between(JungleLayout& layout, double low, double high) {
  return round_to_mm(low + (high - low) * static_cast<double>(pick(layout, 21)) / 20);
}
double either_side(JungleLayout& layout) { return pick(layout, 2) == 0 ? -1 : 1; }

template <class Items>
Items shuffled(JungleLayout& layout, Items items) {
  for (std::size_t left = items.size(); left > 1; --left) std::swap(items[left - 1], items[pick(layout, left)]);
  return items;
}

std::string numbered(JungleLayout& layout, const std::string& kind) {
  return kind + ' ' + std::to_string(++layout.counts[kind]);
}

void add_mound(JungleLayout& layout, const Vec3& position, double radius, double height, double hardness = 0) {
  layout.lane.strokes.push_back({Brush::raise, round_to_mm(position), {}, radius, height, hardness});
}

void add_point(JungleLayout& layout, const Vec3& position, double width, std::optional<double> ledge = {}) {
  layout.lane.points.push_back({round_to_mm(position), width, ledge});
}

/// Groups the objects that have been added since there were `first` of them, so that the editor moves them as one.
void group_from(JungleLayout& layout, std::size_t first, const char* name) {
  for (std::size_t i = first; i < layout.objects.size(); ++i) layout.objects[i].group = name;
}

BoxShape standing(const Vec3& size) { return {size, Vec3{0, size.y / 2, 0}}; }

void add_crate(JungleLayout& layout, const Vec3& position, double size = 1, double turn = 0) {
  layout.objects.push_back({.name = numbered(layout, "crate"),
                            .shape = standing({size, size, size}),
                            .position = position,
                            .rotation = turn == 0 ? std::nullopt : std::optional(Vec3{0, turn, 0}),
                            .look = crate_look(size)});
}

LevelObject banana(JungleLayout& layout, const Vec3& under) {
  return {.name = numbered(layout, "banana"),
          .shape = SphereShape{0.13},
          .position = under + Vec3{0, 0.17, 0},
          .role = Role::pickup,
          .look = banana_look()};
}

void add_palm(JungleLayout& layout, const Vec3& position) {
  const double lean = between(layout, -5, 5);
  layout.objects.push_back({.name = numbered(layout, "palm"),
                            .shape = CapsuleShape{0.22, palm_height + 0.5, Vec3{0, palm_height / 2 - 0.25, 0}},
                            .position = position,
                            .rotation = Vec3{0, 0, lean},
                            .look = palm_look()});
}

// The contents of clearings. `middle` is the clearing's center, and `side` (1 or -1) mirrors it.

void add_hills(JungleLayout& layout, const Vec3& middle, double side) {
  for (const double end : {-1, 1}) {
    const Vec3 top = middle + Vec3{0.8 * side * end, 0, 1.1 * end};
    add_mound(layout, top, 1.5, between(layout, 0.35, 0.5));
    for (const double along : {-0.6, 0.0, 0.6}) layout.grounded.push_back(banana(layout, top + Vec3{0, 0, along}));
  }
  add_crate(layout, middle + Vec3{1.6 * side, 0, -1.3}, 1, between(layout, 10, 40));
  add_palm(layout, middle + Vec3{-1.4 * side, 0, 1.4});
}

void add_climb(JungleLayout& layout, const Vec3& middle, double side) {
  const std::array<Vec3, 4> crates{{{0.7, 0.25, -1.2}, {0.2, 0.5, -0.75}, {-0.65, 0.75, -0.45}, {-0.5, 1, 0.75}}};
  const std::size_t first = layout.objects.size();
  for (const Vec3& top : crates) {
    add_crate(layout, middle + Vec3{top.x * side, 0, top.z}, top.y);
    layout.objects.push_back(banana(layout, middle + Vec3{top.x * side, top.y, top.z}));
  }
  group_from(layout, first, "climb");
  add_mound(layout, middle + Vec3{1.5 * side, 0, 0.9}, 1.2, between(layout, 0.2, 0.3));
  layout.grounded.push_back(banana(layout, middle + Vec3{1.3 * side, 0, 0.9}));
}

void add_coconuts(JungleLayout& layout, const Vec3& middle, double side) {
  for (const double along : {-1, 0, 1}) {
    const double from = along == 0 ? side : -side;
    layout.objects.push_back({.name = numbered(layout, "coconut"),
                              .shape = SphereShape{0.135},
                              .position = middle + Vec3{1.6 * from, 0.135, along},
                              .role = Role::hazard,
                              .motion = PathMotion{.waypoints = {{{-3.2 * from, 0, 0}}},
                                                   .speed = between(layout, 1.2, 2),
                                                   .spin = Vec3{0, 0, 400 * from}},
                              .near_miss = 0.2,
                              .look = coconut_look()});
    layout.objects.push_back(banana(layout, middle + Vec3{between(layout, -1, 1), 0, along}));
  }
  add_palm(layout, middle + Vec3{1.3 * side, 0, 1.9});
}

void add_idol(JungleLayout& layout, const Vec3& middle, double side) {
  const Vec3 top = middle + Vec3{0, 0, 0.6};
  add_mound(layout, top, 2, 0.55, 0.15);
  for (const double before : {2.4, 1.8, 1.2}) layout.grounded.push_back(banana(layout, top - Vec3{0, 0, before}));
  layout.grounded.push_back({.name = "idol",
                             .shape = standing({0.4, 0.7, 0.4}),
                             .position = top,
                             .role = Role::goal,
                             .motion = SteadyMotion{.spin = Vec3{0, 60, 0}},
                             .look = idol_look()});
  add_palm(layout, middle + Vec3{1.5 * side, 0, 1.7});
}

using Contents = void (*)(JungleLayout&, const Vec3&, double);

void add_clearing(JungleLayout& layout, Contents add_contents) {
  const Vec3 from = layout.at;
  const double across = std::clamp(from.x + either_side(layout) * 1.25, -1.25, 1.25);
  const Vec3 to{across, 0, from.z + clearing_length};
  const Vec3 middle = (from + to) / 2 + Vec3{either_side(layout) * 0.5, 0, 0};
  // The lane leaves each end along +Z, which keeps the obstacles between clearings straight.
  const Vec3 inset{0, 0, clearing_width / 2};
  if (!layout.lane.points.empty()) add_point(layout, from, pass_width);
  for (const Vec3& point : {from + inset, middle, to - inset}) add_point(layout, point, clearing_width);
  for (const Vec3& end : {from + inset, to - inset}) {
    for (const double x : {-1.35, 1.35}) add_mound(layout, end + Vec3{x, 0, 0}, 1.15, between(layout, 0.1, 0.25));
  }
  add_contents(layout, middle, either_side(layout));
  layout.at = to;
}

// The obstacles between clearings. None can be bypassed.

/// A wall of crates `ahead` of the start, with high ground behind it that slopes down again.
void add_ledge(JungleLayout& layout, double ahead) {
  const Vec3 wall = layout.at + Vec3{0, 0, ahead};
  constexpr double rise = 0.98;
  const Vec3 foot = wall + Vec3{0, 0, 4.5};
  add_point(layout, wall + Vec3{0, rise, 0.5}, pass_width, rise);
  add_point(layout, wall + Vec3{0, rise, 1.75}, pass_width);
  for (const double x : {-1, 0, 1}) add_crate(layout, wall + Vec3{x, 0, 0.5});
  for (const double along : {1.6, 2.4, 3.2}) layout.grounded.push_back(banana(layout, wall + Vec3{0, 0, along}));
  layout.at = foot;
}

void add_stairs(JungleLayout& layout) {
  constexpr int count = 16;
  constexpr double run = 2.4;
  BoxesShape steps;
  for (int step = 0; step < count; ++step) {
    const double tread = run / count;
    const double height = (step + 1.0) / count;
    steps.boxes.push_back({{0.8, height, round_to_mm(tread)}, Vec3{0, height / 2, round_to_mm(tread * (step + 0.5))}});
  }
  layout.objects.push_back(
      {.name = "stairs", .shape = steps, .position = layout.at + Vec3{0, 0, 0.1}, .look = stone_look()});
  add_ledge(layout, 2.5);
}

void add_lift(JungleLayout& layout) {
  constexpr double width = 0.7;
  // The lift is a pillar that sinks into the ground, so the player cannot get under it.
  layout.objects.push_back({.name = "lift",
                            .shape = BoxShape{{width, 1.2, width}, Vec3{0, -0.6, 0}},
                            .position = layout.at + Vec3{0, 0.03, 1.5 - width / 2 - 0.02},
                            .motion = PathMotion{.waypoints = {{{0, 0.98, 0}, 1}}, .speed = 0.7, .pause = 1.2},
                            .look = lift_look(width)});
  add_ledge(layout, 1.5);
}

void add_turntable(JungleLayout& layout) {
  constexpr double radius = 1.6;
  const Vec3 middle = layout.at + Vec3{0, 0, 3};
  const Vec3 end = layout.at + Vec3{0, 0, 6};
  const Vec3 bed = middle - Vec3{0, 0.5, 0};
  layout.lane.strokes.push_back(
      {.brush = Brush::flatten, .position = round_to_mm(bed), .radius = 2.3, .hardness = 0.82});
  layout.objects.push_back({.name = "pond",
                            .shape = standing({4.6, 0.4, 4.6}),
                            .position = bed,
                            .role = Role::hazard,
                            .look = water_look()});
  layout.objects.push_back({.name = "turntable",
                            .shape = disc(radius, 0.5, 16),
                            .position = middle + Vec3{0, 0.02, 0},
                            .motion = SteadyMotion{.spin = Vec3{0, 40 * either_side(layout), 0}},
                            .look = turntable_look(radius)});
  for (const Vec3& place : {Vec3{1.3, 0, 0}, Vec3{-1.3, 0, 0}, Vec3{0, 0.25, 0}}) {
    layout.objects.push_back(banana(layout, middle + place));
  }
  layout.at = end;
}

void add_crushers(JungleLayout& layout) {
  constexpr Vec3 size{0.76, 0.7, 0.7};
  constexpr double drop = 0.75;
  const Vec3 end = layout.at + Vec3{0, 0, 4};
  for (const double along : {1.25, 2.75}) {
    for (const double x : {-0.9, 0.9}) add_crate(layout, layout.at + Vec3{x, 0, along});
    const double pause = between(layout, 0.8, 1.4);
    layout.objects.push_back({.name = numbered(layout, "crusher"),
                              .shape = standing(size),
                              .position = layout.at + Vec3{0, drop, along},
                              .motion = PathMotion{.waypoints = {{{0, -drop, 0}, 0.5}}, .speed = 2, .pause = pause},
                              .look = crusher_look(size)});
  }
  layout.objects.push_back(banana(layout, layout.at + Vec3{0, 0, 2}));
  layout.at = end;
}

void add_checkpoint(JungleLayout& layout) {
  layout.objects.push_back({.name = numbered(layout, "flag"),
                            .shape = standing({4, 1.2, 0.2}),
                            .position = layout.at - Vec3{0, 0, 0.5},
                            .role = Role::checkpoint,
                            .look = flag_look()});
}

/// The valley, and the coarser forest round it.
std::vector<LevelObject> ground_of(const JungleLayout& layout, std::int64_t seed) {
  constexpr double coarse = 5;
  const auto stretches = static_cast<std::int64_t>(std::ceil((layout.at.z + 3 - corner.z) / coarse));
  const TerrainShape valley{.columns = 101,
                            .rows = 20 * stretches + 1,
                            .spacing = spacing,
                            .noise = LevelNoise{.seed = seed, .amplitude = 0.35, .wavelength = 4, .octaves = 2},
                            .stitch = true};
  const double length = coarse * static_cast<double>(stretches);
  const TerrainShape forest{
      .columns = 20,
      .rows = stretches + 15,
      .spacing = coarse,
      .noise = LevelNoise{.seed = seed, .amplitude = 7, .wavelength = 30, .octaves = 2},
      .holes = {{7, 5, 5, stretches}},
      .strokes = {
          {.brush = Brush::flatten, .position = {47.5, -3, 25}, .end = Vec3{47.5, -3, 25 + length}, .radius = 30}}};
  return {{.name = "valley", .shape = valley, .position = corner, .look = ground_look()},
          {.name = "forest", .shape = forest, .position = corner + Vec3{-35, 3, -25}, .look = ground_look()}};
}

}  // namespace

Level generate_jungle(std::uint64_t seed) {
  JungleLayout layout{std::mt19937_64(seed)};
  const auto gates =
      shuffled(layout, std::array{std::pair{"stairs", &add_stairs}, std::pair{"lift", &add_lift},
                                  std::pair{"turntable", &add_turntable}, std::pair{"crushers", &add_crushers}});
  const auto clearings = shuffled(layout, std::array{add_hills, add_climb, add_coconuts});
  add_clearing(layout, add_hills);
  for (std::size_t index = 0; index < gates.size(); ++index) {
    add_checkpoint(layout);
    add_point(layout, layout.at, pass_width);
    const auto& [name, add_gate] = gates[index];
    const std::size_t first = layout.objects.size();
    add_gate(layout);
    group_from(layout, first, name);
    add_clearing(layout, index < clearings.size() ? clearings[index] : add_idol);
  }

  const auto small_seed = static_cast<std::int64_t>(pick(layout, 10000));
  Level level{
      .characters = {{.name = "explorer",
                      .height = 0.3,
                      .step_height = 0.07,
                      .run_speed = 1.7,
                      .air_control = 0.8,
                      .gravity = 7.5,
                      .jump_height = 0.33,
                      .camera = {.distance = 1.1, .field_of_view = 68}}},
      .player = {.position = Vec3{0, 0, 1.7}},
      .objects = ground_of(layout, small_seed),
      .rules = {{.on = GameEventType::pickup, .points = 10},
                {.on = GameEventType::near_miss, .points = 50},
                {.on = GameEventType::goal, .points = 500},
                {.on = GameEventType::hit, .respawn = true},
                {.on = GameEventType::crushed, .respawn = true}},
      .title = "Jungle",
      .instructions = "Gather bananas on the way to the golden idol. Mind the water, the coconuts and the crushers.",
      .lanes = {layout.lane}};

  const World ground = build_world(level).value().world;
  for (LevelObject& object : layout.grounded) {
    const Vec3 above{object.position->x, 10, object.position->z};
    object.position->y += ground.cast_ray(above, {0, -20, 0}).value().point.y;
  }
  layout.objects.insert(layout.objects.end(), layout.grounded.begin(), layout.grounded.end());
  for (LevelObject& object : layout.objects) object.position = round_to_mm(*object.position);
  std::stable_sort(layout.objects.begin(), layout.objects.end(),
                   [](const LevelObject& a, const LevelObject& b) { return a.position->z < b.position->z; });
  level.objects.insert(level.objects.end(), layout.objects.begin(), layout.objects.end());
  decorate(level, small_seed);
  return level;
}

}  // namespace surefoot::games
