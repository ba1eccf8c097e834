// Grip, belts and materials, and what a tick reports for animation.

#include <algorithm>

#include "support/player.hpp"

namespace surefoot::tests {
namespace surfaces_test {

constexpr Start stock{.speed = 5, .settings = {}};

Scene hillside(double degrees) {
  const double rise = 30 * sin_degrees(degrees) / cos_degrees(degrees);
  return extruded({{-30, -rise, 0}, {30, rise, 0}});
}

TEST(Grip, MultipliesHowHardABodyBrakes) {
  for (const auto& [view, grip] : Cases(views(), Numbers{0.05, 0.25, 2})) {
    Player player(view, flat_ground(), stock);
    player.set_surface(0, {.grip = grip});
    player.hold(2.1, forward);
    EXPECT_NEAR(player.hold(2.1).travel().x, 0.25 / grip, 0.01);
  }
}

TEST(Ice, IsSlipperyEvenForABodyThatStopsAtOnce) {
  Player player({}, flat_ground());
  player.set_surface(0, {.grip = 0.1});
  player.hold(2, forward);
  EXPECT_GT(player.hold(2).travel().x, 1.5);
}

TEST(Ice, SlidesDownASlopeThatIsSteeperThanItsGrip) {
  for (const auto& [view, degrees] : Cases(views(), Numbers{4, 20})) {
    Player player(view, hillside(degrees), {.at = {0, 0.02, 0}, .settings = {}});
    player.hold_until_grounded(true);
    player.set_surface(0, {.grip = 0.1});
    const double pull = std::max(20 * (sin_degrees(degrees) - 0.1 * cos_degrees(degrees)), 0.0);
    const Stretch slide = player.hold(1);
    EXPECT_NEAR(-slide.travel().x, pull / 2 * cos_degrees(degrees), 0.02);
    EXPECT_EQ(slide.ticks_in_air(), 0);
  }
}

TEST(Mud, SlowsARun) {
  Player player({}, flat_ground());
  player.set_surface(0, {.speed_scale = 0.4});
  EXPECT_NEAR(player.hold(1, forward).travel().x, 1.6, 1e-6);
}

TEST(Belts, CarryABodyAndItsJumpsAndAreRunAgainst) {
  for (const auto& [view] : Cases(views())) {
    Player player(view, flat_ground());
    player.set_surface(0, {.velocity = {2, 1, 0}});
    EXPECT_TRUE(is_near(player.hold(1).travel(), {2, 0, 0}, 0.01));
    EXPECT_TRUE(is_near(player.now().ground_velocity, {2, 0, 0}, 1e-6));
    EXPECT_NEAR(player.hold(1, jump).travel().x, 2, 0.01);
    EXPECT_NEAR(player.hold(1, backward).travel().x, -2, 0.01);
  }
}

TEST(Belts, TakeABodyUpStairsAndNeverIntoAWall) {
  for (const auto& [view] : Cases(views())) {
    const Scene scene = flat_ground() + stairs({.kind = StairKind::mesh}) + block({5, 0, -9}, {6, 9, 9});
    Player player(view, scene);
    for (std::size_t solid = 0; solid + 1 < scene.solids.size(); ++solid)
      player.set_surface(solid, {.velocity = {2, 0, 0}});
    EXPECT_TRUE(is_near(player.hold(4).end(), {5 - radius, 2, 0}, 0.02));
  }
}

TEST(Surfaces, ThatAreOutOfRangeAreRefusedByName) {
  World world;
  EXPECT_EQ(world.add(Sphere{{}, 1}, {}, {.surface = {.grip = -1}}).error().message,
            "surface.grip: must be finite and not negative");
  const ObjectId id = world.add(Sphere{{}, 1}).value();
  EXPECT_FALSE(world.set_options(id, {.surface = {.velocity = {not_a_number, 0, 0}}}));
  EXPECT_EQ(world.find(id)->options.surface, Surface{});
}

TEST(Materials, AreNamedForTheGroundContactsAndRays) {
  const std::vector<Vec3> vertices{{-9, 0, -9}, {-9, 0, 9}, {0, 0, 0}, {9, 0, -9}, {9, 0, 9}};
  const std::vector<IndexedTriangle> triangles{{0, 0, 0}, {0, 1, 2}, {2, 4, 3}};
  World world;
  const ObjectId floor = world.add(Mesh::build(vertices, triangles, {{"grass", "stone"}, {0, 1, 0}}).value()).value();
  const CharacterSettings settings;
  Scratch scratch(1);
  CharacterState state = place(world, settings, {-5, 0, 0});
  EXPECT_EQ(world.material(step(world, settings, state, {}, 0.1, scratch).contacts[0]), "stone");
  EXPECT_EQ(world.material(state.ground), "stone");
  EXPECT_EQ(world.material(*world.cast_ray({5, 1, 0}, {0, -2, 0})), "grass");
  world.set_options(floor, {.surface = {.material = "snow"}});
  EXPECT_EQ(world.material(state.ground), "snow");
  EXPECT_EQ(world.material({}), "");
  EXPECT_FALSE(Mesh::build(vertices, triangles, {{"grass"}, {0, 1, 0}}));
  EXPECT_FALSE(Mesh::build(vertices, triangles, {{"grass"}, {0}}));
}

TEST(Volumes, AreMetByNoQuery) {
  World world;
  const ObjectId water = world.add_volume(Volume::water, {.size = {4, 4, 4}}).value();
  EXPECT_FALSE(world.cast_ray({0, 9, 0}, {0, -9, 0}) || world.closest_point({}) || world.object_at({}));
  EXPECT_TRUE(world.objects().empty() && world.size() == 0);
  EXPECT_EQ(world.volumes(), std::vector{water});
  EXPECT_TRUE(world.set_shape(water, Sphere{{}, 1}).has_value());
  EXPECT_TRUE(world.remove(water) && world.volumes().empty());
}

TEST(ALanding, ReportsItsSpeedRelativeToTheGround) {
  for (const auto& [view, rate, lift] : Cases(views(), Numbers{30, 240}, Numbers{0, 2, -2})) {
    Player player(view, flat_ground(), {.at = {0, 5, 0}, .rate = rate});
    player.drive(0, {0, lift, 0});
    const Tick landing = player.hold_until_grounded(true).last();
    ASSERT_TRUE(landing.has(EventType::landed));
    // A moving solid has made the whole of its move by the time that the body meets it.
    EXPECT_NEAR(landing.events.back().speed, std::sqrt(200 + lift * lift), lift == 0 ? 0.05 : 25 / rate);
  }
}

TEST(AWall, IsReportedForAsLongAsItIsTouched) {
  for (const auto& [view, rate] : Cases(views(), Numbers{60, 500})) {
    Player player(view, flat_ground() + block({1, 0, -9}, {2, 9, 9}), {.rate = rate, .settings = {}});
    EXPECT_FALSE(player.hold(0.1, forward).last().wall.object);
    player.hold(0.3, forward);
    for (const Input& input : {running_jump, idle}) {
      for (const Tick& tick : player.hold(0.4, input).ticks) {
        EXPECT_TRUE(tick.wall.object == player.object(1) && is_near(tick.wall.normal, {-1, 0, 0}, 1e-6));
      }
    }
    EXPECT_FALSE(player.hold(0.1, backward).last().wall.object);
  }
}

TEST(APush, NamesTheSolidThatMadeIt) {
  Player player({}, flat_ground() + block({1, 0.1, -9}, {2, 9, 9}));
  player.drive(1, {-2, 0, 0});
  EXPECT_FALSE(player.hold(0.2).last().pushed_by);
  EXPECT_EQ(player.hold(0.5).last().pushed_by, player.object(1));
  player.drive(1, {});
  EXPECT_FALSE(player.tick(idle).pushed_by);
}

TEST(StepRise, AddsUpToTheHeightOfStairs) {
  for (const auto& [view, kind] : Cases(views(), std::vector{StairKind::boxes, StairKind::mesh})) {
    Player player(view, flat_ground() + stairs({.kind = kind}));
    EXPECT_NEAR(player.hold(1.3, forward).last().stepped, 2, 0.03);
    EXPECT_NEAR(player.hold(1.3, backward).last().stepped, 0, 0.06);
  }
}

TEST(StepRise, LeavesOutSlopesJumpsAndLifts) {
  for (const auto& [view] : Cases(views())) {
    EXPECT_NEAR(Player(view, flat_ground() + ramp(30)).hold(2.5, forward).last().stepped, 0, 0.02);
    Player player(view, flat_ground());
    player.drive(0, {0, 2, 0});
    player.hold(0.5, forward);
    EXPECT_NEAR(player.hold(1, running_jump).last().stepped, 0, 0.005);
  }
}

}  // namespace surfaces_test
}  // namespace surefoot::tests
