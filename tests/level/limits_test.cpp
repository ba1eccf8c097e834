#include <gtest/gtest.h>

#include <array>
#include <string>

#include "io/temporary_folder.hpp"
#include "surefoot/level.hpp"

namespace surefoot {
namespace limits_test {

TerrainShape flat(std::int64_t side) { return {.columns = side, .rows = side, .spacing = 1}; }

TerrainShape hills(std::int64_t side) {
  TerrainShape terrain = flat(side);
  terrain.noise = LevelNoise{.amplitude = 1, .wavelength = 9};
  return terrain;
}

Level with_copies(std::size_t count, const LevelObject& object) { return {.objects = std::vector(count, object)}; }

Level with_strokes(std::int64_t side, std::size_t count, const LevelStroke& stroke) {
  TerrainShape terrain = flat(side);
  terrain.strokes.assign(count, stroke);
  return with_copies(1, {.shape = terrain});
}

Level with_motion(const LevelMotion& motion, double tick_rate, double size = 10) {
  return {.tick_rate = tick_rate, .objects = {{.shape = BoxShape{{size, 1, 1}}, .motion = motion}}};
}

testing::AssertionResult names(const std::optional<Error>& error, const std::string& place, const std::string& cause) {
  const std::string message = error ? error->message : "there is no error";
  const bool is_right = message.find(place) != std::string::npos && message.find(cause) != std::string::npos;
  return is_right ? testing::AssertionSuccess() : testing::AssertionFailure() << message;
}

TEST(Terrains, MayHaveTwiceTheCellsOfTheLargestInAll) {
  for (const auto& [side, most] : {std::pair{8193, 2}, {4097, 8}, {1025, 128}, {2, 32768}}) {
    EXPECT_FALSE(validate(with_copies(most, {.shape = hills(side)}))) << side;
    EXPECT_TRUE(names(validate(with_copies(most + 1, {.shape = hills(side)})), "objects[" + std::to_string(most) + ']',
                      "limit of 134217728 cells"));
  }
}

TEST(Terrains, CountWhereverTheyAreDrawn) {
  Level level = with_copies(2, {.shape = BoxShape{{1, 1, 1}}, .look = LevelLook{.shape = hills(8193)}});
  EXPECT_FALSE(validate(level));
  level.scatter.push_back({.look = LevelLook{.parts = {{.shape = hills(65)}}}});
  EXPECT_TRUE(names(validate(level), "scatter[0]", "cells in all"));
}

TEST(Terrains, ThatAreFlatCountOnlyWhereTheyAreSculpted) {
  EXPECT_FALSE(validate(with_copies(1000, {.shape = flat(8193)})));
  EXPECT_FALSE(validate(with_copies(100, with_strokes(8193, 10, {.radius = 30}).objects[0])));
  EXPECT_TRUE(names(validate(with_copies(3, with_strokes(8193, 1, {.radius = 1e5}).objects[0])), "[2]", "cells"));
}

TEST(Terrains, MayNotBeSoFineThatABodyCoversAQuarterOfAMillionCells) {
  const auto fault_of = [](TerrainShape terrain, double spacing, double scale) -> std::optional<Error> {
    terrain.spacing = spacing;
    const auto built = build_world(with_copies(1, {.shape = terrain, .scale = Vec3{scale, 1, scale}}));
    return built ? std::nullopt : std::optional(built.error());
  };
  EXPECT_FALSE(fault_of(hills(600), 0.002, 1));
  EXPECT_FALSE(fault_of(hills(65), 1e-4, 1));
  EXPECT_FALSE(fault_of(flat(2049), 1e-4, 1));
  EXPECT_TRUE(names(fault_of(hills(2049), 1e-4, 1), "objects[0].shape.spacing", "limit of 262144"));
  EXPECT_TRUE(names(fault_of(hills(2049), 1, 1e-3), "objects[0].shape.spacing", "limit of 262144"));
}

TEST(Sculpting, OfManyDaysIsWithinTheLimit) {
  EXPECT_FALSE(
      validate(with_strokes(1025, 200'000, {.brush = Brush::smooth, .position = {500, 0, 500}, .radius = 20})));
  EXPECT_FALSE(validate(with_strokes(8193, 200, {.end = Vec3{8192, 0, 8192}, .radius = 10})));
}

TEST(Sculpting, ThatGoesOverAWideTerrainAgainAndAgainIsRefused) {
  for (const Brush brush : {Brush::raise, Brush::smooth, Brush::cut}) {
    EXPECT_TRUE(names(validate(with_strokes(8193, 100, {.brush = brush, .radius = 1e5})), "objects[0]", "updates"));
    EXPECT_TRUE(names(validate(with_strokes(1025, 5000, {.brush = brush, .radius = 1e5})), "objects[0]", "updates"));
  }
  TerrainShape holed = flat(8193);
  holed.holes.assign(100, {.column = 0, .row = 0, .rows = 8192});
  EXPECT_TRUE(names(validate(with_copies(1, {.shape = holed})), "objects[0]", "updates"));
}

TEST(Scatter, MayNotLookOverTheSameGroundWithoutEnd) {
  Level level = with_copies(1, {.shape = hills(4097)});
  level.objects.push_back({.name = "bed", .shape = BoxShape{{1, 1, 1}}});
  level.scatter.assign(100, {.density = 1});
  EXPECT_FALSE(validate(level));
  level.scatter.assign(200, {.density = 1});
  EXPECT_TRUE(names(validate(level), "scatter[127]", "limit"));
  level.scatter.assign(4096, {.on = "bed", .density = 1});
  EXPECT_FALSE(validate(level));
  level.scatter.push_back(level.scatter.back());
  EXPECT_TRUE(names(validate(level), "scatter", "4096"));
}

TEST(Characters, AreFewerAtAVeryHighTickRate) {
  Level level{.player = {.character = "0"}};
  for (int i = 0; i < 200; ++i) level.characters.push_back({.name = std::to_string(i)});
  level.tick_rate = 1000;
  EXPECT_FALSE(validate(level));
  level.tick_rate = 10'000;
  EXPECT_TRUE(names(validate(level), "characters", "limit at this tick rate is 104"));
}

TEST(ASolid, MayTurnTenTimesInATick) {
  for (const double rate : {1, 20, 64, 1000}) {
    const auto fault_at = [&](double turns) {
      const Vec3 spin = Vec3{0.6, 0, -0.8} * (360 * turns * rate);
      return std::array{validate(with_motion(SteadyMotion{.spin = spin, .wait = true}, rate)),
                        validate(with_motion(PathMotion{.waypoints = {{}}, .speed = 1, .spin = spin}, rate)),
                        validate(with_motion(HingeMotion{.angle = -360 * turns * rate, .time = 1}, rate))};
    };
    for (const auto& error : fault_at(9.9)) EXPECT_FALSE(error) << rate;
    const auto errors = fault_at(10.1);
    EXPECT_TRUE(names(errors[0], "objects[0].motion.spin", "limit"));
    EXPECT_TRUE(names(errors[1], "objects[0].motion.spin", "limit"));
    EXPECT_TRUE(names(errors[2], "objects[0].motion.angle", "limit"));
  }
}

TEST(ASolid, MayMoveTenThousandBodyHeightsInATick) {
  const auto fault_of = [](const LevelMotion& motion, double size = 10) -> std::optional<Error> {
    const auto built = build_world(with_motion(motion, 64, size));
    return built ? std::nullopt : std::optional(built.error());
  };
  EXPECT_FALSE(fault_of(SteadyMotion{.velocity = Vec3{1e6, 0, 0}}));
  EXPECT_FALSE(fault_of(PathMotion{.waypoints = {{{50, 0, 0}}}, .speed = 1e12}));
  EXPECT_FALSE(fault_of(SlideMotion{.offset = {50, 0, 0}, .time = 1e-9}));
  EXPECT_TRUE(names(fault_of(SteadyMotion{.velocity = Vec3{2e6, 0, 0}}), "motion.velocity", "limit"));
  EXPECT_TRUE(names(fault_of(PathMotion{.waypoints = {{{1e6, 0, 0}}}, .speed = 1e9}), "motion.speed", "limit"));
  EXPECT_TRUE(names(fault_of(SlideMotion{.offset = {1e6, 0, 0}, .time = 0.1}), "motion.offset", "limit"));
  EXPECT_TRUE(names(fault_of(SteadyMotion{.spin = Vec3{0, 1e5, 0}}, 1e4), "motion.spin", "limit"));
}

TEST(AModel, CountsItsTrianglesForEachObjectThatPlacesIt) {
  const TemporaryFolder folder;
  std::string model = "v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 3\n";
  for (int i = 1; i < 1 << 18; ++i) model += "f 1 1 1\n";
  const std::string file = folder.write("bush.obj", model).string();
  const auto built = build_world(with_copies(20'000, {.shape = ModelShape{file}}));
  EXPECT_TRUE(names(built.error(), "objects[16384]", "limit of 4294967296 placed triangles"));
}

TEST(Saving, NeverReplacesAModelOrAnImageThroughALink) {
  const TemporaryFolder folder;
  std::filesystem::create_symlink(folder.write("rock.obj", "kept"), folder.path() / "a.level.json");
  std::filesystem::create_symlink(folder.write("hill.png", "kept"), folder.path() / "b.level.json");
  TerrainShape terrain = flat(2);
  terrain.image = LevelHeightImage{.file = "hill.png", .high = 1};
  const Level level{.file = folder.path() / "c.level.json", .objects = {{.shape = terrain}}};
  EXPECT_TRUE(names(save_level(level, folder.path() / "a.level.json"), "a.level.json", "model"));
  EXPECT_TRUE(names(save_level(level, folder.path() / "b.level.json"), "b.level.json", "would be lost"));
}

}  // namespace limits_test
}  // namespace surefoot
