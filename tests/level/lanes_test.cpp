#include <gtest/gtest.h>

#include "base/rng.hpp"
#include "level/build.hpp"
#include "level/lane_layer.hpp"
#include "surefoot/level.hpp"

namespace surefoot {
namespace lanes_test {

/// Hills 3 high on average, from -40 to 40 each way.
Level hills() {
  const TerrainShape shape{161, 161, 0.5, {}, LevelNoise{.amplitude = 1, .wavelength = 10}};
  return {.objects = {{.name = "ground", .shape = shape, .position = Vec3{-40, 3, -40}}}};
}

Level plain() { return {.objects = {{.shape = TerrainShape{161, 161, 0.5}, .position = Vec3{-40, 0, -40}}}}; }

LevelLane straight(double width = 4) { return {.points = {{{0, 0, -20}, width}, {{0, 0, 20}, width}}}; }

double height_in(const World& world, double x, double z) {
  return world.cast_ray({x, 100, z}, {0, -200, 0}).value().point.y;
}
double height_in(const Level& level, double x, double z) { return height_in(build_world(level).value().world, x, z); }

TEST(ALane, LevelsItsFloorAndLeavesTheGroundBeyondItsBanks) {
  Level level = hills();
  level.lanes = {straight()};
  for (const double x : {-2.0, 0.0, 1.5, 2.0}) EXPECT_NEAR(height_in(level, x, 7), 0, 1e-6) << x;
  EXPECT_NEAR(height_in(level, 3, 7), height_in(hills(), 3, 7) / 2, 1e-6);
  EXPECT_EQ(height_in(level, 4, 7), height_in(hills(), 4, 7));
  EXPECT_EQ(height_in(level, 0, 24), height_in(hills(), 0, 24));
}

TEST(ALane, GoesThroughEachPointAtItsHeightAndWidthAndStepsUpAtALedge) {
  Level level = hills();
  level.lanes = {
      {.points = {{{0, 0, -20}, 2}, {{0, 1, -10}, 6}, {{0, 2, 0.25}, 2, 1}, {{0, 2, 10}, 2}, {{15, 0, 20}, 2}}}};
  const World world = build_world(level).value().world;
  EXPECT_NEAR(height_in(world, 0, -15), 0.5, 1e-6);
  EXPECT_NEAR(height_in(world, 3, -10), 1, 1e-6);
  EXPECT_NEAR(height_in(world, 0, 0), 1, 1e-6);
  EXPECT_NEAR(height_in(world, 0, 0.5), 2, 1e-6);
  EXPECT_NEAR(height_in(world, 15, 20), 0, 1e-6);
}

TEST(ALane, RaisesBanksThatCloseNoOtherLane) {
  Level level = plain();
  level.lanes = {{.points = {{{-20, 0, 0}, 4}, {{20, 0, 0}, 4}}}, straight()};
  level.lanes[1].bank_width = 1;
  level.lanes[1].bank_height = 2;
  EXPECT_EQ(height_in(level, 3.5, 10), 2);
  EXPECT_EQ(height_in(level, 8, 10), 0);
  EXPECT_EQ(height_in(level, 3.5, 0), 0);
}

TEST(ALane, KeepsItsFloorUnderTheTerrainsStrokesButNotUnderItsOwn) {
  Level level = plain();
  std::get<TerrainShape>(level.objects[0].shape).strokes = {{Brush::raise, {40, 0, 30}, {}, 8, 5}};
  level.lanes = {straight()};
  level.lanes[0].strokes = {{Brush::raise, {0, 0, 10}, {}, 2, 0.5}};
  EXPECT_EQ(height_in(level, 0, -10), 0);
  EXPECT_EQ(height_in(level, 0, 10), 0.5);
}

TEST(ALane, ShapesATurnedScaledAndMirroredTerrainAlikeButNoWallAndNoneThatOptsOut) {
  Level level = plain();
  level.lanes = {{.points = {{{0, -1, -5}, 4}, {{0, -1, 5}, 4}}, .strokes = {{Brush::raise, {0, 0, 4}, {}, 2, 0.5}}}};
  level.objects[0] = {.shape = TerrainShape{161, 161, 1},
                      .position = Vec3{-40, 0, 0},
                      .rotation = Vec3{0, 135, 0},
                      .scale = Vec3{-0.3, -2, 0.4}};
  EXPECT_NEAR(height_in(level, 1, -3), -1, 1e-6);
  EXPECT_NEAR(height_in(level, 0, 4), -0.5, 1e-6);
  Level wall = level;
  wall.objects[0].rotation = Vec3{90, 0, 0};
  std::get<TerrainShape>(level.objects[0].shape).lanes = false;
  for (const Level& each : {level, wall}) {
    const LevelWorld built = build_world(each).value();
    EXPECT_TRUE(std::get<Terrain>(built.world.find(built.ids[0])->shape).is_flat());
  }
}

TEST(ALane, IsSavedAndReadWhole) {
  Level level = plain();
  level.lanes = {{"road", {{{0, 0, -5}, 4}, {{0, 1, 5}, 3, 0.5}}, 1, 2, 0.5, {{Brush::smooth, {0, 0, 4}, {}, 2}}}};
  level.objects[0].group = "land";
  EXPECT_TRUE(parse_level(level_text(level).value()).value() == level);
}

TEST(ALane, IsRefusedWithThePlaceAndTheCause) {
  const auto error_for = [](const std::string& lane) {
    return parse_level(R"({"format": 1, "lanes": [{"name": "road", )" + lane + "}]}", "a.json").error().message;
  };
  const std::string points = R"("points": [{"position": [0, 0, 0], "width": 1}, {"position": [0, 0, 1], "width": 1}])";
  EXPECT_EQ(error_for(R"("points": [])"), R"(a.json: line 1: lanes[0] ("road").points: a lane needs at least two)");
  EXPECT_TRUE(error_for(R"("bare": 2, )" + points).ends_with("bare: must be from 0 to 1, but is 2"));
  EXPECT_NE(
      error_for(points + R"(, "strokes": [{"brush": "cut", "position": [0, 0, 0], "radius": 1}])").find("cannot cut"),
      std::string::npos);

  Level level = plain();
  level.objects[0].shape = TerrainShape{8193, 8193, 0.01};
  level.lanes = {{.points = std::vector<LanePoint>(100, {{}, 100})}};
  EXPECT_EQ(validate(level).value().code, ErrorCode::over_limit);
}

void change_at_random(Level& level, Rng& rng) {
  const auto place = [&] { return Vec3{100 * rng.share() - 50, 4 * rng.share(), 100 * rng.share() - 50}; };
  if (level.lanes.size() < 3 && rng.word() % 4 == 0) level.lanes.push_back({.points = {{place(), 3}, {place(), 2}}});
  if (level.lanes.empty()) return;
  LevelLane& lane = level.lanes[rng.word() % level.lanes.size()];
  const auto point = lane.points.begin() + static_cast<std::ptrdiff_t>(rng.word() % lane.points.size());
  const std::uint64_t kind = rng.word() % 12;
  if (kind < 2) point->position += place() / 10;
  if (kind == 2) point->width = 0.5 + 9 * rng.share();
  if (kind == 3) lane.points.insert(point, {point->position + place() / 4, 2, rng.share()});
  if (kind == 4 && lane.points.size() > 2) lane.points.erase(point);
  if (kind == 5) lane.bank_height = 2 * rng.share();
  if (kind >= 6 && kind < 10) lane.strokes.push_back({kind < 8 ? Brush::smooth : Brush::raise, place(), {}, 15});
  if (kind == 10 && !lane.strokes.empty()) lane.strokes.front().position += place() / 10;
  if (kind == 11 && rng.word() % 2 == 0) level.lanes.erase(level.lanes.begin());
}

TEST(ALaneLayer, UpdatesToTheBitsOfAFreshBuildAndNamesEveryCellThatChanged) {
  Level level = hills();
  level.objects[0].shape = TerrainShape{270, 200, 0.35, {}, LevelNoise{.amplitude = 1, .wavelength = 10}};
  Terrain ground = level::make_terrain(std::get<TerrainShape>(level.objects[0].shape), level).value();
  Terrain shaped = ground;
  level::LaneLayer layer;
  Rng rng(1);
  for (int edit = 0; edit < 120; ++edit) {
    change_at_random(level, rng);
    std::vector<CellRange> changed;
    if (edit % 7 == 0)
      changed = {
          ground.apply({edit % 2 == 0 ? Brush::raise : Brush::cut, {90 * rng.share(), 0, 70 * rng.share()}, {}, 3})
              .value()};
    const Terrain old = shaped;
    const level::LaneLayer before = std::exchange(layer, {level, level::curves_of(level), level.objects[0]});
    ASSERT_FALSE(layer.update(shaped, before, ground, changed));
    const Terrain fresh = layer.apply(ground).value();
    for (std::uint32_t cell = 0; cell < 270 * 200; ++cell) {
      const std::uint32_t column = cell % 270;
      const std::uint32_t row = cell / 270;
      const bool is_right = shaped.sample(column, row) == fresh.sample(column, row) &&
                            shaped.is_hole(column, row) == fresh.is_hole(column, row);
      const auto holds_it = [&](const CellRange& cells) {
        return column - cells.column <= cells.columns && row - cells.row <= cells.rows;
      };
      ASSERT_TRUE(is_right &&
                  (old.sample(column, row) == shaped.sample(column, row) || std::ranges::any_of(changed, holds_it)))
          << edit << ": " << column << ", " << row;
    }
  }
}

/// Fine hills in the hole of coarse ones.
Level nested(bool is_stitched) {
  const LevelNoise noise{.amplitude = 1, .wavelength = 10};
  return {.objects = {
              {.shape = TerrainShape{9, 9, 5, {}, noise, {}, {{3, 3, 2, 2}}}, .position = Vec3{-20, 0, -20}},
              {.shape = TerrainShape{.columns = 41, .rows = 41, .spacing = 0.25, .noise = noise, .stitch = is_stitched},
               .position = Vec3{-5, 0, -5}}}};
}

double widest_crack(const Level& level) {
  const World world = build_world(level).value().world;
  double widest = 0;
  for (int step = -50; step <= 50; ++step) {
    const double along = step * 0.0999;
    for (const double edge : {-5, 5}) {
      widest = std::max({widest, std::abs(height_in(world, edge - 1e-7, along) - height_in(world, edge + 1e-7, along)),
                         std::abs(height_in(world, along, edge - 1e-7) - height_in(world, along, edge + 1e-7))});
    }
  }
  return widest;
}

TEST(AStitchedTerrain, MeetsItsNeighbourUnderALaneTooAndIsTheSameFurtherIn) {
  EXPECT_GT(widest_crack(nested(false)), 0.1);
  Level level = nested(true);
  EXPECT_LT(widest_crack(level), 1e-5);
  EXPECT_EQ(height_in(level, 3, -3), height_in(nested(false), 3, -3));
  level.lanes = {{.points = {{{-15, -2, 1}, 3}, {{15, -2, 3}, 3}}}};
  EXPECT_LT(widest_crack(level), 1e-5);
}

}  // namespace lanes_test
}  // namespace surefoot
