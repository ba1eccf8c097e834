#include <gtest/gtest.h>

#include <algorithm>

#include "bench/course.hpp"
#include "scenes/builders.hpp"
#include "scenes/building.hpp"
#include "scenes/hills.hpp"

namespace surefoot::bench {
namespace scene_test {

constexpr scenes::Building small_building{.columns = 3, .rows = 2, .storeys = 2};

Vec3 end_of_run(const scenes::Scene& scene, const Vec3& start, const Vec3& direction) {
  const World world = scenes::build_world(scene);
  const CharacterSettings settings = runner_settings();
  CharacterState state = place(world, settings, start);
  Scratch scratch;
  for (int tick = 0; tick < 5 * 64; ++tick) step(world, settings, state, {.move = direction}, 1.0 / 64, scratch);
  return state.position;
}

std::ptrdiff_t spawns_at_height(const Course& course, double height) {
  return std::ranges::count_if(course.spawns, [&](const Vec3& spawn) { return std::abs(spawn.y - height) < 0.1; });
}

TEST(Hills, HaveTwoTrianglesACellAndOneSolidABox) {
  const scenes::Scene scene = scenes::hills({.cells = 32, .boxes = 7});
  const auto ground = std::get<Mesh>(scenes::shape_of(scene.solids.front()));
  EXPECT_EQ(scene.solids.size(), 8U);
  EXPECT_EQ(ground.triangle_count(), 2U * 32 * 32);
  EXPECT_EQ(ground.bounds().high.x, 4);
  EXPECT_TRUE(
      std::ranges::all_of(ground.triangles(), [](const Triangle& t) { return cross(t.b - t.a, t.c - t.a).y > 0; }));
}

TEST(Building, HasStairsToTheNextStorey) {
  const Vec3 end = end_of_run(scenes::building(small_building), {0.6, 0, 1.1}, {1, 0, 0});
  EXPECT_NEAR(end.y, scenes::Building::storey_height, 0.02);
}

TEST(Building, HasDoorwaysBetweenRoomsAndNoneToTheOutside) {
  const Vec3 end = end_of_run(scenes::building(small_building), {0.6, 0, 3.5}, {1, 0, 0});
  EXPECT_NEAR(end.x, small_building.columns * scenes::Building::room_width - 0.4, 0.02);
}

TEST(Spawns, AreOnEveryStoreyAndNotOnlyOnTheRoof) {
  const scenes::Scene scene = scenes::flat_ground(10) + scenes::mesh_block({-10, 3, -10}, {10, 6, 10});
  const Course course = plan_course(scene, 100).value();
  EXPECT_EQ(spawns_at_height(course, 0), 50);
  EXPECT_EQ(spawns_at_height(course, 6), 50);
}

TEST(Spawns, AreNotUnderALowCeiling) {
  const scenes::Scene scene = scenes::flat_ground(10) + scenes::block({-11, 1.7, -11}, {11, 1.9, 11});
  EXPECT_EQ(spawns_at_height(plan_course(scene, 100).value(), 1.9), 100);
}

TEST(Spawns, AreNotOnTopOfAWall) {
  const scenes::Scene scene = scenes::flat_ground(2) + scenes::block({-0.2, 0, -2}, {0.2, 3, 2});
  EXPECT_EQ(spawns_at_height(plan_course(scene, 100).value(), 0), 100);
}

TEST(Spawns, AreOnTheBackOfACeilingOnlyIfThereIsNoOtherGround) {
  const scenes::Scene ceiling = scenes::quad({-9, 3, -9}, {9, 3, -9}, {9, 3, 9}, {-9, 3, 9});
  EXPECT_EQ(spawns_at_height(plan_course(ceiling + scenes::flat_ground(9), 100).value(), 0), 100);
  EXPECT_EQ(spawns_at_height(plan_course(ceiling, 100).value(), 3), 100);
}

TEST(Spawns, AreRefusedWhereAllGroundIsTooSteep) {
  const Result<Course> course = plan_course(scenes::quad({0, 0, 0}, {0, 0, 9}, {5, 9, 9}, {5, 9, 0}), 5);
  EXPECT_NE(course.error().message.find("too little ground"), std::string::npos);
}

}  // namespace scene_test
}  // namespace surefoot::bench
