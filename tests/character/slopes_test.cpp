// Slopes and gullies. The slope limit is 45 degrees.

#include "support/player.hpp"

namespace surefoot::tests {
namespace slopes_test {

double tan_degrees(double degrees) { return sin_degrees(degrees) / cos_degrees(degrees); }

/// Each leaves the ground at x = 2 and is at least 30 long.
NamedScenes slopes(double degrees) {
  const Transform tilt{{2, 0, 0}, Rotation::about({0, 0, 1}, degrees)};
  return {{"mesh", placed(extruded({{0, 0}, {30, 0}}), tilt)},
          {"box", placed(block({-1, -1, -60}, {30, 0, 60}), tilt)},
          {"stretched mesh", placed(extruded({{-1, 0}, {-16, 30}}), {.scale = {-2, tan_degrees(degrees), 1}})},
          {"sheared box", placed({{Solid{Box{{40, 40, 120}, {}, Rotation::about({0, 0, 1}, 45)}}}},
                                 {{2 + 40 * cos_degrees(45), 0, 0}, {}, {1, tan_degrees(degrees), 1}})},
          {"capsule", placed(pole({-30, -20, 0}, {30, -20, 0}, 20), tilt)}};
}

TEST(Slopes, OfEveryShapeAreClimbedUpToTheLimit) {
  for (const auto& [view, slope, rate] : Cases(views(), slopes(44.5), Numbers{20, 144})) {
    const Stretch climb = Player(view, flat_ground() + slope.scene, {.rate = rate}).hold(1.5, forward);
    EXPECT_NEAR(climb.end().y, 4.1 * sin_degrees(44.5), 0.15);
    EXPECT_EQ(climb.ticks_in_air(), 0);
  }
}

TEST(Slopes, OfEveryShapeAreNotClimbedAboveTheLimit) {
  for (const auto& [view, slope, speed, degrees] : Cases(views(), slopes(45.5), Numbers{4, 40}, Numbers{0, 60})) {
    const Stretch run = Player(view, flat_ground() + slope.scene, {.speed = speed}).hold(8 / speed, heading(degrees));
    EXPECT_LT(run.highest(), 3 * skin);
    EXPECT_EQ(run.ticks_in_air(), 0);
  }
}

TEST(Slopes, FollowTheLimitThatIsSet) {
  for (const auto& [view, limit, beyond] : Cases(views(), Numbers{10, 30, 60, 80}, Numbers{-0.5, 0.5})) {
    Player player(view, flat_ground() + ramp(limit + beyond), {.settings = {.max_slope = limit}});
    EXPECT_NEAR(player.hold(5.5, forward).end().y, beyond < 0 ? 3 : 0, 3 * skin);
  }
}

TEST(Slopes, AreRunAtFullSpeedAlongTheGroundAndWithoutVeering) {
  for (const auto& [view, degrees, way] : Cases(views(), Numbers{10, 40}, Numbers{0, 50, 90, 140, 180})) {
    Player player(view, slopes(degrees)[1].scene, {.at = {12, 10 * tan_degrees(degrees) + 0.2, 0}});
    player.hold(0.3);
    const Vec3 level = heading(way).move;
    const Stretch run = player.hold(1, heading(way));
    EXPECT_LT(run.stride_error(normalized({level.x, level.x * tan_degrees(degrees), level.z}) * (4.0 / 60)), 0.01);
    EXPECT_EQ(run.ticks_in_air(), 0);
  }
}

TEST(Slopes, HoldABodyWithoutCreepOrFlicker) {
  for (const auto& [view, slope, rate] : Cases(views(), slopes(44), Numbers{20, 240})) {
    Player player(view, slope.scene, {.at = {5, 5, 0}, .rate = rate});
    player.hold_until_grounded(true);
    EXPECT_NEAR(player.now().position.x, 5, 2 * skin) << "it slid on landing";
    player.hold(0.1);
    const Stretch rest = player.hold(2);
    EXPECT_LT(rest.wander(), 1e-5);
    EXPECT_EQ(rest.ticks_in_air(), 0);
  }
}

TEST(Crests, AndHollowsAreFollowedWithoutLeavingTheGround) {
  const Scene hills = extruded({{-9, 0}, {1, 0}, {3, 1.5}, {5, 1.5}, {7, 0}, {9, 1}, {11, 0}, {60, 0}});
  for (const auto& [view, speed, rate] : Cases(views(), Numbers{4, 8}, Numbers{20, 60, 240})) {
    const Stretch run = Player(view, hills, {.rate = rate, .speed = speed}).hold(14 / speed, forward);
    EXPECT_GT(run.end().x, 12);
    EXPECT_EQ(run.ticks_in_air(), 0);
  }
}

TEST(SteepSlopes, AreNotClimbedAtACreep) {
  for (const auto& [view, degrees] : Cases(views(), Numbers{46, 60})) {
    Player player(view, flat_ground() + ramp(degrees), {.at = {1.8, 0, 0}, .rate = 240, .speed = 0.05});
    const Stretch creep = player.hold(6, forward);
    EXPECT_LT(creep.highest(), 3 * skin);
    EXPECT_EQ(creep.ticks_in_air(), 0);
  }
}

TEST(SteepSlopes, AreNotClimbedByTheSeamsOfTheirTriangles) {
  for (const auto& [view, tiling, way] :
       Cases(views(), std::vector{Tiling::grid, Tiling::boxes, Tiling::t_junctions}, Numbers{0, 40})) {
    const Scene slope = placed(tiled_ground(tiling), {{2, 0, 0}, Rotation::about({0, 0, 1}, 48)});
    EXPECT_LT(Player(view, flat_ground() + slope).hold(2, heading(way)).highest(), 3 * skin);
  }
}

TEST(SteepSlopes, AreNotClimbedByHopping) {
  for (const auto& [view, degrees, rate] : Cases(views(), Numbers{46, 55, 75}, Numbers{20, 60})) {
    Player player(view, flat_ground() + ramp(degrees, 9), {.rate = rate});
    for (int hop = 0; hop < 10; ++hop) {
      ASSERT_LT(player.hold(0.35, running_jump).highest(), 0.9 + 3 * skin) << "hop " << hop;
      ASSERT_LT(player.hold(0.05, forward).highest(), 0.9 + 3 * skin) << "hop " << hop;
    }
  }
}

TEST(SteepSlopes, AreSlidDownEvenAgainstTheInput) {
  for (const auto& [view, slope, push] : Cases(views(), slopes(50), Numbers{0, 1})) {
    Player player(view, flat_ground() + slope.scene, {.at = {5, 4, 0}});
    EXPECT_NEAR(player.hold_until_grounded(true, {.move = {push, 0, 0}}).end().y, 0, 2 * skin);
  }
}

TEST(Domes, HoldABodyOnlyWhereTheyAreGentle) {
  for (const auto& [view, lean] : Cases(views(), Numbers{0, 43, 47})) {
    const Vec3 at = Vec3{sin_degrees(lean), cos_degrees(lean), 0} * (5 + radius + skin) - Vec3{0, radius, 0};
    const Stretch rest = Player(view, flat_ground() + ball({}, 5), {.at = at}).hold(2);
    EXPECT_NEAR(rest.end().y, lean < 45 ? at.y : 0, 2 * skin);
    EXPECT_TRUE(rest.last().grounded);
  }
}

TEST(Gullies, HoldABodyAndLetItWalkAlongAndJump) {
  for (const auto& [view, degrees, rate] : Cases(views(), Numbers{50, 65, 80}, Numbers{20, 144})) {
    Player player(view, gully(degrees, 8), {.at = {0.2, 4, 0}, .rate = rate});
    const double bottom = player.hold(2).end().y;
    EXPECT_NEAR(bottom, radius / cos_degrees(degrees) - radius, 2 * skin / cos_degrees(degrees));
    const Stretch rest = player.hold(0.5);
    EXPECT_LT(rest.wander(), 1e-4);
    EXPECT_TRUE(is_near(rest.last().ground.surface_normal, {0, 1, 0}, 1e-3));

    const Stretch walk = player.hold(1, heading(90));
    EXPECT_LT(walk.stride_error({0, 0, 4 / rate}), 0.01);
    EXPECT_EQ(rest.ticks_in_air() + walk.ticks_in_air(), 0);
    EXPECT_NEAR(player.hold(0.5, jump).highest(), bottom + 0.9, 2 * skin);
  }
}

TEST(Gullies, AreNotClimbedByPushingAtTheirSides) {
  for (const auto& [view, way] : Cases(views(), Numbers{0, 45})) {
    Player player(view, gully(55), {.at = {0, 0.4, 0}});
    const double bottom = player.hold(0.5).end().y;
    const Stretch push = player.hold(1, heading(way));
    EXPECT_LT(push.highest(), bottom + 3 * skin);
    EXPECT_NEAR(push.travel().z, 4 * sin_degrees(way), 0.1);
    EXPECT_EQ(push.ticks_in_air(), 0);
  }
}

TEST(Gullies, AreJumpedOutOf) {
  const Scene scene = extruded({{-9, 0.9}, {-0.5, 0.9}, {0, 0}, {0.5, 0.9}, {9, 0.9}});
  for (const auto& [view] : Cases(views())) {
    Player player(view, scene, {.at = {0, 0.5, 0}});
    player.hold(0.5);
    EXPECT_GT(player.hold(1, running_jump).end().x, 2);
  }
}

TEST(Gullies, ThatRunDownhillHoldABodyOnlyIfTheCreaseIsGentle) {
  for (const auto& [view, fall] : Cases(views(), Numbers{20, 55})) {
    Player player(view, placed(gully(60), {.rotation = Rotation::about({1, 0, 0}, fall)}), {.at = {0, 1.2, 0}});
    player.hold(0.6);
    const Stretch rest = player.hold(0.5);
    EXPECT_EQ(rest.wander() < 1e-4, fall < 45) << rest.wander();
    EXPECT_EQ(rest.last().grounded, fall < 45);
  }
}

TEST(Pits, OfSteepFacesOrRoundStonesHoldABodyAndLetItJump) {
  Scene funnel;
  Scene stones;
  for (const double degrees : {0, 120, 240}) {
    const Transform turn{.rotation = Rotation::about({0, 1, 0}, degrees)};
    funnel += placed(extruded({{-1, -2}, {3, 6}}), turn);
    stones += placed(ball({1.15, 0, 0}, 1), turn);
  }
  const NamedScenes pits{
      {"funnel", funnel}, {"stones", stones}, {"slope and wall", extruded({{-0.3, 6}, {-0.3, 0}, {3, 6}})}};
  for (const auto& [view, pit] : Cases(views(), pits)) {
    Player player(view, pit.scene, {.at = {0.05, 2, 0.02}});
    const double bottom = player.hold(2).end().y;
    const Stretch rest = player.hold(0.5);
    EXPECT_LT(rest.wander(), 1e-4);
    EXPECT_EQ(rest.ticks_in_air(), 0);
    EXPECT_NEAR(player.hold(0.5, jump).highest(), bottom + 0.9, 2 * skin);
  }
}

TEST(Slopes, ALittleTooSteepAreNotReachedFromARampJustUnderTheLimit) {
  const double run = 2 / tan_degrees(44);
  const double steep_run = 0.9 / tan_degrees(48);
  const Scene hill = extruded({{-9, 0}, {1, 0}, {1 + run, 2}, {1 + run + steep_run, 2.9}, {60, 2.9}});
  for (const auto& [view] : Cases(views())) EXPECT_LT(Player(view, hill).hold(3, forward).highest(), 2.2);
}

}  // namespace slopes_test
}  // namespace surefoot::tests
