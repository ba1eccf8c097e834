// How a box without probes turns among solids.

#include "character/box/runner.hpp"
#include "support/player.hpp"

namespace surefoot::tests {
namespace turning_test {

/// It begins at the origin and faces +Z.
Runner horse_in(const View& view, const Scene& scene, double front = 1.2, double back = 1.2, const Vec3& at = {}) {
  CharacterSettings settings = nimble;
  settings.box = {.half_width = 0.4, .front = front, .back = back};
  return {view, flat_ground() + scene, settings, at, 0};
}

Scene wall_at(double x) { return block({x < 0 ? x - 1 : x, 0, -9}, {x < 0 ? x : x + 1, 3, 9}); }

double facing(const Runner& runner) { return atan2_degrees(runner.forward().x, runner.forward().z); }

TEST(ALongBox, TurnsAtOnceInTheOpen) {
  for (const auto& [view, degrees] : Cases(views(), Numbers{3, 90, -170})) {
    Runner horse = horse_in(view, {});
    horse.play(1, {.facing = degrees});
    EXPECT_NEAR(facing(horse), degrees, 1e-6);
    EXPECT_TRUE(is_near(horse.position(), {}, skin));
  }
}

TEST(ALongBox, IsPushedOffAWallAsFarAsItsCornerSwings) {
  for (const auto& [view] : Cases(views())) {
    Runner horse = horse_in(view, wall_at(0.41));
    horse.play(12, {.facing = 90});
    EXPECT_NEAR(facing(horse), 90, 1e-6);
    EXPECT_TRUE(is_near(horse.position(), {0.41 - length({0.4, 0, 1.2}), 0, 0}, 3 * skin));
  }
}

TEST(ALongBox, IsNotThrownOutOfAPlaceWhereItCannotTurn) {
  for (const auto& [view] : Cases(views())) {
    Runner horse = horse_in(view, scenes::ball({0.95, 0.45, 0.5}, 0.45) + wall_at(-0.9));
    for (int tick = 0; tick < 30; ++tick) {
      const Vec3 before = horse.position();
      horse.play(1, {.facing = 90});
      EXPECT_LT(length(horse.position() - before), 0.31);
    }
  }
}

TEST(ALongBox, IsNotLiftedOntoMoreThanAStepByATurn) {
  for (const auto& [view, tilt] : Cases(views(), Numbers{0, 10})) {
    const Transform pose{{1.9, 0.35, -0.5}, Rotation::about({0, 0, 1}, tilt)};
    Runner horse = horse_in(view, placed(block({-1, -0.35, -1}, {1, 0.35, 1}), pose) + wall_at(-0.5));
    for (int tick = 0; tick < 20; ++tick) {
      horse.play(1, {.facing = 120});
      EXPECT_NEAR(horse.position().y, 0, skin);
    }
  }
}

TEST(ALongBox, StepsOntoKerbsAsItTurns) {
  for (const auto& [view, kerb, sides] : Cases(views(), Numbers{0.05, 0.34}, std::vector{1, 2})) {
    const Scene left = sides == 2 ? block({-5, 0, -9}, {-0.5, kerb, 9}) : Scene{};
    Runner horse = horse_in(view, block({0.5, 0, -9}, {5, kerb, 9}) + left);
    horse.play(1, {.facing = 90});
    EXPECT_NEAR(facing(horse), 90, 1e-6);
    EXPECT_TRUE(is_near(horse.position(), {0, kerb, 0}, skin));
    EXPECT_NEAR(horse.state.step_rise / view.scale, kerb, skin);
  }
}

TEST(ALongBox, TurnsOntoAKerbUnderALowCeiling) {
  Runner horse = horse_in({}, block({0.5, 0, -9}, {5, 0.1, 9}) + block({0.5, 1.95, -9}, {5, 3, 9}));
  horse.play(1, {.facing = 90});
  EXPECT_EQ(facing(horse), 90);
  EXPECT_TRUE(is_near(horse.position(), {0, 0.1, 0}, 1e-9));
}

TEST(ALongBox, TurnsInACorridorOnlyUntilItTouchesBothWalls) {
  for (const auto& [view, front, back] : Cases(views(), Numbers{1.2, 2}, Numbers{0.3, 1.2})) {
    Runner horse = horse_in(view, wall_at(0.5) + wall_at(-0.5), front, back);
    horse.play(10, {.facing = 180});
    const double degrees = std::abs(facing(horse));
    EXPECT_LT(degrees, 10);
    EXPECT_NEAR(0.8 * cos_degrees(degrees) + (front + back) * sin_degrees(degrees), 1, 0.02);
    const Vec3 rest = horse.position();
    horse.play(5, {.facing = 180});
    EXPECT_TRUE(is_near(horse.position(), rest, 1e-6));
    horse.play(30, {.move = {0, 0, -1}});
    EXPECT_NEAR(horse.position().z - rest.z, -horse.settings.run_speed / view.scale, 0.05);
  }
}

TEST(ALongBox, TurnsRoundAwayFromAWallAtItsSide) {
  for (const double side : {-0.6, 0.6}) {
    Runner horse = horse_in({}, wall_at(side), 2, 0.3);
    horse.play(1, {.facing = 180});
    EXPECT_TRUE(is_near(horse.forward(), {0, 0, -1}, 1e-9));
    EXPECT_EQ(horse.position(), Vec3{});
  }
}

TEST(ASquareBox, TurnsRoundInACorridorThatJustHoldsIt) {
  Runner runner = horse_in({}, wall_at(0.41) + wall_at(-0.41), 0.4, 0.4);
  runner.play(1, {.facing = 180});
  EXPECT_TRUE(is_near(runner.forward(), {0, 0, -1}, 1e-9));
}

TEST(ALongBox, ThatIsSteeredAslantAtADoorwayLinesUpAndGoesThrough) {
  for (const auto& [view, aslant, depth] : Cases(views(), Numbers{0.3, 0.5, -0.8}, Numbers{0.3, 2})) {
    const Scene wall = block({-20, 0, 2.85}, {-0.5, 3, 2.85 + depth}) + block({0.5, 0, 2.85}, {20, 3, 2.85 + depth});
    Runner horse = horse_in(view, wall, 1.2, 1.2, {-4 * aslant, 0, 0});
    horse.play(90, {.move = {aslant, 0, 1}});
    EXPECT_GT(horse.position().z, 6);
    EXPECT_NEAR(facing(horse), atan2_degrees(aslant, 1), 1e-6);
  }
}

TEST(ALongBox, SlipsPastAPostAtTheSideOfItsFrontButIsStoppedByOneInTheMiddle) {
  for (const auto& [view, aside] : Cases(views(), Numbers{0, 0.32})) {
    Runner horse = horse_in(view, block({aside - 0.1, 0, 3}, {aside + 0.1, 3, 3.2}));
    horse.play(45, {.move = {0, 0, 1}});
    // It needs to go 0.18 aside, which it finds to within an eighth of its half-width.
    EXPECT_NEAR(horse.position().x, aside == 0 ? 0 : -0.205, 0.025);
    EXPECT_NEAR(horse.position().z, aside == 0 ? 1.8 : 7.3, aside == 0 ? skin : 0.3);
  }
}

TEST(ALongBox, ThatIsSteeredIntoACornerKeepsItsFacing) {
  Runner horse = horse_in({}, wall_at(3) + block({-9, 0, 3}, {9, 3, 4}));
  horse.play(60, {.move = {0.5, 0, 1}});
  EXPECT_NEAR(facing(horse), atan2_degrees(0.5, 1), 1e-6);
}

TEST(ALongBox, HasItsFeetDrawnDownOnStairsButNotOverALedge) {
  Runner climber = horse_in({}, stairs({.count = 20}));
  climber.play(30, forward);
  const double tread = 0.2 * std::ceil((climber.position().x - 1) / 0.3);
  EXPECT_NEAR(climber.position().y - climber.state.ground.foot_drop, tread, skin);
  const Runner overhanging = horse_in({}, block({-9, 0, 1}, {9, 0.8, 9}), 1.2, 1.2, {0, 0.8, 0});
  EXPECT_EQ(overhanging.state.ground.foot_drop, 0);
}

}  // namespace turning_test
}  // namespace surefoot::tests
