// Solids that move, one-way platforms, and a changing up direction. The moving solid is the scene's first.

#include "support/allocations.hpp"
#include "support/player.hpp"

namespace surefoot::tests {
namespace platforms_test {

using Vectors = std::vector<Vec3>;

/// A box that turns about its own middle.
Scene slab(const Vec3& low, const Vec3& high) { return {{{Box{.size = high - low}, {.position = (low + high) / 2}}}}; }

Scene platform(double half_width = 2) { return slab({-half_width, -1, -half_width}, {half_width, 0, half_width}); }

TEST(Riders, AreCarriedExactlyAtAnySpeed) {
  const Vectors velocities{{10, 0, 0}, {0, 6, 0}, {3, -6, 0}, {0, -300, 0}, {2000, 500, 0}};
  for (const auto& [view, velocity, rate] : Cases(views(), velocities, Numbers{20, 144})) {
    Player player(view, platform(), {.rate = rate});
    const Vec3 start = player.now().position;
    player.drive(0, velocity);
    const Stretch ride = player.hold(0.5);
    EXPECT_EQ(ride.ticks_in_air(), 0);
    EXPECT_TRUE(is_near(ride.end(), start + velocity * 0.5, 1e-5));
    EXPECT_TRUE(is_near(ride.last().velocity, velocity, 1e-5));

    player.drive(0, {});
    EXPECT_LT(player.hold(0.5).wander(), 1e-5) << "it flew on when the platform stopped";
  }
}

TEST(Riders, GoRoundWithATurntableAndTurnWithIt) {
  for (const auto& [view, spin] : Cases(views(), Numbers{90, -5010})) {
    Player player(view, platform(5), {.at = {3, 0, 0}, .rate = 20});
    player.drive(0, {}, {0, spin, 0});
    const Stretch ride = player.hold(3);
    EXPECT_EQ(ride.ticks_in_air(), 0);
    EXPECT_TRUE(is_near(ride.end(), rotate(Rotation::about({0, 1, 0}, 3 * spin), ride.ticks[0].position), 1e-5));
    EXPECT_NEAR(ride.last().turn, spin / 20, 1e-9);
  }
}

TEST(Riders, RunAtTheirOwnSpeedOverThePlatform) {
  for (const auto& [view] : Cases(views())) {
    Player player(view, platform(9));
    player.drive(0, {0, 2, 7});
    EXPECT_LT(player.hold(1, forward).stride_error(Vec3{4, 2, 7} / 60), 1e-4);
  }
}

TEST(Riders, KeepThePlatformsVelocityWhenTheyJump) {
  for (const auto& [view, velocity] : Cases(views(), Vectors{{10, 0, 0}, {0, 3, 0}, {5, -3, 0}})) {
    Player player(view, platform());
    player.drive(0, velocity);
    player.hold(0.2);
    const Stretch hop = player.hold(1, jump);
    EXPECT_EQ(hop.count(EventType::landed), 1);
    EXPECT_NEAR(hop.ticks_in_air(), 36, 2);
    EXPECT_TRUE(is_near(hop.travel(), velocity, 2 * skin)) << "it did not land where it took off";
  }
}

TEST(Riders, JumpInALiftAsTheyWouldIfItStoodStill) {
  for (const auto& [view, speed, roof] : Cases(views(), Numbers{-30, -3, 10}, Numbers{2.3, 3.1})) {
    const Scene lift = platform() + slab({-2, roof, -2}, {2, roof + 1, 2});
    Player moving(view, lift, {.rate = 20});
    for (const std::size_t solid : {0, 1}) moving.drive(solid, {0, speed, 0});
    moving.tick(idle);
    const double floor = moving.now().position.y;
    const Stretch expected = Player(view, lift, {.rate = 20}).hold(1, jump);
    const Stretch hop = moving.hold(1, jump);
    for (std::size_t tick = 1; tick <= 20; ++tick) {
      const double height = hop.ticks[tick].position.y - floor - speed * static_cast<double>(tick) / 20;
      EXPECT_NEAR(height, expected.ticks[tick].position.y, 2 * skin);
    }
    EXPECT_EQ(hop.count(EventType::ceiling), expected.count(EventType::ceiling));
  }
}

TEST(Riders, ThatStepOffAFallingLiftLandOnStillGroundWithoutABounce) {
  for (const auto& [view] : Cases(views())) {
    Player player(view, platform(1) + block({1.1, -9, -9}, {30, -8, 9}));
    player.drive(0, {0, -10, 0});
    player.tick(idle);
    player.hold_until_grounded(false, running_jump);
    const Stretch fall = player.hold_until_grounded(true, running_jump);
    EXPECT_NEAR(fall.end().y, -8, skin);
    for (std::size_t i = 1; i < fall.ticks.size(); ++i)
      EXPECT_LT(fall.ticks[i].position.y, fall.ticks[i - 1].position.y);
  }
}

TEST(Riders, HaveLegsThatKeepPaceWithThePlatform) {
  for (const auto& [view] : Cases(views())) {
    Player player(view, platform(9), {.rate = 20});
    player.drive(0, {30, 0, 0});
    player.tick(idle);
    const Stretch run = player.hold(0.7, {.move = {0, 0, 1}, .jump = true});
    for (std::size_t i = 1; i < run.ticks.size(); ++i) {
      for (const Leg& leg : run.ticks[i].legs) EXPECT_NEAR(leg.to.x - run.ticks[i - 1].position.x, 1.5 * leg.end, 1e-4);
    }
  }
}

TEST(Riders, KeepTheirPlaceOnASpinningPlanet) {
  World world;
  const ObjectId planet = world.add(Sphere{.radius = 3}).value();
  CharacterState state = place(world, nimble, {0, 3, 0});
  Scratch scratch;
  for (int tick = 1; tick <= 360; ++tick) {
    world.next_tick();
    world.move_to(planet, {.rotation = Rotation::about({0, 0, 1}, tick)});
    state.up = normalized(state.position);
    step(world, nimble, state, idle, 1.0 / 64, scratch);
  }
  EXPECT_TRUE(is_near(state.position, {0, 3, 0}, 2 * skin));
}

TEST(Riders, SlideOffAPlatformThatTipsPastTheSlopeLimit) {
  for (const auto& [view] : Cases(views())) {
    Player player(view, platform(5), {.at = {1, 0, 0}});
    player.drive(0, {}, {0, 0, 20});
    EXPECT_EQ(player.hold(2.2).ticks_in_air(), 0);
    EXPECT_FALSE(player.hold(0.2).last().grounded);
  }
}

TEST(Riders, AreScrapedOffByAWall) {
  for (const auto& [view, speed] : Cases(views(), Numbers{3, 200})) {
    const Scene scene = platform() + block({3, 0.5, -9}, {4, 3, 9}) + block({-9, -3, -9}, {9, -2, 9});
    Player player(view, scene, {.rate = 20});
    player.drive(0, {speed, 0, 0});
    const Stretch ride = player.hold(2.3);
    EXPECT_EQ(ride.count(EventType::crushed), 0);
    EXPECT_NEAR(ride.end().y, -2, skin);
    for (const Tick& tick : ride.ticks) EXPECT_TRUE(tick.position.x < 2.7 || tick.position.y < -1) << tick.position;
  }
}

TEST(Lifts, PickUpABodyThatStandsOrFallsAboveThem) {
  for (const auto& [view, speed, height] : Cases(views(), Numbers{2, 100}, Numbers{0, 3})) {
    Player player(view, slab({-2, -2, -2}, {2, -1, 2}) + flat_ground(), {.at = {0, height, 0}});
    player.drive(0, {0, speed, 0});
    const Stretch ride = player.hold(1.5);
    EXPECT_EQ(ride.last().ground.object, player.object(0));
    EXPECT_NEAR(ride.end().y, 1.5 * speed - 1, skin);
    EXPECT_EQ(ride.count(EventType::landed), height > 0 ? 1 : 0);
  }
}

TEST(MovingWalls, PushABodyAtAnySpeedAndNeverPassThrough) {
  for (const auto& [view, speed] : Cases(views(), Numbers{0.5, 60, 3000})) {
    Player player(view, slab({-1, 0, -9}, {-1, 3, 9}) + flat_ground(400), {.rate = 20});
    player.drive(0, {speed, 0, 0});
    const double seconds = speed < 1 ? 3 : 0.1;
    const Stretch push = player.hold(seconds);
    EXPECT_NEAR(push.end().x, -1 + speed * seconds + radius, skin);
    EXPECT_EQ(push.count(EventType::crushed) + push.ticks_in_air(), 0);
    EXPECT_EQ(push.last().status, StepStatus::done);
  }
}

TEST(MovingWalls, PushABodyHoweverManyOtherSolidsMoveNearIt) {
  for (const auto& [view, others] : Cases(views(), std::vector{31, 32, 100})) {
    // Beads that keep just ahead of the body come before the wall in the world's order.
    Scene scene;
    for (int bead = 0; bead < others; ++bead) scene = scene + ball({0.27, 0.4 + 0.01 * bead, 0.27}, 0.05);
    Player player(view, scene + slab({-1.31, 0.1, -2}, {-0.31, 2, 2}) + flat_ground());
    for (int solid = 0; solid <= others; ++solid) player.drive(solid, {3, 0, 0});
    const Stretch pushed = player.hold(0.2);
    EXPECT_NEAR(pushed.end().x, 0.59, skin);
    EXPECT_EQ(pushed.count(EventType::crushed), 0);
  }
}

TEST(MovingWalls, PushABodyUpAStepButCrushItAgainstATallerLedge) {
  for (const auto& [view, ledge, speed] : Cases(views(), Numbers{0.34, 0.4}, Numbers{0.5, 20})) {
    Player player(view, slab({-2, 0, -9}, {-1, 3, 9}) + block({1, 0, -9}, {9, ledge, 9}) + flat_ground());
    player.drive(0, {speed, 0, 0});
    EXPECT_EQ(player.hold(3 / speed).count(EventType::crushed) > 0, ledge > 0.35);
  }
}

TEST(Presses, DoNotThrowTheBodyThatTheyCrushUpThroughThemselves) {
  for (const auto& [view, speed] : Cases(views(), Numbers{3, 30})) {
    Player player(view, slab({-3, 3, -3}, {3, 4, 3}) + flat_ground(), {.rate = 20});
    player.drive(0, {0, -speed, 0});
    const Stretch press = player.hold(3 / speed);
    EXPECT_LT(press.highest(), radius / 2);
    EXPECT_TRUE(press.last().crushed);
  }
}

TEST(MovingWalls, ThatSlidePastTowNothing) {
  for (const auto& [view, speed] : Cases(views(), Numbers{2, 150})) {
    Player player(view, slab({1, 0, -400}, {2, 3, 400}) + flat_ground());
    player.hold(0.5, forward);
    player.drive(0, {0, 0, speed});
    EXPECT_LT(player.hold(0.5).wander(), 1e-5);
    EXPECT_LT(player.hold(0.5, forward).wander(), 1e-5);
  }
}

TEST(SpinningBars, NeverPassThroughABody) {
  for (const auto& [view, spin] : Cases(views(), Numbers{115, 1150, 20'000})) {
    Player player(view, slab({-6, 0, 0}, {6, 3, 0}) + flat_ground(), {.at = {0, 0, -1}, .rate = 20});
    player.drive(0, {}, {0, spin, 0});
    for (int tick = 0; tick < 40 && level_length(player.tick(idle).position) < 5.9; ++tick) {
      EXPECT_LT(rotate(inverse(player.pose(0).rotation), player.now().position).z, -radius);
      EXPECT_FALSE(player.now().crushed);
    }
  }
}

TEST(Crushes, AreReportedOnceWithBothSurfacesAndEndWhenTheDoorOpens) {
  for (const auto& [view] : Cases(views())) {
    const Scene scene = slab({2, 0, -9}, {3, 4, 9}) + block({-1, 0, -9}, {0, 4, 9}) + flat_ground();
    Player player(view, scene, {.at = {1, 0, 0}});
    player.drive(0, {-1, 0, 0});
    EXPECT_EQ(player.hold(83.0 / 60).count(EventType::crushed), 0);
    const Tick squeezed = player.tick(idle);
    ASSERT_EQ(squeezed.events.size(), 1U);
    EXPECT_EQ(squeezed.events[0].type, EventType::crushed);
    EXPECT_EQ(squeezed.events[0].object, player.object(0));
    EXPECT_EQ(squeezed.events[0].other, player.object(1));
    EXPECT_EQ(player.hold(0.2).count(EventType::crushed), 0);
    EXPECT_TRUE(player.now().crushed);

    player.drive(0, {1, 0, 0});
    EXPECT_FALSE(player.hold(0.5).last().crushed);
  }
}

TEST(Crushes, HappenBetweenALiftAndACeilingOrBetweenTwoMovingSolids) {
  for (const auto& [view, ceiling_speed] : Cases(views(), Numbers{0, 1})) {
    Player player(view, platform() + slab({-9, 2.5, -9}, {9, 3, 9}));
    player.drive(0, {0, 1, 0});
    if (ceiling_speed > 0) player.drive(1, {0, -ceiling_speed, 0});
    EXPECT_EQ(player.hold(0.66 / (1 + ceiling_speed)).count(EventType::crushed), 0);
    EXPECT_EQ(player.hold(0.1).count(EventType::crushed), 1);
  }
}

TEST(Crushes, LastWhileAClosedMeshHoldsTheWholeBodyWithoutTouchingIt) {
  for (const auto& [view, speed] : Cases(views(), Numbers{2, 40})) {
    const Scene crate = mesh_block({2, -2, -3}, {8, 5, 3});
    Player player(view, crate + block({-1, 0, -9}, {0, 4, 9}) + flat_ground(), {.at = {1, 0, 0}});
    player.drive(0, {-speed, 0, 0});
    EXPECT_EQ(player.hold(4 / speed).count(EventType::crushed), 1);
    player.drive(0, {});
    const Stretch swallowed = player.hold(0.5);
    for (const Tick& tick : swallowed.ticks) EXPECT_TRUE(tick.crushed && !tick.stuck);
    EXPECT_LT(swallowed.wander(), skin);
  }
}

TEST(MovingWalls, ThatPushABodyOutFromUnderARoofLetItStandOnlyAsTheTickEnds) {
  for (const auto& [view, input] : Cases(views(), std::vector{idle, forward})) {
    const Scene roof = block({-3, 1.2, -3}, {0, 1.5, 3});
    Player player(view, slab({-5, 0, -2}, {-4, 1.1, 2}) + roof + flat_ground(), {.at = {1, 0, 0}, .rate = 20});
    player.hold(0.05, {.crouch = true});
    while (player.now().position.x > -1) player.tick({.move = backward.move, .crouch = true});
    player.drive(0, {100, 0, 0});
    const Tick& pushed = player.tick(input);
    EXPECT_GT(pushed.position.x, 1.3);
    EXPECT_NEAR(pushed.height, nimble.height, 1e-9);
    EXPECT_NEAR(pushed.crouched_height.value_or(0), nimble.crouch_height, 1e-9);
  }
}

TEST(Crushes, ByAWideWedgePushTheBodyOutInstead) {
  for (const auto& [view] : Cases(views())) {
    const Scene door = placed(slab({0, -2, -9}, {0, 2, 9}), {{2, 2, 0}, Rotation::about({0, 1, 0}, 30)});
    Player player(view, door + block({-1, 0, -9}, {0, 4, 9}) + flat_ground(), {.at = {1, 0, 0}});
    player.drive(0, {-1, 0, 0});
    const Stretch push = player.hold(3);
    EXPECT_EQ(push.count(EventType::crushed), 0);
    EXPECT_GT(push.end().z, 2);
  }
}

TEST(Movements, AreRefusedIfTheyRescaleOrDoNotReachTheirEnd) {
  World world = build_world(platform());
  const ObjectId id = world.objects()[0];
  const Transform start = world.find(id)->transform;
  EXPECT_TRUE(world.move_to(id, {.scale = {2, 2, 2}}).has_value());
  EXPECT_TRUE(world.move_to(id, {.position = {not_a_number, 0, 0}}).has_value());
  EXPECT_TRUE(world.set_movement(id, {start, start, {0, 90, 0}}).has_value());
  EXPECT_TRUE(world.move_to({}, start).has_value());
  EXPECT_EQ(world.find(id)->transform, start);
}

TEST(PosedSolids, CarryABodyWithoutAllocating) {
  World world = build_world(platform());
  const ObjectId id = world.objects()[0];
  CharacterState state = place(world, nimble, {1, 0, 0});
  Scratch scratch;
  const auto play = [&](int tick) {
    world.next_tick();
    world.move_to(id, {{0, -0.5, 9}});
    world.move_to(id, {{0, -0.5, 0.1 * tick}, Rotation::about({0, 1, 0}, 9 * tick)});
    step(world, nimble, state, idle, 1.0 / 64, scratch);
  };
  play(1);
  const auto before = allocation_count();
  for (int tick = 2; tick <= 10; ++tick) play(tick);
  EXPECT_EQ(allocation_count(), before);
  EXPECT_TRUE(is_near(state.position, {0, 0, 0}, skin));
}

TEST(OneWayPlatforms, AreJumpedThroughAndStoodOn) {
  const NamedScenes shelves{{"box", block({-1, 0.2, -1}, {1, 0.7, 1})},
                            {"mesh", mesh_block({-1, 0.2, -1}, {1, 0.7, 1})},
                            {"quad", quad({-1, 0.7, -1}, {-1, 0.7, 1}, {1, 0.7, 1}, {1, 0.7, -1})}};
  for (const auto& [view, shelf] : Cases(views(), shelves)) {
    Player player(view, shelf.scene + flat_ground(), {.at = {-2, 0, 0}});
    player.make_one_way(0);
    EXPECT_LT(player.hold(0.5, forward).stride_error({4.0 / 60, 0, 0}), 1e-4);
    player.tick(jump);
    EXPECT_NEAR(player.hold(1).end().y, 0, skin) << "a hop that fell short landed inside";
    EXPECT_NEAR(player.hold(1, jump).end().y, 0.7, skin);
    EXPECT_NEAR(player.hold(1, forward).end().y, 0, skin);
  }
}

TEST(OneWayPlatforms, HoldABodyThatIsPlacedOnThem) {
  World world;
  world.add(Box{{4, 1, 4}, {0, -0.5, 0}}, {}, {.one_way = true}).value();
  for (const double height : {-0.01, 0.0, 0.001}) {
    const CharacterState state = place(world, nimble, {0, height, 0});
    EXPECT_TRUE(state.grounded);
    EXPECT_NEAR(state.position.y, skin, skin);
  }
  EXPECT_FALSE(place(world, nimble, {0, -0.5, 0}).grounded);
}

TEST(OneWayPlatforms, CatchTheFastestFall) {
  for (const auto& [view] : Cases(views())) {
    Player player(view, quad({-9, 0, -9}, {-9, 0, 9}, {9, 0, 9}, {9, 0, -9}), {.at = {0, 50, 0}, .rate = 20});
    player.make_one_way(0);
    player.launch({0, -3000, 0});
    EXPECT_NEAR(player.hold(0.2).end().y, 0, skin);
  }
}

TEST(OneWayPlatforms, ThatMoveLiftABodyButPassDownThroughIt) {
  for (const auto& [view] : Cases(views())) {
    Player player(view, slab({-1, 2, -1}, {1, 2.2, 1}) + flat_ground());
    player.make_one_way(0);
    player.drive(0, {0, -3, 0});
    EXPECT_LT(player.hold(1).wander(), 1e-5);
    player.drive(0, {0, 3, 0});
    EXPECT_NEAR(player.hold(1).end().y, 2.2, skin);
  }
}

TEST(Up, ThatIsTurnedOverKeepsTheBodyOnItsSideOfAThinFloor) {
  const World world = build_world(quad({-9, 0, -9}, {-9, 0, 9}, {9, 0, 9}, {9, 0, -9}) + block({-9, 4, -9}, {9, 5, 9}));
  CharacterState state = place(world, nimble, {});
  Scratch scratch;
  state.up = {0, -1, 0};
  for (int tick = 0; tick < 64; ++tick) step(world, nimble, state, idle, 1.0 / 64, scratch);
  EXPECT_TRUE(state.grounded);
  EXPECT_NEAR(state.position.y, 4, skin);
}

}  // namespace platforms_test
}  // namespace surefoot::tests
