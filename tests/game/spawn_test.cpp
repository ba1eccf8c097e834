// Where a player with no stated position starts.

#include "base/linear.hpp"
#include "support/cases.hpp"
#include "surefoot/find_spawn.hpp"

namespace surefoot::tests {
namespace spawn_test {

/// A square that faces up.
Scene square_at(double y, double half) { return extruded({{-half, y}, {half, y}}, half); }

/// Four walls and a top that face out, with no bottom.
Scene bottomless_block(double half, double height) {
  Scene scene = square_at(height, half);
  for (const double degrees : {0, 90, 180, 270}) {
    scene += placed(extruded({{-half, -1}, {-half, height}}, half), {.rotation = Rotation::about(unit_y, degrees)});
  }
  return scene;
}

struct Start {
  Vec3 position;
  Vec3 forward;
};

/// In the scene's own space.
Start start_in(const View& view, const Scene& scene, const CharacterSettings& in_scene = {}) {
  const World world = build_world(view.of(scene));
  Bounds bounds;
  for (const ObjectId id : world.objects()) {
    bounds = merged(bounds, bounds_of(world.find(id)->shape, world.find(id)->transform));
  }
  const CharacterSettings settings = view.of(in_scene);
  const Vec3 up = view.direction(unit_y);
  const auto found = find_spawn(world, bounds, settings, FixedUp{up});
  if (!found) {
    ADD_FAILURE() << "no place was found";
    return {};
  }
  const CharacterState body = place(world, settings, found->position, up, found->facing);
  EXPECT_TRUE(body.grounded);
  return {view.point_back(body.position), view.direction_back(body.forward)};
}

TEST(AFoundSpawn, IsOnTopOfASlabWithOpenSides) {
  for (const auto& [view, thickness] : Cases(views(), Numbers{3, 6, 50})) {
    const Scene slab = inside_out(square_at(0, 20)) + square_at(thickness, 20);
    EXPECT_NEAR(start_in(view, slab).position.y, thickness, 0.01);
  }
}

TEST(AFoundSpawn, IsOutsideARockThatHasNoBottom) {
  for (const auto& [view, mirror] : Cases(views(), Numbers{1, -1})) {
    const Scene hill = placed(extruded({{-9, -1}, {0, 20}, {9, -1}}, 9), {.scale = {mirror, 1, 1}}) +
                       quad({-9, -1, 9}, {9, -1, 9}, {9, 20, 9}, {-9, 20, 9}) +
                       quad({9, -1, -9}, {-9, -1, -9}, {-9, 20, -9}, {9, 20, -9});
    const Vec3 at = start_in(view, flat_ground(20) + hill).position;
    EXPECT_GT(largest(absolute(at)), 9) << at;
  }
}

TEST(AFoundSpawn, IsOnAnIslandAndNotOnTheSeaBedInsideIt) {
  for (const auto& [view] : Cases(views())) {
    EXPECT_NEAR(start_in(view, square_at(0, 24) + bottomless_block(20, 5)).position.y, 5, 0.01);
  }
}

TEST(AFoundSpawn, IsInARoomAndNotOnTheBackOfItsCeiling) {
  const Scene room = inside_out(mesh_block({-9, -4, -9}, {9, 0, 9}));
  for (const auto& [view] : Cases(views())) EXPECT_NEAR(start_in(view, room).position.y, -4, 0.01);
}

TEST(AFoundSpawn, IsOnAFloorThatIsWoundTheWrongWayAndNotOnItsCrate) {
  const Scene scene = inside_out(square_at(0, 20)) + block({-1, 0, -1}, {1, 1, 1});
  for (const auto& [view] : Cases(views())) EXPECT_NEAR(start_in(view, scene).position.y, 0, 0.01);
}

TEST(AFoundSpawn, IsOnTheFloorAndNotOnATableForABodyOfAnySize) {
  const Scene inn = inside_out(mesh_block({-6, -0.8, -6}, {6, 4, 6})) + mesh_block({-2, -0.8, -2}, {2, 0, 2});
  for (const auto& [view, height] : Cases(views(), Numbers{0.05, 0.3, 1.8})) {
    EXPECT_NEAR(start_in(view, inn, CharacterSettings::for_height(height)).position.y, -0.8, 0.01);
  }
  EXPECT_NEAR(start_in({}, inn, CharacterSettings::for_probes(1.8)).position.y, -0.8, 0.01);
}

TEST(AFoundSpawn, IsBesideALogAndNotOnIt) {
  const Scene scene = flat_ground(20) + pole({-1, 0.1, 0}, {1, 0.1, 0}, 0.15);
  for (const auto& [view] : Cases(views())) EXPECT_NEAR(start_in(view, scene).position.y, 0, 0.01);
}

TEST(AFoundSpawn, CountsGroundThatStairsJoinAsOne) {
  // Each terrace is far smaller than the field, and together they are as large.
  Scene scene = block({30, -1, -9}, {54, 0, 9});
  for (int terrace = 0; terrace < 8; ++terrace) {
    scene += block({3.0 * terrace - 12, -1, -9}, {3.0 * terrace - 9, 0.3 * terrace - 0.9, 9});
  }
  EXPECT_LT(start_in({}, scene).position.x, 12);
}

TEST(AFoundSpawn, KeepsAwayFromWallsAndEdgesAndFacesTheRestOfTheLevel) {
  const Scene hall = block({-0.5, -1, -5}, {40, 0, 5}) + block({-0.5, 0, 0.5}, {1, 9, 5});
  for (const double degrees : {0, 90, 150, 230}) {
    const View view{.rotation = Rotation::about(unit_y, degrees)};
    const Start start = start_in(view, hall);
    EXPECT_TRUE(start.position.x > 2.5 && start.position.x < 10) << degrees << ": " << start.position;
    EXPECT_GT(start.forward.x, 0.85) << degrees;
  }
}

TEST(AFoundSpawn, StaysAtTheOriginOfAnOpenFloorAndFacesAlongZ) {
  const Start start = start_in({}, flat_ground());
  EXPECT_TRUE(is_near(start.position, {}, 0.01));
  EXPECT_EQ(start.forward, (Vec3{0, 0, 1}));
}

TEST(AFoundSpawn, FindsASmallFloorInAVeryWideLevel) {
  Scene scene = block({700, -1, 300}, {703, 0, 303});
  for (const double x : {-9000, 9000}) scene += quad({x, 0, -9000}, {x, 9, -9000}, {x, 9, 9000}, {x, 0, 9000});
  EXPECT_TRUE(is_near(start_in({}, scene).position, {701.5, 0, 301.5}, 1.1));
}

}  // namespace spawn_test
}  // namespace surefoot::tests
