#include <cmath>

#include "character/box/runner.hpp"

// The probe body against the level. The body runs 5 a second, at 30 ticks a second, and starts facing +X.

namespace surefoot::tests {
namespace level_test {

constexpr Input east{.move = {1, 0, 0}};
constexpr Input west{.move = {-1, 0, 0}};
/// More than the gap at which the body rests from a slanted face.
constexpr double near = 0.01;

Scene ground() { return as_level(flat_ground()); }
Scene wall_at(double x) { return quad({x, -1, -40}, {x, 9, -40}, {x, 9, 40}, {x, -1, 40}); }

CharacterSettings at_speed(double speed) {
  CharacterSettings settings = probe_body();
  settings.run_speed = speed;
  return settings;
}

TEST(ABox, StopsAtAThinWallAtAnySpeed) {
  for (const auto& [view, speed] : Cases(views(), Numbers{0.5, 5, 3000})) {
    Runner runner(view, ground() + wall_at(1), at_speed(speed));
    runner.play(60, east);
    EXPECT_TRUE(is_near(runner.position(), {0.6, 0, 0}, near));
    EXPECT_EQ(runner.ticks_in_air, 0);
  }
}

TEST(ABox, LosesNoSpeedToTheSeamsOfAFloor) {
  const std::vector tilings{Tiling::boxes, Tiling::separate_quads, Tiling::grid, Tiling::t_junctions, Tiling::slivers};
  for (const auto& [view, tiling, degrees] : Cases(views(), tilings, Numbers{90, 45, 77})) {
    Runner runner(view, as_level(tiled_ground(tiling, 4)), probe_body(), {}, degrees);
    const Vec3 way{sin_degrees(degrees), 0, cos_degrees(degrees)};
    runner.play(18, {.move = way});
    EXPECT_TRUE(is_near(runner.position(), way * 3, near));
    EXPECT_EQ(runner.ticks_in_air, 0);
  }
}

TEST(ABox, LosesNoSpeedToTheSeamsOfAWallThatIsFlushOnlyToAFloat) {
  for (const auto& [view, push] : Cases(views(), Numbers{0, 0.1, 0.6})) {
    Scene scene = ground();
    for (int i = 0; i < 12; ++i) scene += mesh_block({i - 2.0, 0, 0.3 - (i % 3) * 2e-5}, {i - 1.0, 3, 2});
    Runner runner(view, scene);
    runner.play(45, {.move = {0.8, 0, push}});
    EXPECT_NEAR(runner.position().x, 6, near);
  }
}

TEST(ABox, FallsPastTheSeamsOfAWallThatItPressesOn) {
  for (const auto& [view] : Cases(views())) {
    Scene scene = ground();
    for (int i = 0; i < 8; ++i) scene += mesh_block({0.4 + i * 2e-5, i + 0.0, -2}, {2, i + 1.0, 2});
    Runner runner(view, scene, probe_body(), {0, 5, 0});
    runner.play(25, east);
    EXPECT_NEAR(runner.position().y, 0, near);
    EXPECT_EQ(runner.count(EventType::landed), 1);
  }
}

TEST(ABox, LandsInTheTickInWhichItTouchesAndNoSooner) {
  for (const auto& [start] : Cases(Numbers{0.75, 0.752})) {
    CharacterSettings settings = probe_body();
    settings.gravity = 0.25 * 30 * 30;
    Runner runner({}, ground(), settings, {0, start, 0});
    runner.play(3);
    EXPECT_EQ(runner.state.grounded, start == 0.75);
  }
}

TEST(ABox, KeepsItsLevelSpeedAndTheGroundUpAndDownASlope) {
  for (const auto& [view, degrees, speed] : Cases(views(), Numbers{10, 30, 44}, Numbers{5, 50})) {
    Runner runner(view, ground() + as_level(ramp(degrees, 2)), at_speed(speed));
    runner.play(static_cast<int>(450 / speed), east);
    EXPECT_TRUE(is_near(runner.position(), {15, 2, 0}, near));
    runner.play(static_cast<int>(450 / speed), west);
    EXPECT_TRUE(is_near(runner.position(), {}, near));
    EXPECT_EQ(runner.ticks_in_air, 0);
  }
}

TEST(ABox, NeitherWalksNorHopsUpASteepFaceAndSlidesOffIt) {
  for (const auto& [view, degrees] : Cases(views(), Numbers{47, 60, 80})) {
    Runner runner(view, ground() + as_level(ramp(degrees, 6)));
    runner.play(30, east);
    EXPECT_TRUE(is_near(runner.position(), {1.6, 0, 0}, 2 * near));
    for (int tick = 0; tick < 90; ++tick) {
      runner.play(1, {.move = {1, 0, 0}, .jump = tick % 2 == 0});
      ASSERT_LT(runner.position().y, 1 + near);
    }
    runner.play(40, east);
    EXPECT_TRUE(runner.state.grounded);
    EXPECT_NEAR(runner.position().y, 0, near);
  }
}

/// Level ground, a walkable slope from x = 1 to 3, and then one that is too steep.
Scene steepening_ramp(double lower, double upper) {
  const auto grade = [](double degrees) { return sin_degrees(degrees) / cos_degrees(degrees); };
  return extruded({{-9, 0}, {1, 0}, {3, 2 * grade(lower)}, {9, 2 * grade(lower) + 6 * grade(upper)}}, 200);
}

TEST(ABox, KeepsTheGroundWhereARampGetsTooSteep) {
  const std::vector<std::pair<double, double>> bends{{44, 46}, {44.9, 45.1}, {40, 50}, {20, 47}, {44, 70}};
  for (const auto& [view, bend, heading, speed] : Cases(views(), bends, Numbers{0, 17, 60}, Numbers{2, 5, 40})) {
    Runner runner(view, steepening_ramp(bend.first, bend.second), at_speed(speed));
    runner.rate = speed == 5 ? 240 : 30;
    const Input uphill{.move = {cos_degrees(heading), 0, sin_degrees(heading)}};
    runner.play(static_cast<int>(runner.rate * 7 / speed) + 2, uphill);
    const Vec3 foot = runner.position();
    runner.play(20, uphill);
    EXPECT_EQ(runner.ticks_in_air, 0);
    EXPECT_GT(foot.x, 2.45);
    EXPECT_TRUE(is_near(runner.position(), foot + Vec3{0, 0, uphill.move.z * speed * 20 / runner.rate}, near));
  }
}

TEST(ABox, KeepsTheGroundWhileItTurnsAtTheFootOfASteepFace) {
  for (const auto& [view, upper, turn] : Cases(views(), Numbers{46, 60}, Numbers{3, 20, 75})) {
    Runner runner(view, steepening_ramp(40, upper));
    runner.play(30, east);
    for (int tick = 0; tick < 60; ++tick) runner.play(1, {.move = {1, 0, 0}, .facing = 90 + turn * tick});
    EXPECT_EQ(runner.ticks_in_air, 0);
  }
}

TEST(ABox, FallsDownASteepFaceThatItWalksOntoFromAbove) {
  for (const auto& [view, degrees] : Cases(views(), Numbers{47, 60})) {
    Runner runner(view, ground() + as_level(ramp(degrees, 3)), at_speed(1), {6, 3, 0}, -90);
    runner.play(180, west);
    EXPECT_NEAR(runner.position().y, 0, near);
  }
}

TEST(ASkewedBox, IsPartOfTheLevelAndSoIsMetWithoutProbes) {
  const Box turned{{2, 2, 20}, {}, Rotation::about({0, 0, 1}, 90)};
  Runner runner({}, ground() + Scene{{{turned, {.position = {4, 1, 0}, .scale = {2, 1, 1}}}}});
  runner.play(30, east);
  EXPECT_TRUE(is_near(runner.position(), {1.6, 0, 0}, near));
}

TEST(ABox, TakesStairsBothWaysAtFullSpeed) {
  const std::vector kinds{StairKind::boxes, StairKind::mesh, StairKind::open_risers};
  for (const auto& [view, kind, speed] : Cases(views(), kinds, Numbers{1, 5, 15})) {
    Runner runner(view, as_level(flat_ground() + stairs({kind})), at_speed(speed));
    runner.play(static_cast<int>(150 / speed), east);
    EXPECT_TRUE(is_near(runner.position(), {5, 2, 0}, near));
    runner.play(static_cast<int>(150 / speed), west);
    EXPECT_TRUE(is_near(runner.position(), {}, near));
    EXPECT_EQ(runner.ticks_in_air, 0);
  }
}

TEST(ABox, ClimbsALedgeOfItsStepHeightAndNoMore) {
  for (const auto& [view, height] : Cases(views(), Numbers{0.34, 0.36})) {
    Runner runner(view, ground() + mesh_block({1, -1, -5}, {9, height, 5}));
    runner.play(18, east);
    EXPECT_TRUE(is_near(runner.position(), height < 0.35 ? Vec3{3, height, 0} : Vec3{0.6, 0, 0}, near));
  }
}

TEST(ABox, CreepsUpABevelledKerbAndOverALog) {
  const NamedScenes kerbs{{"bevel", extruded({{1, 0, 0}, {1.15, 0.3, 0}, {2, 0.3, 0}, {2.15, 0, 0}})},
                          {"log", pole({1.5, 0.1, -3}, {1.5, 0.1, 3}, 0.2)}};
  for (const auto& [view, kerb] : Cases(views(), kerbs)) {
    Runner runner(view, ground() + kerb.scene, at_speed(0.5));
    runner.play(180, east);
    EXPECT_TRUE(is_near(runner.position(), {3, 0, 0}, 0.05));
  }
}

TEST(ABox, ClimbsStairsWhilePressingOnTheWallBesideThem) {
  for (const auto& [view] : Cases(views())) {
    const Scene wall = quad({-9, -1, 0.5}, {-9, 9, 0.5}, {9, 9, 0.5}, {9, -1, 0.5});
    Runner runner(view, ground() + wall + stairs({StairKind::mesh}));
    runner.play(40, {.move = {0.8, 0, 0.6}});
    EXPECT_NEAR(runner.position().x, 16 / 3.0, near);
    EXPECT_NEAR(runner.position().y, 2, near);
  }
}

TEST(ABox, PassesADoorstepUnderALowLintel) {
  for (const auto& [view] : Cases(views())) {
    Runner runner(view, ground() + mesh_block({1, 0, -5}, {1.3, 0.1, 5}) + mesh_block({1, 1.92, -5}, {1.3, 4, 5}));
    runner.play(18, east);
    EXPECT_TRUE(is_near(runner.position(), {3, 0, 0}, near));
  }
}

TEST(ABox, IsHeldUpByAGullyAndWalksAlongItWithoutTrembling) {
  for (const auto& [view, degrees] : Cases(views(), Numbers{50, 70})) {
    Runner runner(view, gully(degrees), probe_body(), {0.4, 3.5, 0}, 0);
    runner.play(40);
    const Vec3 rest = runner.state.position;
    runner.ticks_in_air = 0;
    runner.play(20);
    EXPECT_EQ(runner.state.position, rest);
    runner.play(12, {.move = {0, 0, 1}});
    EXPECT_NEAR(runner.position().z, 2, near);
    EXPECT_EQ(runner.ticks_in_air, 0);
  }
}

TEST(ABox, StandsStillOnASlopeAndDrawsItsFeetOnTheGround) {
  for (const auto& [view] : Cases(views())) {
    Runner runner(view, ground() + as_level(ramp(30)), probe_body(), {4, 1.2, 0});
    runner.play(10);
    const CharacterState rest = runner.state;
    runner.play(50);
    EXPECT_EQ(runner.state.position, rest.position);
    EXPECT_NEAR(runner.position().x, 4, 1e-6);
    EXPECT_NEAR(runner.position().y - rest.ground.foot_drop / view.scale, 2 / std::sqrt(3), 1e-5);
  }
}

TEST(ABox, JumpsToItsJumpHeightAtAnyTickRateUnlessItBumpsItsHead) {
  for (const auto& [view, rate, roof] : Cases(views(), Numbers{20, 30, 144}, Numbers{2.3, 9})) {
    Runner runner(view, ground() + mesh_block({-5, roof, -5}, {5, roof + 1, 5}));
    runner.rate = rate;
    double apex = 0;
    for (int tick = 0; tick < rate; ++tick) {
      runner.play(1, {.jump = true});
      apex = std::max(apex, runner.position().y);
    }
    EXPECT_NEAR(apex, std::min(1.0, roof - 1.8), near);
    EXPECT_EQ(runner.count(EventType::ceiling), roof < 2.8 ? 1 : 0);
    EXPECT_EQ(runner.count(EventType::landed), 1);
  }
}

TEST(ABox, StandsUpOnlyWhereThereIsRoom) {
  for (const auto& [view] : Cases(views())) {
    Runner runner(view, ground() + mesh_block({1, 1.2, -5}, {3, 2, 5}));
    runner.play(30, {.move = {1, 0, 0}, .crouch = true});
    runner.play(5);
    EXPECT_EQ(runner.state.height, runner.settings.crouch_height);
    runner.play(25, east);
    EXPECT_EQ(runner.state.height, runner.settings.height);
  }
}

TEST(ATurn, PushesTheBoxOffAWallAndNeverThroughIt) {
  CharacterSettings long_nose = probe_body();
  long_nose.probes = {.half_width = 0.3, .front = 2, .back = 0.1};
  for (const auto& [view] : Cases(views())) {
    Runner runner(view, ground() + wall_at(0.11), long_nose, {}, -90);
    runner.play(1, {.facing = 90});
    EXPECT_TRUE(is_near(runner.position(), {0.11 - 2, 0, 0}, near));
    EXPECT_TRUE(is_near(runner.forward(), {1, 0, 0}, 1e-9));
  }
}

TEST(ATurn, IsRefusedInACorridorThatIsTooNarrowForIt) {
  for (const auto& [view] : Cases(views())) {
    Runner runner(view, ground() + wall_at(0.31) + wall_at(-0.31), probe_body(), {}, 0);
    runner.play(6, {.move = {0.6, 0, 0.8}});
    EXPECT_TRUE(is_near(runner.forward(), {0, 0, 1}, 1e-9));
    EXPECT_NEAR(runner.position().z, 0.8, near);
    runner.play(1, {.move = {0, 0, -1}});
    EXPECT_TRUE(is_near(runner.forward(), {0, 0, -1}, 1e-9));
  }
}

TEST(ATurn, OnASlopeKeepsThePlaceOnTheMapAndTheGround) {
  for (const auto& [view] : Cases(views())) {
    Runner runner(view, ground() + as_level(ramp(40)), probe_body(), {4, 1.7, 0});
    for (int degrees = 0; degrees < 720; degrees += 50) runner.play(1, {.facing = degrees});
    EXPECT_NEAR(runner.position().x, 4, 1e-6);
    EXPECT_EQ(runner.ticks_in_air, 0);
  }
}

TEST(APlacedBox, IsPushedOutOfTheLevelOrElseIsStuck) {
  for (const auto& [view] : Cases(views())) {
    const Runner sunk(view, ground() + wall_at(0.3), probe_body(), {0, -0.2, 0});
    EXPECT_TRUE(is_near(sunk.position(), {-0.1, 0, 0}, near));
    EXPECT_TRUE(sunk.state.grounded);
    Runner walled_in(view, mesh_block({-9, -9, -9}, {9, 9, 9}));
    walled_in.play(2, east);
    EXPECT_EQ(walled_in.count(EventType::stuck), 2);
    EXPECT_TRUE(is_near(walled_in.position(), {}, 1e-6));
  }
}

TEST(AFallenBox, RespawnsFacingTheWayThatItStarted) {
  CharacterSettings settings = probe_body();
  settings.kill_y = -3;
  Runner runner({}, mesh_block({-1, -1, -1}, {1, 0, 1}), settings);
  while (runner.count(EventType::respawn) == 0 && runner.ticks_in_air < 99) runner.play(1, west);
  EXPECT_EQ(runner.position(), Vec3{});
  EXPECT_EQ(runner.forward(), (Vec3{1, 0, 0}));
}

TEST(ARider, GoesAndTurnsWithItsPlatformWhetherThatIsLevelOrAnObject) {
  const Scene deck = block({-4, -1, -4}, {4, 0, 4});
  for (const auto& [view, scene, rise] :
       Cases(views(), NamedScenes{{"box", deck}, {"mesh", as_level(deck)}}, Numbers{0, 30, -30})) {
    Runner runner(view, scene.scene, probe_body(), {2, 0, 0});
    runner.drive(0, {3, rise, 0}, 90);
    runner.play(30);
    EXPECT_TRUE(is_near(runner.position(), {3, rise, -2}, near));
    EXPECT_TRUE(is_near(runner.forward(), {0, 0, -1}, 1e-6));
    EXPECT_EQ(runner.ticks_in_air, 0);
  }
}

TEST(ARider, ComesDownWhereItJumpedFrom) {
  const Scene deck = block({-1, -1, -1}, {1, 0, 1});
  for (const auto& [view, scene, rise] :
       Cases(views(), NamedScenes{{"box", deck}, {"mesh", as_level(deck)}}, Numbers{0, 20})) {
    Runner runner(view, scene.scene);
    runner.drive(0, {10, rise, 0});
    runner.play(2);
    runner.play(28, {.jump = true});
    EXPECT_TRUE(is_near(runner.position(), {10, rise, 0}, near));
    EXPECT_EQ(runner.count(EventType::landed), 1);
  }
}

TEST(AMovingWall, PushesAtAnySpeedAndCrushesAgainstAStillOne) {
  for (const auto& [view, speed] : Cases(views(), Numbers{3, 15, 150})) {
    Runner runner(view, wall_at(-1) + ground() + wall_at(14.9));
    runner.drive(0, {speed, 0, 0});
    runner.play(static_cast<int>(300 / speed));
    EXPECT_TRUE(is_near(runner.position(), {9.25, 0, 0}, near));
    EXPECT_EQ(runner.count(EventType::crushed), 0);
    runner.play(static_cast<int>(300 / speed));
    EXPECT_EQ(runner.count(EventType::crushed), 1);
    EXPECT_LT(runner.position().x, 14.5 + near);
  }
}

TEST(ACrushedBox, StaysCrushedAndIsNotStuckWhenTheSolidSwallowsIt) {
  Runner runner({}, mesh_block({-9, -3, -5}, {-1, 6, 5}) + ground() + wall_at(1));
  runner.drive(0, {3, 0, 0});
  runner.play(40);
  EXPECT_TRUE(runner.state.crushed);
  EXPECT_EQ(runner.count(EventType::crushed), 1);
}

TEST(AOneWaySolid, IsJumpedThroughAndStoodOn) {
  const Scene shelf = block({-2, 0.6, -2}, {2, 0.8, 2});
  for (const auto& [view, scene] : Cases(views(), NamedScenes{{"box", shelf}, {"mesh", as_level(shelf)}})) {
    Runner runner(view, scene.scene + ground(), probe_body(), {-4, 0, 0});
    runner.world.set_options(runner.world.objects()[0], {.one_way = true});
    runner.drive(0, {});
    runner.play(24, east);
    EXPECT_TRUE(is_near(runner.position(), {}, near));
    runner.play(30, {.jump = true});
    EXPECT_TRUE(is_near(runner.position(), {0, 0.8, 0}, near));
  }
}

TEST(Move, SlidesClimbsAndIsRefusedByAProbeButAddsNoGravity) {
  Runner runner({}, ground() + mesh_block({1, 0, -5}, {9, 0.25, 5}) + block({6, 0, -5}, {7, 2, 5}));
  const auto go = [&](const Vec3& way) { move(runner.world, runner.settings, runner.state, way, 0.1, runner.scratch); };
  go({4, 0, 0});
  EXPECT_EQ(runner.position(), (Vec3{4, 0.25, 0}));
  go({2, 0, 0});
  EXPECT_EQ(runner.position(), (Vec3{4, 0.25, 0}));
  go({0, 1, 0});
  go({});
  EXPECT_EQ(runner.position(), (Vec3{4, 1.25, 0}));
}

TEST(ACrowd, RefusesAProbeBody) {
  World world;
  Crowd crowd;
  EXPECT_TRUE(crowd.add(world, probe_body(), {}).error().message.starts_with("probes: "));
  EXPECT_TRUE(crowd.set_settings(world, crowd.add(world, {}, {}).value(), probe_body()));
}

}  // namespace level_test
}  // namespace surefoot::tests
