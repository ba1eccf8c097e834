#include "viewer/scene/scatter.hpp"

#include <algorithm>
#include <set>

#include <gtest/gtest.h>

namespace surefoot::viewer {
namespace scatter_test {

using Spots = std::set<std::array<double, 3>>;

Level lawn(double side = 40) {
  return {.objects = {{.name = "lawn", .shape = BoxShape{{side, 2, side}, Vec3{0, -1, 0}}}}};
}

ScatterResult scattered_on(const Level& level, const LevelScatter& patch, std::size_t most = 100'000) {
  return scatter_patch(patch, level, build_world(level).value().world, 1.8, most);
}

Spots spots_of(const Level& level, const LevelScatter& patch) {
  Spots spots;
  for (const Placement& placement : scattered_on(level, patch).placements) {
    const Vec3& at = placement.transform.position;
    spots.insert({at.x, at.y, at.z});
  }
  return spots;
}

TEST(Scatter, CoversTheTopOfItsGroundAtItsDensityAndSizes) {
  const ScatterResult scattered = scattered_on(lawn(), {.density = 2, .min_size = 3, .max_size = 4});
  EXPECT_NEAR(static_cast<double>(scattered.placements.size()), 3200, 30);
  for (const Placement& placement : scattered.placements) {
    ASSERT_EQ(placement.transform.position.y, 0);
    ASSERT_NEAR(placement.transform.scale.x, 3.5, 0.5);
  }
  const auto is_east = [](const Placement& placement) { return placement.transform.position.x > 0; };
  EXPECT_NEAR(
      static_cast<double>(std::count_if(scattered.placements.begin(), scattered.placements.begin() + 200, is_east)),
      100, 25);
}

TEST(Scatter, IsTheSameOnEveryMachineAndAnotherForAnotherSeed) {
  const Spots spots = spots_of(lawn(), {.seed = 5, .density = 1});
  EXPECT_EQ(spots.size(), 1600U);
  EXPECT_EQ((*spots.begin())[0], -0x1.3fd12fbefe184p+4);
  EXPECT_FALSE(spots_of(lawn(), {.seed = 6, .density = 1}).contains(*spots.begin()));
}

TEST(Scatter, MovesNothingWhenItIsMadeDenserOrDabbed) {
  const Spots all = spots_of(lawn(), {.density = 1});
  EXPECT_TRUE(std::ranges::includes(spots_of(lawn(), {.density = 1.5}), all));
  Spots ring = all;
  std::erase_if(ring, [](const auto& at) { return std::abs(at[2]) > 3 && std::abs(at[2]) <= 10; });
  const auto band = [](double radius, bool erase) { return LevelDab{{-99, 0, 0}, Vec3{99, 0, 0}, radius, erase}; };
  EXPECT_EQ(spots_of(lawn(), {.density = 1, .dabs = {band(10, true), band(3, false)}}), ring);
}

TEST(Scatter, FillsASmallDabOnAWideFloorWithoutThinning) {
  const ScatterResult patch =
      scattered_on(lawn(4000), {.density = 20, .everywhere = false, .dabs = {{{7, 0, 7}, {}, 4}}});
  EXPECT_EQ(patch.density, 20);
  EXPECT_NEAR(static_cast<double>(patch.placements.size()), 20 * 16 * 3.14, 100);
  EXPECT_NEAR(static_cast<double>(scattered_on(lawn(), {.density = 1e12}, 500).placements.size()), 500, 20);
}

TEST(Scatter, StaysOutOfCratesAndOffMovingPlatformsAndOtherGround) {
  Level level = lawn();
  level.objects.push_back({.shape = BoxShape{{20, 2, 40}}, .position = Vec3{10, 1, 0}});
  level.objects.push_back({.shape = BoxShape{{9, 1, 9}}, .position = Vec3{0, 9, 0}, .motion = SteadyMotion{}});
  const Spots anywhere = spots_of(level, {.density = 1});
  EXPECT_NEAR(static_cast<double>(anywhere.size()), 1600, 60);
  for (const auto& [x, y, z] : anywhere) ASSERT_EQ(y, x > 0 ? 2 : 0);
  EXPECT_LT((*spots_of(level, {.on = "lawn", .density = 1}).rbegin())[0], 0);
}

TEST(Scatter, LiesOnTerrainButNotInHolesOrOnSteepSlopes) {
  const TerrainShape hills{33, 33, 1, {}, LevelNoise{.amplitude = 6, .wavelength = 12}, {}, {{4, 4, 10, 10}}};
  const Level level{.objects = {{.shape = hills}}};
  const LevelWorld built = build_world(level).value();
  const auto& terrain = std::get<Terrain>(built.world.find(built.ids[0])->shape);
  const Spots spots = spots_of(level, {.density = 4, .max_slope = 20});
  EXPECT_GT(spots.size(), 100U);
  for (const auto& [x, y, z] : spots) {
    const TerrainPoint ground = terrain.surface_at(x, z).value_or(TerrainPoint{infinity});
    ASSERT_NEAR(ground.height, y, 1e-9);
    ASSERT_GE(ground.normal.y, cos_degrees(20));
  }
}

TEST(Scatter, StandsUprightAllRoundAPlanet) {
  const Level level{.player = {.position = Vec3{0, 10, 0}}, .objects = {{.shape = SphereShape{10}}}, .up = PointUp{}};
  const ScatterResult scattered = scattered_on(level, {.density = 1});
  EXPECT_NEAR(static_cast<double>(scattered.placements.size()), 1257, 120);
  for (const Placement& placement : scattered.placements) {
    ASSERT_LT(length(rotate(placement.transform.rotation, {0, 10, 0}) - placement.transform.position), 0.02);
  }
}

}  // namespace scatter_test
}  // namespace surefoot::viewer
