// The box body without probes, which has the capsule's locomotion and modes.

#include "character/box/runner.hpp"
#include "support/player.hpp"

namespace surefoot::tests {
namespace walking_test {

/// Its box lies along the scene's axes in any view, so that distances are easy to work out.
CharacterSettings square_body(const View& view, CharacterSettings settings = nimble) {
  settings.box = settings.box_extents();
  settings.box->heading = facing_of({.up = view.direction({0, 1, 0}), .forward = view.direction({1, 0, 0})});
  return settings;
}

CharacterSettings horse() {
  CharacterSettings settings = nimble;
  settings.box = {.half_width = 0.4, .front = 1.4, .back = 1};
  return settings;
}

TEST(WalkingBox, RunsUpJumpsAndBrakesAlongTheCapsulesPath) {
  for (const auto& [view, rate] : Cases(views(), Numbers{20, 144})) {
    Player capsule(view, flat_ground(), {.rate = rate, .settings = {}});
    Player box(view, flat_ground(), {.rate = rate, .settings = square_body(view, {})});
    for (const Input& input : {forward, running_jump, heading(120), idle}) {
      EXPECT_TRUE(is_near(box.hold(0.25, input).end(), capsule.hold(0.25, input).end(), 3 * skin));
      EXPECT_TRUE(is_near(box.now().velocity, capsule.now().velocity, 1e-3));
    }
  }
}

TEST(WalkingBox, StandsLevelOnALedgeUntilItIsWhollyOff) {
  for (const auto& [view] : Cases(views())) {
    Player player(view, block({-9, 0, -9}, {1, 2, 9}) + flat_ground(),
                  {.at = {0, 2, 0}, .settings = square_body(view)});
    player.shift({1.29, 0, 0});
    EXPECT_TRUE(is_near(player.hold(0.5).end(), {1.29, 2, 0}, skin));
    player.shift({0.02, 0, 0});
    EXPECT_NEAR(player.hold(1).end().y, 0, skin);
  }
}

TEST(WalkingBox, ClimbsStairsOfAnyKindAtACreepAndGainsNoSpeed) {
  for (const auto& [view, kind, speed] : Cases(views(), std::vector{0, 1, 2}, Numbers{0.02, 4})) {
    const Scene scene =
        flat_ground() + stairs({.kind = static_cast<StairKind>(kind), .rise = 0.2, .tread = 0.3, .count = 10});
    Player player(view, scene, {.at = {0.6, 0, 0}, .rate = 30, .speed = speed, .settings = square_body(view)});
    const Stretch climb = player.hold(0.5 / speed, forward);
    EXPECT_NEAR(climb.end().y, 0.4, skin);
    EXPECT_EQ(climb.ticks_in_air(), 0);
    EXPECT_LT(climb.longest_stride(), 1.001 * speed / 30);
  }
}

TEST(WalkingBox, RunsAtItsSpeedAlongASlopeAndIsThrownByARampThatEnds) {
  for (const auto& [view] : Cases(views())) {
    const Scene kicker = flat_ground() + quad({2, 0, -9}, {2, 0, 9}, {6, 2, 9}, {6, 2, -9});
    Player player(view, kicker, {.speed = 8, .settings = square_body(view)});
    player.hold(0.3, forward);
    EXPECT_LT(player.hold(0.3, forward).stride_error(normalized({2, 1, 0}) * (8.0 / 60)), 0.01);
    EXPECT_NEAR(player.hold(0.6, forward).highest(), 2 + 8 * 8 / 5.0 / (2 * 20), 0.08);
  }
}

TEST(WalkingBox, LosesItsSpeedToAWallAndSlidesDownASteepSlope) {
  for (const auto& [view] : Cases(views())) {
    Player walker(view, flat_ground() + block({1, 0, -9}, {2, 3, 9}), {.settings = square_body(view, {})});
    EXPECT_TRUE(is_near(walker.hold(1, heading(30)).last().velocity, {0, 0, 2}, 0.1));
    Player slider(view, flat_ground() + ramp(60), {.at = {3, 2.4, 0}, .settings = square_body(view)});
    EXPECT_TRUE(is_near(slider.hold(2, forward).end(), {2 - radius, 0, 0}, 0.02));
  }
}

TEST(WalkingBox, IsPushedUpAStepButCrushedAgainstATallerLedge) {
  for (const auto& [view, ledge] : Cases(views(), Numbers{0.3, 0.5})) {
    const Scene scene = block({-2, 0, -9}, {-1, 3, 9}) + block({1, 0, -9}, {9, ledge, 9}) + flat_ground();
    Player player(view, scene, {.settings = square_body(view)});
    player.drive(0, {2, 0, 0});
    EXPECT_EQ(player.hold(1.5).count(EventType::crushed), ledge > 0.35 ? 1 : 0);
  }
}

TEST(WalkingBox, ThatIsCrushedWalksOutButDoesNotJumpDeeper) {
  for (const auto& [view, depth] : Cases(views(), Numbers{0.1, 1})) {
    Player player(view, block({-2, 1.85, -2}, {2, 4, 2}) + flat_ground(), {.settings = square_body(view)});
    player.drive(0, {0, -0.05 - depth, 0});
    EXPECT_TRUE(player.hold(1).last().crushed);
    player.drive(0, {});
    EXPECT_LT(player.hold(0.1, jump).highest(), skin);
    EXPECT_FALSE(player.hold(1, forward).last().crushed);
  }
}

TEST(WalkingBox, RidesAPlatformAndLandsWhereItJumpedFrom) {
  for (const auto& [view] : Cases(views())) {
    Player player(view, block({-2, -1, -2}, {2, 0, 2}), {.settings = square_body(view)});
    player.drive(0, {6, 2, 0});
    player.hold(0.5);
    EXPECT_EQ(player.hold(1, jump).count(EventType::landed), 1);
    EXPECT_TRUE(is_near(player.now().position, {9, 3, 0}, 2 * skin));
  }
}

TEST(WalkingBox, IsLiftedOutOfGroundThatItIsPlacedDeepIn) {
  for (const auto& [view, depth] : Cases(views(), Numbers{0.25, 1.2})) {
    const Scene scene = block({-9, -9, -9}, {0, 0, 9}) + block({0, -9, -9}, {9, 0, 9});
    const Player player(view, scene, {.at = {0.1, -depth, 0}, .settings = square_body(view)});
    EXPECT_TRUE(is_near(player.now().position, {0.1, 0, 0}, 2 * skin));
  }
}

TEST(WalkingBox, MantlesAndClimbsLaddersEvenWhenItIsLong) {
  for (const auto& [view, has_ladder] : Cases(views(), std::vector{false, true})) {
    CharacterSettings settings = horse();
    settings.mantle_height = has_ladder ? 0 : 1.5;
    Player player(view, block({3, 0, -9}, {20, 2, 9}) + flat_ground(), {.settings = settings});
    if (has_ladder) player.add_volume(Volume::ladder, {{1, 2, 0.1}, {2.95, 1, 0}, Rotation::about({0, 1, 0}, -90)});
    player.hold(0.5, forward);
    EXPECT_NEAR(player.hold(2.5, has_ladder ? forward : running_jump).end().y, 2, skin);
  }
}

TEST(LongBoxes, TurnOnlyWhereThereIsRoomUnlessTheyAreHeldToAHeading) {
  const Scene corridor = flat_ground() + block({-9, 0, 0.6}, {2, 3, 1}) + block({-9, 0, -1}, {2, 3, -0.6});
  Runner runner({}, corridor, horse());
  runner.play(5, {.facing = 0});
  EXPECT_GT(runner.forward().x, cos_degrees(10));
  runner.play(30, forward);
  runner.play(1, {.facing = 0});
  EXPECT_TRUE(is_near(runner.forward(), {0, 0, 1}, 1e-9));

  runner.settings.box->heading = 0;
  runner.play(30, backward);
  EXPECT_TRUE(is_near(runner.forward(), {-1, 0, 0}, 1e-9));
  EXPECT_NEAR(runner.position().x, 2.4, skin);
}

TEST(LongBoxes, ReportThePitchOfTheGroundUnderThem) {
  for (const auto& [view] : Cases(views())) {
    Runner runner(view, flat_ground() + ramp(20), horse());
    const auto pitch = [&] { return ground_pitch(runner.world, runner.settings, runner.state); };
    EXPECT_NEAR(pitch(), 0, 1e-3);
    runner.play(10, forward);
    EXPECT_TRUE(pitch() > 5 && pitch() < 15) << pitch();
    runner.play(20, forward);
    EXPECT_NEAR(pitch(), 20, 1e-3);
    runner.play(1, {.facing = -90});
    EXPECT_NEAR(pitch(), -20, 1e-3);
  }
}

TEST(BoxSettings, CannotBeGivenWithProbes) {
  CharacterSettings settings = probe_body();
  settings.box.emplace();
  EXPECT_EQ(validate(settings).value_or(Error{}).message,
            "box: cannot be given with probes, which have a box of their own");
}

}  // namespace walking_test
}  // namespace surefoot::tests
