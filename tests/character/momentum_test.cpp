// Velocity that a body is given, or has built up, and keeps. Gravity is 20.

#include <algorithm>
#include <cmath>
#include <string_view>

#include "support/player.hpp"

namespace surefoot::tests {
namespace momentum_test {

/// Settings that steer gently, as usual, and at once.
std::vector<CharacterSettings> steerings() {
  return {{.run_up_time = 0.5, .air_control = 0.2}, {}, {.run_up_time = 0, .air_control = 1}};
}

TEST(Launches, FlyTheirArcUnderANeutralOrAgreeingStick) {
  for (const auto& [view, settings, stick, rate] : Cases(views(), steerings(), Numbers{0, 1}, Numbers{20, 240})) {
    Player player(view, flat_ground(), {.rate = rate, .settings = settings});
    player.hold(0.1);
    player.launch({12, 15, 0});
    const Input input{.move = {stick, 0, 0}};
    EXPECT_TRUE(is_near(player.hold(0.75, input).travel(), {9, 5.625, 0}, 0.01));
    EXPECT_TRUE(is_near(player.hold(0.7, input).travel(), {8.4, -4.9, 0}, 0.01));
  }
}

TEST(Launches, ThatAreSlowerThanARunAreKeptOrAddedTo) {
  for (const auto& [view, stick] : Cases(views(), Numbers{0, 1})) {
    Player player(view, flat_ground());
    player.hold(0.1);
    player.launch({2, 10, 0});
    EXPECT_NEAR(player.hold(0.5, {.move = {stick, 0, 0}}).travel().x, stick > 0 ? 2 : 1, 0.01);
  }
}

TEST(Launches, CanBeSteeredAcrossAndBrakedInTheAir) {
  for (const auto& [view] : Cases(views())) {
    Player player(view, flat_ground());
    player.launch({12, 30, 0});
    EXPECT_TRUE(is_near(player.hold(0.5, heading(90)).last().velocity, {12, 20, 4}, 1e-3));
    const double braked = player.hold(0.1, backward).last().velocity.x;
    EXPECT_GT(braked, 0);
    EXPECT_LT(braked, 10);
    EXPECT_NEAR(player.hold(0.5, backward).last().velocity.x, -4, 1e-3);
  }
}

TEST(Launches, DuringAJumpAreNotCutWhenItsButtonIsLetGo) {
  for (const auto& [view, rate] : Cases(views(), Numbers{20, 240})) {
    Player player(view, flat_ground(), {.rate = rate});
    const double start = player.hold(0.1, jump).end().y;
    player.launch({0, 15, 0});
    player.hold(0.05, jump);
    EXPECT_NEAR(player.hold(1).highest() - start, 5.625, 0.01);
  }
}

TEST(Launches, AreNotReplacedByALateJump) {
  for (const auto& [view] : Cases(views())) {
    Player player(view, flat_ground());
    player.hold(0.1);
    player.launch({0, 15, 0});
    EXPECT_NEAR(player.hold(1, jump).highest(), 5.625, 0.01);
  }
}

TEST(Launches, EndAtAWallAndDoNotStartAgainAboveIt) {
  for (const auto& [view] : Cases(views())) {
    Player player(view, flat_ground() + block({1, 0, -9}, {2, 3, 9}));
    player.launch({12, 15, 0});
    EXPECT_NEAR(player.hold(2).end().x, 1 - radius, 2 * skin);
  }
}

TEST(Launches, IntoAHillsideLandThereAndCanJumpAgain) {
  for (const auto& [view, rate] : Cases(views(), Numbers{20, 240})) {
    Player player(view, flat_ground() + ramp(35, 20, 2), {.rate = rate});
    player.launch({15, 10, 0});
    player.tick(idle);
    EXPECT_LT(player.hold_until_grounded(true).end().x, 5.3);
    EXPECT_TRUE(player.tick(jump).has(EventType::jumped));
  }
}

TEST(Nudges, LeaveTheRunToTheStick) {
  for (const auto& [view] : Cases(views())) {
    Player player(view, flat_ground(), {.speed = 5, .settings = {}});
    player.hold(0.5, forward);
    player.hold(0.1, running_jump);
    player.launch(player.now().velocity + Vec3{0, 0, 0.5});
    const Vec3 travel = player.hold(0.4, jump).travel();
    EXPECT_NEAR(travel.x, 0.5, 0.01);
    EXPECT_NEAR(travel.z, 0.2, 0.01);
  }
}

TEST(Gales, CanBeRunAgainst) {
  const auto drift = [](const Input& input) {
    Player player({}, flat_ground(), {.speed = 5, .settings = {}});
    for (int tick = 0; tick < 300; ++tick) {
      player.launch(player.now().velocity + Vec3{25.0 / 60, 0, 0});
      player.tick(input);
    }
    return player.now().position.x;
  };
  EXPECT_GT(drift(idle), 20);
  EXPECT_LT(drift(backward), drift(idle) - 8);
}

TEST(KnockBacks, AreBrakedOverAQuarterOfASecondHoweverQuicklyARunStops) {
  for (const auto& [view, speed, run_up, rate] :
       Cases(views(), Numbers{3, 10, 40}, Numbers{0, 0.1}, Numbers{20, 240})) {
    Player player(view, flat_ground(), {.rate = rate, .settings = {.run_up_time = run_up}});
    player.hold(0.1);
    player.launch({speed, 0, 0});
    const Stretch slide = player.hold(1);
    EXPECT_NEAR(slide.travel().x, speed / 8, 1e-3);
    EXPECT_TRUE(is_near(slide.last().velocity, {}, 1e-6));
  }
}

TEST(KnockBacks, GiveWayToARunThatGoesOnAsBefore) {
  for (const auto& [view, degrees] : Cases(views(), Numbers{0, 90, 180})) {
    Player player(view, flat_ground());
    player.launch({10, 0, 0});
    EXPECT_TRUE(is_near(player.hold(0.3, heading(degrees)).last().velocity, heading(degrees).move * 4, 1e-3));
    EXPECT_LT(player.hold(0.5).wander(), 1e-3);
  }
}

TEST(Crouching, InTheAirKeepsTheRangeOfAJump) {
  for (const auto& [view, settings] : Cases(views(), steerings())) {
    Player player(view, flat_ground(), {.settings = settings});
    player.hold(1, forward);
    player.tick(running_jump);
    EXPECT_NEAR(player.hold(0.5, {.move = {1, 0, 0}, .jump = true, .crouch = true}).travel().x, 2, 1e-3);
  }
}

TEST(Runners, WhoseSpeedsAreCutStopAsIfTheStickWereLetGo) {
  const World world = build_world(flat_ground());
  Scratch scratch;
  for (const auto& [left] : Cases(Numbers{0, 0.01, 1})) {
    CharacterState state = place(world, {}, {});
    for (int tick = 0; tick < 30; ++tick) step(world, {}, state, forward, 1.0 / 60, scratch);
    const double start = state.position.x;
    const CharacterSettings stunned{.run_speed = left, .walk_speed = left, .crouch_speed = left};
    for (int tick = 0; tick < 120; ++tick) step(world, stunned, state, idle, 1.0 / 60, scratch);
    EXPECT_NEAR(state.position.x - start, 0.25, 0.1 * left + 1e-3);
    EXPECT_EQ(state.velocity, Vec3{});
  }
}

TEST(Kickers, ThrowAFastBodyAlongTheirSlope) {
  for (const auto& [view, degrees, speed, rate] :
       Cases(views(), Numbers{10, 30, 44}, Numbers{8, 25}, Numbers{20, 64, 240})) {
    const double lip = 4 * sin_degrees(degrees) / cos_degrees(degrees);
    const NamedScenes kickers{{"sheet", extruded({{2, 0}, {6, lip}})},
                              {"wedge", extruded({{2, 0}, {6, lip}, {6, 0}})},
                              {"tiny flat", extruded({{2, 0}, {6, lip}, {6.002, lip}, {6.002, 0}})},
                              {"flat", extruded({{2, 0}, {6, lip}, {6.1, lip}, {6.1, 0}})},
                              {"chamfer", extruded({{2, 0}, {6, lip}, {6.001, lip - 0.001}, {6.001, 0}})}};
    for (const NamedScene& kicker : kickers) {
      // A bend of under 14 degrees is a part of one smooth surface, which the body follows.
      if (degrees < 14 && std::string_view(kicker.name).ends_with("flat")) continue;
      Player player(view, flat_ground(99) + kicker.scene, {.rate = rate, .speed = speed});
      const double rise = speed * sin_degrees(degrees);
      EXPECT_NEAR(player.hold(8 / speed + rise / 20, forward).highest() - lip, rise * rise / 40, 0.15) << kicker;
    }
  }
}

TEST(Slopes, ThatEndInADropAreLeftAlongTheirLine) {
  for (const auto& [view, rate] : Cases(views(), Numbers{60, 240})) {
    Player player(view, extruded({{-1, 0}, {1, 0}, {5, -2}}), {.rate = rate, .speed = 10});
    player.hold_until_grounded(false, forward);
    EXPECT_NEAR(player.now().velocity.y, -10 / std::sqrt(5.0) - 10 / rate, 10 / rate + 0.01);
  }
}

TEST(Jumps, FromABevelledKerbAreNoHigherThanFromItsTop) {
  for (const auto& [view, speed, width] : Cases(views(), Numbers{5, 12}, Numbers{0.3, 0.6})) {
    const Scene kerb = flat_ground() + extruded({{2, 0}, {2 + width, 0.29}, {50, 0.29}});
    for (int wait = 0; wait < 12; ++wait) {
      Player player(view, kerb, {.rate = 120, .speed = speed, .settings = {}});
      while (player.now().position.x < 1.8) player.tick(forward);
      for (int tick = 0; tick < wait; ++tick) player.tick(forward);
      const double apex = player.hold(0.5, running_jump).highest();
      EXPECT_GT(apex, 0.99);
      EXPECT_LT(apex, 1.3);
    }
  }
}

TEST(Jumps, UphillClearTheSlopeByAThirdOfTheirHeight) {
  for (const auto& [view, degrees, speed, rate] :
       Cases(views(), Numbers{15, 30, 44}, Numbers{5, 20}, Numbers{60, 240})) {
    Player player(view, flat_ground() + ramp(degrees, 40, 1), {.rate = rate, .speed = speed, .settings = {}});
    const Vec3 start = player.hold(0.5, forward).end();
    double clearance = 0;
    for (const Tick& tick : player.hold(0.5, running_jump).ticks) {
      const Vec3 made = tick.position - start;
      clearance = std::max(clearance, made.y - made.x * sin_degrees(degrees) / cos_degrees(degrees));
    }
    EXPECT_GT(clearance, 0.31);
    // It rises no more than it must.
    EXPECT_LT(clearance, speed * sin_degrees(degrees) > 3 ? 0.38 : 1);
  }
}

}  // namespace momentum_test
}  // namespace surefoot::tests
