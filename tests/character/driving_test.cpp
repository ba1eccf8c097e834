// A game that owns the velocity, and what it may do between steps. Gravity is 20.

#include <algorithm>

#include "support/player.hpp"

namespace surefoot::tests {
namespace driving_test {

TEST(Driving, RelativeToTheGroundAddsThePlatformsVelocityOnce) {
  for (const auto& [view] : Cases(views())) {
    Player player(view, flat_ground());
    player.drive(0, {3, 1, 0});
    EXPECT_TRUE(is_near(player.request(1, {.velocity = {0, 0, 2}}).travel(), {3, 1, 2}, 0.01));
    EXPECT_TRUE(is_near(player.now().velocity, {3, 1, 2}, 1e-3));
    EXPECT_TRUE(is_near(player.now().ground_velocity, {3, 1, 0}, 1e-3));
  }
}

TEST(Driving, RelativeToTheWorldMayBeGivenItsOwnVelocityBack) {
  for (const auto& [view, rise] : Cases(views(), Numbers{0, 2, -2})) {
    Player player(view, flat_ground());
    player.drive(0, {3, rise, 0});
    player.hold(0.1);
    for (int tick = 0; tick < 60; ++tick) {
      EXPECT_TRUE(player.request(0, {player.now().velocity, RelativeTo::world, 20}).last().grounded);
    }
    EXPECT_TRUE(is_near(player.now().velocity, {3, rise, 0}, 1e-3));
    EXPECT_NEAR(player.request(1, {.relative_to = RelativeTo::world}).travel().x, 0, 1e-3);
  }
}

TEST(Driving, GrowsOnlyWhereThereIsRoom) {
  for (const auto& [view] : Cases(views())) {
    Player player(view, flat_ground() + block({1, 1.2, -5}, {3, 1.4, 5}));
    player.request(1, {.velocity = {2, 0, 0}, .height = 1});
    const Stretch under = player.request(0.2, {.height = 1.8});
    EXPECT_NEAR(under.last().height, 1, 1e-9);
    EXPECT_LT(under.wander(), 1e-6);
    EXPECT_NEAR(player.request(1, {.velocity = {2, 0, 0}, .height = 1.8}).last().height, 1.8, 1e-9);
  }
}

TEST(RootMotion, WithASmallBobStaysGrounded) {
  for (const auto& [view, degrees] : Cases(views(), Numbers{0, 20})) {
    Player player(view, flat_ground() + ramp(std::max(degrees, 1.0), 3, degrees > 0 ? 0.5 : 50));
    for (int tick = 0; tick < 120; ++tick) {
      const Stretch bob = player.shift({0.03, tick % 4 < 2 ? 0.002 : -0.002, 0});
      EXPECT_TRUE(bob.last().grounded && bob.last().events.empty());
    }
    EXPECT_GT(player.now().position.x, 3.3);
  }
}

TEST(RootMotion, ThatKeepsRisingLeavesTheGroundAndLosesNoHeight) {
  for (const auto& [view] : Cases(views())) {
    Player player(view, flat_ground());
    EXPECT_NEAR(player.shift({0, 0.002, 0}, 100).travel().y, 0.2, 1e-4);
    EXPECT_FALSE(player.now().grounded);
  }
}

TEST(Driving, AJumpLeavesTheGroundAtAnyTickRateAndFallsByItsGravity) {
  for (const auto& [view, rate] : Cases(views(), Numbers{20, 1000})) {
    Player player(view, flat_ground(), {.rate = rate});
    player.request(0, {.velocity = {0, 6, 0}, .gravity = 20});
    double highest = 0;
    while (!player.now().grounded && player.ticks_played() < rate) {
      highest = std::max(highest, player.request(0, {.velocity = player.now().velocity, .gravity = 20}).end().y);
    }
    EXPECT_NEAR(highest, 0.9, 0.01);
    EXPECT_TRUE(player.now().has(EventType::landed));
  }
}

TEST(Driving, ChoosesWhetherToKeepToTheGround) {
  const Scene step_down = block({-5, -1, -5}, {1, 0, 5}) + block({1, -1, -5}, {9, -0.3, 5});
  for (const auto& [view] : Cases(views())) {
    EXPECT_NEAR(Player(view, step_down).request(1, {.velocity = {3, 0, 0}}).end().y, -0.3, skin);
    EXPECT_EQ(Player(view, step_down).request(1, {.velocity = {3, 3, 0}, .snap = GroundSnap::always}).ticks_in_air(),
              0);
    Player floating(view, step_down);
    const Stretch on_top = floating.request(0.2, {.velocity = {3, 0, 0}, .snap = GroundSnap::never});
    EXPECT_EQ(on_top.ticks_in_air() + on_top.count(EventType::landed), 0);
    EXPECT_NEAR(floating.request(1, {.velocity = {3, 0, 0}, .snap = GroundSnap::never}).end().y, 0, 0.03);
    EXPECT_FALSE(floating.now().grounded);
  }
}

TEST(Driving, WithABadNumberChangesNothing) {
  const World world = build_world(flat_ground());
  Scratch scratch(1);
  for (const CharacterSettings& settings : {CharacterSettings{}, CharacterSettings::for_probes(1.8)}) {
    CharacterState state = place(world, settings, {});
    const CharacterState before = state;
    for (const DriveRequest& request : {DriveRequest{.velocity = {not_a_number, 0, 0}}, DriveRequest{.gravity = -1},
                                        DriveRequest{.height = infinity}, DriveRequest{.forward = {0, infinity, 0}}}) {
      EXPECT_EQ(drive(world, settings, state, request, 0.1, scratch).status, StepStatus::bad_argument);
    }
    EXPECT_FALSE(launch(settings, state, {0, not_a_number, 0}) || surefoot::jump(state, 0) ||
                 start_move(state, {{}, -1}) || teleport(world, settings, state, {infinity, 0, 0}, scratch));
    EXPECT_TRUE(state == before);
  }
}

TEST(Launch, FliesItsArcEvenIfItIsSlowerThanTheRun) {
  for (const auto& [view] : Cases(views())) {
    Player player(view, flat_ground());
    player.hold(0.2, forward);
    player.hold(0.1, running_jump);
    launch(player.settings(), player.state(), view.vector({2, 3, 0}));
    EXPECT_TRUE(is_near(player.hold(0.3).travel(), {0.6, 0, 0}, 0.01));
  }
}

TEST(Jump, WorksInTheAirWithItsEventAndItsCut) {
  for (const auto& [view, rate] : Cases(views(), Numbers{60, 240})) {
    const auto rise_with = [&, view = view, rate = rate](const Input& first, const Input& later) {
      Player player(view, flat_ground(), {.at = {0, 20, 0}, .rate = rate});
      const double start = player.hold(0.5).end().y;
      surefoot::jump(player.state(), 2 * view.scale);
      EXPECT_TRUE(player.tick(first).has(EventType::jumped));
      return player.hold(1, later).highest() - start;
    };
    EXPECT_NEAR(rise_with(jump, jump), 2, 0.01);
    EXPECT_NEAR(rise_with(idle, idle), 2, 0.01);
    EXPECT_NEAR(rise_with(jump, idle), 0.55, 0.07);
  }
}

TEST(Teleport, KeepsTheSpawnAndTheHeldButtons) {
  const World world = build_world(flat_ground());
  const CharacterSettings settings{.dash = DashSettings{.cooldown = 0}};
  const Input held{.jump = true, .facing = 90, .dash = true};
  Scratch scratch(1);
  CharacterState state = place(world, settings, {1, 0, 1});
  for (int tick = 0; tick < 30; ++tick) step(world, settings, state, held, 1.0 / 64, scratch);
  ASSERT_TRUE(teleport(world, settings, state, {20, 0, 20}, scratch));
  EXPECT_NEAR(facing_of(state), 90, 1e-9);
  EXPECT_TRUE(step(world, settings, state, held, 1.0 / 64, scratch).events.empty());
  EXPECT_TRUE(is_near(state.position, {20, 0, 20}, skin));
  EXPECT_EQ(state.spawn, (Vec3{1, 0, 1}));
}

TEST(TimedMoves, GoTheirWayWhateverTheStickAndEndAtItsSpeed) {
  for (const auto& [view, rate] : Cases(views(), Numbers{20, 64})) {
    Player player(view, flat_ground(), {.rate = rate});
    start_move(player.state(), {view.vector({0, 0, -8}), 0.25});
    EXPECT_TRUE(is_near(player.hold(1, forward).travel(), {3, 0, -2}, 0.01));
  }
}

TEST(Braking, CanBeSetApartFromSpeedingUp) {
  for (const auto& [view, rate] : Cases(views(), Numbers{20, 240})) {
    Player player(view, flat_ground(), {.rate = rate, .settings = {.run_up_time = 0.2, .braking_time = 0.62}});
    EXPECT_NEAR(player.hold(1, forward).travel().x, 3.6, 0.01);
    // It brakes for 0.62 s, speeds up the other way for 0.2 s, and runs for the rest.
    EXPECT_NEAR(player.hold(1, backward).travel().x, 1.24 - 0.4 - 0.72, 0.01);
    EXPECT_NEAR(player.hold(1).travel().x, -1.24, 0.01);
  }
}

TEST(AirDrag, CanBeSetApartFromSteering) {
  for (const auto& [view] : Cases(views())) {
    Player player(view, flat_ground(), {.at = {0, 50, 0}, .settings = {.air_control = 1, .air_drag = 0}});
    player.hold(0.3, forward);
    EXPECT_NEAR(player.hold(0.5).last().velocity.x, 4, 1e-6);
    EXPECT_NEAR(player.hold(0.3, backward).last().velocity.x, -4, 1e-6);
  }
}

}  // namespace driving_test
}  // namespace surefoot::tests
