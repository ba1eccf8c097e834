// The built-in movement modes. Gravity is 20, a run is 4 a second and a jump is 0.9 high.

#include <algorithm>
#include <cmath>

#include "support/allocations.hpp"
#include "support/player.hpp"

namespace surefoot::tests {
namespace abilities_test {

template <class Change>
Start start_with(const Change& change, double rate = 60, const Vec3& at = {}) {
  Start start{.at = at, .rate = rate};
  change(start.settings);
  return start;
}

void can_dash(CharacterSettings& settings) { settings.dash = DashSettings{}; }
void can_wall_jump(CharacterSettings& settings) { settings.wall_jump = WallJumpSettings{}; }
void can_mantle(CharacterSettings& settings) { settings.mantle_height = 1.5; }

Box box_between(const Vec3& low, const Vec3& high) { return {high - low, (low + high) / 2}; }

/// One solid, so that it can be moved as a whole: a floor, and a block 6 high from x = 3.
Scene tower() { return extruded({{-30, 0, 0}, {3, 0, 0}, {3, 6, 0}, {30, 6, 0}}); }

/// Up the tower's face, with its -Z side towards +X.
Box ladder_to(double top) { return {{1, top, 0.2}, {2.9, top / 2, 0}, Rotation::about({0, 1, 0}, -90)}; }

/// A pit from x = 2 to 12, whose far bank is at `bank`.
Scene basin(double bank = 0, double depth = 5) {
  return extruded({{-9, 0, 0}, {2, 0, 0}, {2, -depth, 0}, {12, -depth, 0}, {12, bank, 0}, {60, bank, 0}});
}

const Box pool = box_between({2, -5, -9}, {12, -0.25, 9});

TEST(AirJumps, AreCountedAndEachRisesAsHighAsTheFirst) {
  for (const auto& [view, count] : Cases(views(), std::vector{0, 1, 3})) {
    Player player(view, flat_ground(), start_with([count = count](auto& settings) { settings.air_jumps = count; }));
    for (int flight = 0; flight < 2; ++flight) {
      for (int made = 0; made <= count; ++made) {
        EXPECT_EQ(player.hold(0.3, jump).count(EventType::jumped), 1);
        player.tick(idle);
      }
      EXPECT_NEAR(player.now().position.y, 0.9 * (count + 1), 0.02);
      EXPECT_EQ(player.hold(0.05, jump).count(EventType::jumped), 0);
      player.hold_until_grounded(true);
    }
  }
}

TEST(AirJumps, AreNotUsedUpByAJumpInCoyoteTime) {
  Player player({}, block({-5, -1, -5}, {1, 0, 5}), start_with([](auto& settings) { settings.air_jumps = 1; }));
  player.hold_until_grounded(false, forward);
  EXPECT_EQ(player.hold(0.2, jump).count(EventType::jumped), 1);
  player.tick(idle);
  EXPECT_EQ(player.hold(0.2, jump).count(EventType::jumped), 1);
}

TEST(AirJumps, AreGivenBackByALandingWhileDriven) {
  Player player({}, block({-5, -1, -5}, {1, 0, 5}), start_with([](auto& settings) { settings.air_jumps = 1; }));
  player.hold(0.2, jump);
  player.tick(idle);
  player.hold(0.2, jump);
  player.request(1, {.velocity = {0, -4, 0}});
  EXPECT_FALSE(player.request(1, {.velocity = {4, 0, 0}}).last().grounded);
  player.tick(idle);
  EXPECT_TRUE(player.tick(jump).has(EventType::jumped));
}

TEST(AirJumps, DoNotSlowALaunch) {
  Player player({}, flat_ground(), start_with([](auto& settings) { settings.air_jumps = 1; }));
  launch(player.settings(), player.state(), {0, 20, 0});
  player.hold(0.1);
  EXPECT_NEAR(player.hold(1, jump).highest(), 10, 0.01);
  player.tick(idle);
  EXPECT_TRUE(player.tick(jump).has(EventType::jumped));
}

TEST(Sprint, LastsWhileItsButtonIsHeld) {
  for (const auto& [view] : Cases(views())) {
    Player player(view, flat_ground(), start_with([](auto& settings) { settings.sprint_speed = 8; }));
    EXPECT_NEAR(player.hold(1, {.move = {1, 0, 0}, .sprint = true}).travel().x, 8, 0.01);
    EXPECT_EQ(player.mode(), "ground");
    EXPECT_NEAR(player.hold(1, {.move = {1, 0, 0}, .crouch = true, .sprint = true}).travel().x, 2, 0.01);
    EXPECT_NEAR(player.hold(1, forward).travel().x, 4, 0.05);
  }
}

TEST(Dash, GoesItsDistanceOnTheGroundOrLevelThroughTheAir) {
  for (const auto& [view, rate, height] : Cases(views(), Numbers{20, 64, 240}, Numbers{0, 50})) {
    Player player(view, flat_ground(), start_with(can_dash, rate, {0, height, 0}));
    EXPECT_TRUE(player.tick({.move = {0.1, 0, 0}, .dash = true}).has(EventType::dashed));
    EXPECT_EQ(player.mode(), "dash");
    EXPECT_NEAR(player.hold(0.14).end().y, height, skin);
    player.hold(0.3);
    EXPECT_EQ(player.hold(0.1, {.dash = true}).count(EventType::dashed), 0);
    EXPECT_NEAR(player.hold(0.5).end().x, 4, 0.001);
    // With no stick it goes the way that the body faces.
    EXPECT_NEAR(player.hold(0.5, {.dash = true}).travel().x, 4, 0.001);
  }
}

TEST(Dash, StopsAtAThinWallAtAnySpeed) {
  for (const auto& [view] : Cases(views())) {
    const auto far = [](CharacterSettings& settings) { settings.dash = DashSettings{.distance = 400}; };
    Player player(view, flat_ground() + quad({3, 0, -9}, {3, 0, 9}, {3, 9, 9}, {3, 9, -9}), start_with(far));
    EXPECT_NEAR(player.hold(0.5, {.move = {1, 0, 0}, .dash = true}).end().x, 3 - radius, skin);
  }
}

TEST(Dash, KeepsToTheGroundOfAPlanet) {
  World world;
  world.add(Sphere{.radius = 5}).value();
  const CharacterSettings settings{.dash = DashSettings{}};
  Scratch scratch(1);
  CharacterState state = place(world, settings, {0, 5, 0});
  for (int tick = 0; tick < 30; ++tick) {
    state.up = normalized(state.position);
    step(world, settings, state, {.dash = true}, 1.0 / 60, scratch);
    EXPECT_TRUE(state.grounded) << tick;
  }
  EXPECT_NEAR(state.position.z, 5 * std::sin(0.8), 0.1);
}

TEST(Walls, AreSlidDownAndJumpedOffWhereverTheyGo) {
  for (const auto& [view, rate, lift] : Cases(views(), Numbers{20, 240}, Numbers{0, 3, -3})) {
    Player player(view, block({0.32, -40, -9}, {2, 40, 9}), start_with(can_wall_jump, rate));
    player.drive(0, {0, lift, 0});
    player.hold(0.5, forward);
    EXPECT_NEAR(player.hold(0.5, forward).travel().y, (lift - 2) / 2, 0.01);
    EXPECT_EQ(player.mode(), "wall_slide");
    const Vec3 start = player.now().position;
    EXPECT_TRUE(player.tick(jump).has(EventType::jumped));
    // Letting go of the button does not cut it.
    EXPECT_TRUE(is_near(player.hold(0.3 - 1 / rate).end() - start, {-1.5, 0.9 + 0.3 * lift, 0}, 0.02));
  }
}

TEST(Walls, DoNotSlowABodyThatLetsGoAndSteepSlopesAreNotJumpedOff) {
  Player player({}, block({0.32, -40, -9}, {2, 40, 9}), start_with(can_wall_jump));
  player.hold(0.5, forward);
  EXPECT_NEAR(player.hold(0.5).last().velocity.y, -12, 0.01);
  Player slider({}, flat_ground() + ramp(60, 30, -5), start_with(can_wall_jump, 60, {0, 9.1, 0}));
  slider.hold(0.4, forward);
  EXPECT_EQ(slider.hold(0.05, running_jump).count(EventType::jumped), 0);
}

TEST(Mantle, ClimbsALedgeInReachIfTheBodyFitsThere) {
  const std::vector<Vec3> ledges{{2.35, 9, 1}, {2.45, 9, 0}, {2.35, 1.05, 1}, {2.35, 0.95, 0}, {1.2, 1.05, 1}};
  for (const auto& [view, ledge, rate] : Cases(views(), ledges, Numbers{30, 120})) {
    const auto [top, room, climbs] = ledge;
    const Scene scene = flat_ground() + block({1, 0, -9}, {30, top, 9}) + block({1, top + room, -9}, {30, 20, 9});
    Player player(view, scene, start_with(can_mantle, rate));
    player.hold(0.3, forward);
    EXPECT_NEAR(player.hold(1.5, running_jump).end().y, top * climbs, skin);
  }
}

TEST(Mantle, ClimbsLeaningWallsLipsFencesAndBoulders) {
  const std::vector<Scene> obstacles{
      extruded({{1, 0, 0}, {1.45, 2.1, 0}, {30, 2.1, 0}}),
      extruded({{1, 0, 0}, {2.2, 2.1, 0}, {30, 2.1, 0}}),
      block({1, 0, -9}, {30, 2.1, 9}) + block({0.9, 2, -9}, {2, 2.1, 9}),
      block({1, 0, -9}, {1.02, 2.1, 9}),
      quad({1, 0, -9}, {1, 0, 9}, {1, 2.1, 9}, {1, 2.1, -9}),
      Scene{{{.shape = Sphere{{2, 1.1, 0}, 1}}}},
  };
  for (std::size_t i = 0; i < obstacles.size(); ++i) {
    for (const auto& [view] : Cases(views())) {
      // The lip stops the jump early, so it takes a longer reach.
      const auto reaches = [i](CharacterSettings& settings) { settings.mantle_height = i == 2 ? 2 : 1.5; };
      Player player(view, flat_ground() + obstacles[i], start_with(reaches));
      player.hold(0.3, forward);
      const Stretch climb = player.hold(1.8, running_jump);
      EXPECT_TRUE(climb.highest() > 2.09 && climb.end().x > 2.2) << i << ": " << climb.end();
    }
  }
}

TEST(Mantle, ClimbsEitherWallOfACorner) {
  for (const auto& [side, is_first] : Cases(Numbers{-1, 1}, std::vector{0, 1})) {
    const Scene ledge = block({1, 0, -9}, {30, 2.1, 9});
    const Scene wall = block({-9, 0, side * 5 - 4}, {30, 9, side * 5 + 4});
    Player player({}, flat_ground() + (is_first != 0 ? ledge + wall : wall + ledge), start_with(can_mantle));
    Input input = heading(45 * side);
    player.hold(0.5, input);
    input.jump = true;
    EXPECT_NEAR(player.hold(1.5, input).end().y, 2.1, skin);
  }
}

TEST(Mantle, AndLaddersLetALaunchOrAJumpFly) {
  for (const auto& [is_ladder, is_jump, rate] : Cases(std::vector{0, 1}, std::vector{0, 1}, Numbers{4, 20, 240})) {
    Player player({}, is_ladder != 0 ? tower() : extruded({{-9, 0, 0}, {0.4, 0, 0}, {0.4, 2.2, 0}, {9, 2.2, 0}}),
                  start_with(can_mantle, rate));
    player.add_volume(Volume::ladder, ladder_to(6));
    while (player.mode() == "ground" || player.mode() == "air") player.tick(is_ladder != 0 ? forward : running_jump);
    const double start = player.now().position.y;
    ASSERT_TRUE(is_jump != 0 ? surefoot::jump(player.state(), 0.625)
                             : launch(player.settings(), player.state(), {0, 5, 0}));
    EXPECT_NEAR(player.hold(0.25, running_jump).end().y - start, 0.625, 0.01);
    player.hold(0.5, forward);
    EXPECT_NE(player.mode(), "air");
  }
}

TEST(Mantle, GoesWithALedgeThatMovesAndTurns) {
  for (const auto& [view] : Cases(views())) {
    Player player(view, extruded({{-30, 0, 0}, {0.35, 0, 0}, {0.35, 2.2, 0}, {30, 2.2, 0}}), start_with(can_mantle));
    player.drive(0, {5, 2, -3}, {0, 30, 0});
    player.hold(0.1, forward);
    player.hold(0.3, running_jump);
    EXPECT_EQ(player.mode(), "mantle");
    const double height = player.hold(1).end().y - player.pose(0).position.y;
    EXPECT_NEAR(height, 2.2, skin);
  }
}

TEST(Mantle, LeavesSlopesAndLedgesThatAJumpClearsAlone) {
  for (const Scene& obstacle : {ramp(44, 9, 0.5), block({0.4, 0, -9}, {9, 0.7, 9})}) {
    Player player({}, flat_ground() + obstacle, start_with(can_mantle));
    for (int tick = 0; tick < 100; ++tick) {
      player.tick(tick % 30 < 25 ? running_jump : forward);
      EXPECT_NE(player.mode(), "mantle");
    }
  }
}

TEST(Ladders, AreClimbedHungOnAndSteppedOffAtTheTop) {
  for (const auto& [view, rate, top] : Cases(views(), Numbers{20, 120}, Numbers{6, 5.7, 7})) {
    Player player(view, tower(), {.rate = rate});
    player.add_volume(Volume::ladder, ladder_to(top));
    player.hold(1, forward);
    EXPECT_NEAR(player.hold(1, heading(30)).travel().y, 2, 0.001);
    EXPECT_LT(player.hold(0.3).wander(), 1e-9);
    EXPECT_EQ(player.mode(), "ladder");
    const Stretch rest = player.hold(2.3, forward);
    EXPECT_LT(rest.highest(), 6.02);
    EXPECT_TRUE(player.mode() == "ground" && rest.end().x > 3.5 && rest.end().y > 6) << rest.end();
  }
}

TEST(Ladders, AreClimbedDownAndLetGoOf) {
  for (const auto& [view] : Cases(views())) {
    Player player(view, tower());
    player.add_volume(Volume::ladder, ladder_to(6));
    player.hold(2, forward);
    EXPECT_LT(player.hold(2, backward).end().x, 1);
    EXPECT_EQ(player.mode(), "ground");
    const double height = player.hold(2.5, forward).end().y;
    const Stretch drop = player.hold(1, jump);
    EXPECT_TRUE(height > 2 && drop.highest() <= height + 1e-6 && drop.last().grounded);
  }
}

TEST(Ladders, LeadTheClimberThroughAHatch) {
  for (const double side : {-0.75, 0.35}) {
    Player player({}, tower() + block({-9, 3, 0.5}, {3, 3.2, 9}) + block({-9, 3, -9}, {3, 3.2, -0.5}),
                  {.at = {2, 0, side}});
    player.add_volume(Volume::ladder, ladder_to(6));
    EXPECT_NEAR(player.hold(4, forward).end().y, 6, skin);
    EXPECT_NEAR(std::abs(player.now().position.z), 0.2, skin);
  }
}

TEST(Ladders, AreLeftAtTheFloorThatTheyRunPastOrFallShortOf) {
  Player stacked({}, tower());
  stacked.add_volume(Volume::ladder, ladder_to(6.5));
  Box extension = ladder_to(0.5);
  extension.center.y += 6.5;
  stacked.add_volume(Volume::ladder, extension);
  EXPECT_NEAR(stacked.hold(5, forward).highest(), 6, 0.02);

  Player mantler({}, tower(), start_with(can_mantle));
  mantler.add_volume(Volume::ladder, ladder_to(5.4));
  EXPECT_NEAR(mantler.hold(5, forward).end().y, 6, skin);
}

TEST(Ladders, AreNotCaughtAgainAtOnce) {
  Player player({}, tower());
  player.add_volume(Volume::ladder, ladder_to(6));
  player.hold(2, forward);
  EXPECT_NEAR(player.hold(0.2, running_jump).travel().y, -0.4, 0.01);
}

TEST(Ladders, AreJumpedOffForwardsAtTheTop) {
  Player player({}, tower());
  player.add_volume(Volume::ladder, ladder_to(6));
  while (player.now().position.y < 6.005 && player.ticks_played() < 600) player.tick(forward);
  const Stretch leap = player.hold(1, running_jump);
  EXPECT_NEAR(leap.highest(), 6.9, 0.02);
  EXPECT_GT(leap.end().x, 6);
}

TEST(Ladders, CatchOnlyABodyThatPushesTowardsTheirBack) {
  for (const Input& input : {backward, heading(90), idle}) {
    Player player({}, flat_ground(), {.at = {2.9, 0, 0}});
    player.add_volume(Volume::ladder, ladder_to(6));
    EXPECT_EQ(player.hold(0.5, input).ticks_in_air(), 0);
  }
}

TEST(Ladders, CarryTheClimberWhenTheyMoveAndTurn) {
  for (const auto& [view] : Cases(views())) {
    Player player(view, tower());
    player.add_volume(Volume::ladder, ladder_to(6));
    const Vec3 held = player.hold(2, forward).end();
    player.drive(0, {20, -3, 5}, {0, 90, 0});
    const Vec3 end = player.hold(4).end();
    EXPECT_TRUE(is_near(end, held + Vec3{80, -12, 20}, 0.02));
    player.drive(0, {20, -3, 5});
    const double height = player.hold(2.5, forward).end().y - player.pose(0).position.y;
    EXPECT_NEAR(height, 6, skin);
  }
}

TEST(Water, FloatsABodyWithItsHeadOutAndIsSwumAndClimbedOutOf) {
  for (const auto& [view, rate, speed] : Cases(views(), Numbers{20, 120}, Numbers{0, 7})) {
    Player player(view, basin(), {.at = {4, 2, 0}, .rate = rate});
    player.add_volume(Volume::water, pool);
    player.drive(0, {0, 0, speed / 7});
    player.hold(4.5);
    EXPECT_NEAR(player.hold(0.5).travel().y, 0, 0.005);
    EXPECT_NEAR(player.now().position.y, -0.25 - 0.7 * 1.8, 0.01);
    EXPECT_EQ(player.mode(), "swim");
    player.hold(1, forward);
    EXPECT_TRUE(is_near(player.hold(1, forward).travel(), {2, 0, speed / 7}, 0.01));
    EXPECT_TRUE(player.hold(3, forward).last().grounded && player.now().position.x > 12.5);
  }
}

TEST(Water, IsLeftOnlyByABankWithinAStepOfItsSurface) {
  for (const auto& [bank, depth] : Cases(Numbers{-1.3, 0.1, 0.2}, Numbers{5, 1})) {
    Player player({}, basin(bank, std::max(depth, 0.3 - bank)), {.at = {10, -0.9, 0}});
    player.add_volume(Volume::water, pool);
    EXPECT_EQ(player.hold(4, forward).end().x > 12, bank <= 0.1);
  }
}

TEST(Water, IsLeftByASteepBank) {
  for (const auto& [view, run] : Cases(views(), Numbers{0.25, 0.6, 0.84})) {
    Player player(view, extruded({{2, -5, 0}, {11 - 5 * run, -5, 0}, {11, 0, 0}, {60, 0, 0}}), {.at = {7, -1.5, 0}});
    player.add_volume(Volume::water, pool);
    EXPECT_TRUE(player.hold(4, forward).last().grounded && player.now().position.x > 12) << player.now().position;
  }
}

TEST(Water, ThatIsChestDeepIsMantledOutOf) {
  Player player({}, basin(0.25, 1.2), start_with(can_mantle, 60, {10, -1.2, 0}));
  player.add_volume(Volume::water, pool);
  EXPECT_GT(player.hold(3, forward).end().x, 12);
}

TEST(Water, ThatTurnsCarriesASwimmerInACircle) {
  Player player({}, basin(), {.at = {6, -1.5, 0}});
  player.add_volume(Volume::water, pool);
  player.drive(0, {}, {0, 90, 0});
  const double distance = level_length(player.hold(2).end());
  EXPECT_NEAR(level_length(player.hold(8).end()), distance, 0.001);
}

TEST(Water, ThatSinksLetsASwimmerRiseOrRestOnTheBed) {
  for (const double speed : {0.3, 1.2}) {
    Player player({}, flat_ground() + block({50, 0, 0}, {51, 1, 1}));
    player.add_volume(Volume::water, box_between({-9, -1, -9}, {9, 12, 9}), 1);
    player.drive(1, {0, -speed, 0});
    const Stretch swim = player.hold(4);
    EXPECT_EQ(swim.count(EventType::landed), 0);
    EXPECT_NEAR(swim.end().y, 4 * std::max(0.9 - speed, 0.0), 0.15);
  }
}

TEST(Water, IsDivedInWithCrouchAndRisenInWithJumpThroughStackedBoxes) {
  for (const auto& [view] : Cases(views())) {
    Player player(view, basin(), {.at = {6, -1.5, 0}});
    player.add_volume(Volume::water, box_between({2, -2.5, -9}, {12, -0.25, 9}));
    player.add_volume(Volume::water, box_between({2, -5, -9}, {12, -2.5, 9}));
    player.hold(0.7, {.crouch = true});
    EXPECT_NEAR(player.hold(0.5, {.crouch = true}).travel().y, -1, 0.01);
    EXPECT_NEAR(player.hold(1, {.crouch = true}).end().y, -5, skin);
    player.hold(0.7, jump);
    EXPECT_NEAR(player.hold(0.3, jump).travel().y, 0.6, 0.01);
    const Stretch up = player.hold(4, jump);
    EXPECT_NEAR(up.highest(), -1.51, 0.03);
    EXPECT_EQ(up.count(EventType::jumped), 0);
  }
}

TEST(Water, FloatsABodyAgainstACeilingWithoutBumpingIt) {
  Player player({}, basin() + block({2, -2, -9}, {12, -1, 9}), {.at = {4, -4.5, 0}});
  player.add_volume(Volume::water, pool);
  const Stretch swim = player.hold(2, forward);
  EXPECT_NEAR(swim.end().y, -3.8, skin);
  EXPECT_EQ(swim.count(EventType::ceiling), 0);
}

TEST(Water, IsWadedIntoAndOutOfOnABeach) {
  for (const auto& [view] : Cases(views())) {
    Player player(view, extruded({{-9, 0, 0}, {2, 0, 0}, {7, -2.5, 0}, {12, 0, 0}, {60, 0, 0}}));
    player.add_volume(Volume::water, pool);
    while (player.mode() == "ground" && player.ticks_played() < 200) {
      EXPECT_GE(length(player.tick(forward).velocity), 1.8);
    }
    EXPECT_EQ(player.mode(), "swim");
    EXPECT_GT(player.hold(1.5, forward).end().y, -1.6);
    EXPECT_TRUE(player.hold(3, forward).last().grounded && player.now().position.x > 12);
  }
}

TEST(Abilities, WorkForTheBoxWithProbes) {
  World world = build_world(tower());
  world.add_volume(Volume::ladder, ladder_to(6)).value();
  CharacterSettings settings = CharacterSettings::for_probes(1.8);
  settings.air_jumps = 1;
  settings.dash = DashSettings{};
  Scratch scratch(1);
  CharacterState state = place(world, settings, {});
  const auto hold = [&](int ticks, const Input& input) {
    for (int tick = 0; tick < ticks; ++tick) step(world, settings, state, input, 1.0 / 60, scratch);
    return state.position;
  };
  hold(18, jump);
  hold(1, idle);
  EXPECT_NEAR(hold(18, jump).y, 2, 0.05);
  hold(60, idle);
  hold(1, {.move = {-1, 0, 0}, .dash = true});
  EXPECT_NEAR(hold(30, idle).x, -4, 0.01);
  EXPECT_NEAR(hold(400, forward).y, 6, 0.01);
}

TEST(Abilities, WorkInACrowdAndAllocateNothing) {
  World world = build_world(tower());
  const ObjectId ladder = world.add_volume(Volume::ladder, ladder_to(6)).value();
  Crowd crowd;
  crowd.add(world, {}, {2, 0, 0}).value();
  crowd.add(world, {.dash = DashSettings{}}, {-9, 0, 5}).value();
  crowd.inputs()[0] = forward;
  crowd.inputs()[1] = {.move = {0, 0, 1}, .dash = true};
  crowd.step(world, 1.0 / 64);
  crowd.inputs()[1] = {};
  const std::size_t allocations = allocation_count();
  for (int tick = 0; tick < 64; ++tick) crowd.step(world, 1.0 / 64);
  EXPECT_EQ(allocation_count(), allocations);
  EXPECT_NEAR(crowd.states()[1].position.z, 9, 0.01);
  crowd.inputs()[0] = {};
  const Vec3 held = crowd.states()[0].position;
  for (int tick = 1; tick <= 64; ++tick) {
    world.next_tick();
    world.move_to(ladder, {.position = {0, 0, -tick / 16.0}});
    crowd.step(world, 1.0 / 64);
  }
  EXPECT_TRUE(held.y > 1 && is_near(crowd.states()[0].position, held + Vec3{0, 0, -4}, 1e-6));
}

TEST(Abilities, ThatAreOutOfRangeAreRefusedByName) {
  EXPECT_EQ(validate(CharacterSettings{.dash = DashSettings{.time = 0}})->message,
            "dash.time: must be finite and above 0");
  EXPECT_EQ(validate(CharacterSettings{.wall_jump = WallJumpSettings{.slide_speed = not_a_number}})->message,
            "wall_jump.slide_speed: must be finite and not negative");
}

}  // namespace abilities_test
}  // namespace surefoot::tests
