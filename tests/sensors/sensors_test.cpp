#include <cmath>
#include <numbers>

#include "sensors/sensing.hpp"
#include "support/allocations.hpp"

namespace surefoot::tests {
namespace sensors_test {

using enum SensorRole;

TEST(Sensor, CountsEveryEntryWithinOneTick) {
  SensorFixture field({ball_at(trigger, {}), ball_at(hazard, {}), ball_at(goal, {}), ball_at(pickup, {})});
  const Events events = field.follow({{{-2, 0, 0}, {2, 0, 0}, 0, 0.5}, {{2, 0, 0}, {}, 0.5, 1}});
  ASSERT_EQ(text_of(events), "enter:0 hit:1 goal:2 pickup:3 exit:0 enter:0 hit:1 goal:2");
  EXPECT_NEAR(events[0].fraction, 0.125, 1e-12);
  EXPECT_NEAR(events[4].fraction, 0.375, 1e-4);
  EXPECT_NEAR(events[5].fraction, 0.75, 1e-12);
  EXPECT_TRUE(field.memory.is_inside(0) && field.memory.holds(3));
  EXPECT_EQ(text_of(field.stand({})), "");
}

TEST(Sensor, TiesGoToTheLowerIdWithOrWithoutABand) {
  SensorFixture field({ball_at(hazard, {}, 0.5, 0.37), ball_at(pickup, {}), ball_at(hazard, {}, 0.5, 0.81)});
  const Events events = field.go({-3.3, 0.1, 0}, {0, 0.2, 0});
  ASSERT_EQ(text_of(events), "hit:0 pickup:1 hit:2");
  EXPECT_EQ(events[0].fraction, events[2].fraction);
}

TEST(Sensor, DoesNotFireOnACutCorner) {
  EXPECT_EQ(text_of(SensorFixture({ball_at(pickup, {2, 0, 2})}).go({}, {4, 0, 4})), "pickup:0");
  EXPECT_EQ(text_of(SensorFixture({ball_at(pickup, {2, 0, 2})})
                        .follow({{{}, {4, 0, 0}, 0, 0.5}, {{4, 0, 0}, {4, 0, 4}, 0.5, 1}})),
            "");
}

TEST(Sensor, IsMetInOrderAlongALegThatTakesNoTime) {
  SensorFixture field({ball_at(pickup, {0, 6, 0}), ball_at(pickup, {0, 3, 0})});
  const Events events = field.follow({{{}, {0, 9, 0}, 0.25, 0.25}});
  ASSERT_EQ(text_of(events), "pickup:1 pickup:0");
  EXPECT_EQ(events[1].fraction, 0.25);
}

TEST(Sensor, IsNotSweptByALeap) {
  SensorFixture field({ball_at(trigger, {}), ball_at(pickup, {5, 0, 0}), ball_at(trigger, {10, 0, 0})});
  EXPECT_EQ(text_of(field.stand({})), "enter:0");
  const Events events = field.stand({10, 0, 0});
  ASSERT_EQ(text_of(events), "exit:0 enter:2");
  EXPECT_EQ(events[0].fraction, 0);
  EXPECT_EQ(text_of(field.follow({{{10, 0, 0}, {8, 0, 0}, 0, 0.5}, {{2, 0, 0}, {}, 0.5, 1}})), "exit:2 enter:0");
}

TEST(Sensor, MeetsABodyThatWaitsBeforeBetweenOrAfterItsLegs) {
  for (const auto& [z, fraction] : {std::pair(0.0, 0.1), std::pair(5.0, 0.5), std::pair(10.0, 0.9)}) {
    SensorFixture field({ball_at(hazard, {-1 - 100 * fraction, 0, z})});
    ASSERT_FALSE(field.sensors.move_to(0, {{99 - 100 * fraction, 0, z}}));
    const Events events = field.follow({{{}, {0, 0, 5}, 0.2, 0.3}, {{0, 0, 5}, {0, 0, 10}, 0.7, 0.8}});
    ASSERT_EQ(text_of(events), "hit:0");
    EXPECT_NEAR(events[0].fraction, fraction, 1e-12);
  }
}

TEST(Sensor, ThatKeepsPaceIsNeverMet) {
  SensorFixture field({ball_at(hazard, {1.01, 0, 0})});
  ASSERT_FALSE(field.sensors.move_to(0, {{51.01, 0, 0}}));
  EXPECT_EQ(text_of(field.go({}, {50, 0, 0})), "");
}

TEST(Sensor, StandsWhereItsMovementEndedInTheNextTick) {
  SensorFixture field({ball_at(trigger, {})});
  ASSERT_FALSE(field.sensors.move_to(0, {{10, 0, 0}}));
  field.sensors.optimize();
  EXPECT_EQ(text_of(field.stand({5, 0, 0})), "enter:0 exit:0");
  field.sensors.next_tick();
  EXPECT_EQ(text_of(field.stand({5, 0, 0})), "");
  field.sensors.optimize();
  EXPECT_EQ(text_of(field.stand({10, 0, 0})), "enter:0");
}

TEST(Sensor, ThatSpinsHitsOnEveryTurn) {
  SensorFixture field({{hazard, Box{{6, 1, 0.01}, {3, 0, 0}}}});
  ASSERT_FALSE(field.sensors.set_movement(0, {{}, {}, {0, 1080, 0}}));
  const Events events = field.stand({0, 0, -5});
  ASSERT_EQ(text_of(events), "hit:0 hit:0 hit:0");
  const double first_touch = 90 - std::asin(0.505 / 5) * 180 / std::numbers::pi;
  EXPECT_NEAR(events[2].fraction, (720 + first_touch) / 1080, 1e-9);
}

TEST(Sensor, DoesNotFlickerForABodyOnItsBoundary) {
  for (const SensorShape& shape :
       {SensorShape(Sphere{{}, 1}), SensorShape(Box{{2, 2, 2}}), SensorShape(Arc{1, 360, 1, 2})}) {
    SensorFixture field({{trigger, shape}});
    Events events;
    for (int tick = 0; tick < 100; ++tick) {
      const double tremble = tick % 2 == 0 ? 1e-4 : -1e-4;
      for (const auto& event : field.go({0, 0, 1.5 + tremble}, {0, 0, 1.5 - tremble})) events.push_back(event);
    }
    EXPECT_EQ(text_of(events), "enter:0");
  }
}

TEST(NearMiss, WaitsUntilThePassIsSettledAndCarriesItsLeastGap) {
  SensorFixture field({ball_at(hazard, {}, 0.5, 0.6)});
  EXPECT_EQ(text_of(field.go({-5, 0, 1.25}, {0.5, 0, 1.25})), "");
  EXPECT_EQ(text_of(field.stand({0.5, 0, 1.25})), "");
  const Events events = field.go({0.5, 0, 1.25}, {5, 0, 1.25});
  ASSERT_EQ(text_of(events), "near_miss:0");
  EXPECT_NEAR(events[0].clearance, 0.25, 1e-9);
}

TEST(NearMiss, NeverComesWithAHit) {
  SensorFixture field({ball_at(hazard, {}, 0.5, 0.6)});
  EXPECT_EQ(text_of(field.go({-5, 0, 1.1}, {0.5, 0, 1.1})), "");
  EXPECT_EQ(text_of(field.go({0.5, 0, 1.1}, {})), "hit:0");
  EXPECT_EQ(text_of(field.go({}, {1.2, 0, 0})), "");
  EXPECT_EQ(text_of(field.go({1.2, 0, 0}, {-5, 0, 0})), "hit:0");
}

TEST(NearMiss, IsNotEarnedByClearingAnArcAndThenDroppingOnIt) {
  SensorFixture field({{hazard, Arc{5, 20, 2, 1.1}, {}, 0.6}});
  EXPECT_EQ(text_of(field.go({0, -3.6, -3}, {0, -3.6, -1})), "");
  EXPECT_EQ(text_of(field.go({0, -3.6, -1}, {3, -2, 0})), "");
  EXPECT_EQ(text_of(field.go({3, -2, 0}, {0, -5, 1})), "hit:0");
  EXPECT_EQ(text_of(field.go({0, -5, 1}, {0, -3.6, 4})), "");
}

TEST(NearMiss, IsNotEarnedByRespawning) {
  SensorFixture field({ball_at(hazard, {}, 0.5, 0.6), ball_at(trigger, {}, 2)});
  const SensorMemory fresh = field.memory;
  EXPECT_EQ(text_of(field.stand({1.2, 0, 0})), "enter:1");
  field.memory.cancel_passes();
  EXPECT_EQ(text_of(field.stand({9, 0, 0})), "exit:1");

  ASSERT_TRUE(field.sweep.start(field.sensors, field.memory, {marble, {}, {1.2, 0, 0}, true}));
  EXPECT_EQ(text_of(field.rest()), "enter:1");
  EXPECT_EQ(text_of(field.stand({9, 0, 0})), "exit:1");
  EXPECT_EQ(field.memory, fresh);
}

TEST(Goal, OpensAtTheInstantOfTheLastPickupThatItNeeds) {
  SensorFixture field({ball_at(goal, {}, 3), ball_at(pickup, {9, 0, 0}), ball_at(pickup, {})});
  ASSERT_FALSE(field.sensors.set_needs(0, std::vector<SensorId>{1, 2}));
  EXPECT_EQ(text_of(field.go({-9, 0, 2}, {9, 0, 2})), "");
  const Events events = field.go({12, 0, 0}, {});
  ASSERT_EQ(text_of(events), "pickup:1 pickup:2 goal:0");
  EXPECT_EQ(events[1].fraction, events[2].fraction);
}

TEST(Sweep, LetsTheGameSwitchSensorsBetweenTwoEvents) {
  SensorFixture field({ball_at(trigger, {}, 20), ball_at(pickup, {2, 0, 0}), ball_at(pickup, {4, 0, 0}),
                       ball_at(hazard, {6, 0, 0}), ball_at(pickup, {8, 0, 0})});
  for (const SensorId id : {1, 4}) field.memory.set_on(id, false);
  field.start({{{}, {10, 0, 0}, 0, 1}});
  EXPECT_EQ(text_of(field.rest(0.35)), "enter:0 pickup:2");
  for (const SensorId id : {0, 1, 3, 4}) field.memory.set_on(id, !field.memory.is_on(id));
  const Events events = field.rest();
  ASSERT_EQ(text_of(events), "exit:0 pickup:4");
  EXPECT_NEAR(events[0].fraction, 0.35, 1e-12);
}

TEST(Sweep, ThatIsStoppedTakesNothingLater) {
  SensorFixture field({ball_at(hazard, {3, 0, 0}), ball_at(pickup, {6, 0, 0})});
  field.start({{{}, {10, 0, 0}, 0, 1}});
  EXPECT_EQ(field.sweep.next().value_or(SensorEvent{}).type, SensorEventType::hit);
  EXPECT_EQ(text_of(field.stand({})), "");
  EXPECT_FALSE(field.memory.holds(1));
  EXPECT_EQ(text_of(field.go({}, {10, 0, 0})), "hit:0 pickup:1");
}

TEST(Pickup, ThatIsRefusedWaitsForTheNextEntry) {
  SensorFixture field({ball_at(pickup, {})});
  field.start({{{-2, 0, 0}, {2, 0, 0}, 0, 0.5}, {{2, 0, 0}, {}, 0.5, 1}});
  ASSERT_TRUE(field.sweep.next());
  field.memory.set_held(0, false);
  const Events events = field.rest();
  ASSERT_EQ(text_of(events), "pickup:0");
  EXPECT_NEAR(events[0].fraction, 0.75, 1e-12);
}

TEST(Pickup, CanBeUsedAgainSomewhereElse) {
  SensorFixture field({ball_at(pickup, {})});
  EXPECT_EQ(text_of(field.stand({})), "pickup:0");
  ASSERT_FALSE(field.sensors.replace(0, ball_at(pickup, {50, 0, 0})));
  field.memory.forget(0);
  EXPECT_EQ(text_of(field.stand({})), "");
  EXPECT_EQ(text_of(field.stand({50, 0, 0})), "pickup:0");
}

TEST(Sweep, DropsNoEventAndAllocatesNothingAmongAThousandSensors) {
  constexpr SensorId count = 1000;
  Sensors built;
  for (SensorId id = 0; id < count; ++id) built.add(ball_at(trigger, {id * 0.25, 0, 0}, 20)).value();
  Sensors sensors = built;
  const SensorMemory fresh(sensors);
  SensorMemory memory = fresh;
  SensorMemory snapshot = fresh;
  SensorSweep sweep(sensors);
  const Leg leg{{-30, 0, 0}, {300, 0, 0}, 0, 1};

  const std::size_t allocations = allocation_count();
  for (SensorId id = 0; id < count; id += 2) sensors.move_to(id, {{id * 0.25, 1, 0}});
  sweep.start(sensors, memory, {marble, {&leg, 1}});
  std::size_t events = 0;
  for (; sweep.next(); ++events) snapshot = memory;
  sensors.next_tick();
  EXPECT_EQ(allocation_count(), allocations);
  EXPECT_EQ(events, 2 * count);
}

TEST(Pickups, ByTheThousandInOneTickComeInOrderAndOpenTheGoalThatNeedsThemAll) {
  constexpr SensorId count = 20'000;
  SensorFixture field;
  std::vector<SensorId> needs;
  for (SensorId id = 0; id < count; ++id) {
    needs.push_back(field.sensors.add(ball_at(pickup, {1.0 * (count - id) / 1024, 0, 0})).value());
  }
  const SensorId door = field.sensors.add(ball_at(goal, {}, 100)).value();
  ASSERT_FALSE(field.sensors.set_needs(door, needs));
  const Events events = field.go({-2, 0, 0}, {30, 0, 0});
  ASSERT_EQ(events.size(), count + 1);
  for (SensorId taken = 0; taken < count; ++taken) ASSERT_EQ(events[taken].sensor, count - 1 - taken);
  EXPECT_EQ(events.back().sensor, door);
  EXPECT_EQ(events.back().fraction, events[count - 1].fraction);
}

TEST(Sensors, ThatAreSwitchedByTheDozenBetweenTwoEventsAreAllNoticed) {
  SensorFixture field(std::vector(41, ball_at(pickup, {5, 0, 0})));
  ASSERT_FALSE(field.sensors.set_transform(0, {}));
  field.start({{{-2, 0, 0}, {9, 0, 0}, 0, 1}});
  EXPECT_EQ(text_of(field.rest(0.2)), "pickup:0");
  for (SensorId id = 1; id < 40; ++id) field.memory.set_on(id, false);
  EXPECT_EQ(text_of(field.rest()), "pickup:40");
}

TEST(AHitBox, ThatTurnsDuringTheTickMeetsWhatItSwingsThrough) {
  // A plank along X ends the tick where it began, after half a turn. Its side meets a point on the Z axis.
  for (const auto& [degrees] : Cases(Numbers{180, -180})) {
    SensorFixture field({ball_at(hazard, {0, 0, 1}, 0)});
    ASSERT_TRUE(field.sweep.start(field.sensors, field.memory,
                                  {.hit_shape = marble, .hit_box = Box{{4, 1, 1}}, .hit_box_turn = {0, degrees, 0}}));
    const Events events = field.rest();
    ASSERT_EQ(text_of(events), "hit:0");
    EXPECT_NEAR(events[0].fraction, 60.0 / 180, 1e-4);
  }
}

TEST(SensorMemory, RestoredFromASnapshotGivesTheSameEvents) {
  SensorFixture field({ball_at(hazard, {0, 0, 1.3}, 0.5, 0.6), ball_at(trigger, {}), ball_at(pickup, {3, 0, 0})});
  field.go({-5, 0, 0}, {0.2, 0, 0});
  const SensorMemory snapshot = field.memory;
  const Events events = field.go({0.2, 0, 0}, {5, 0, 0});
  EXPECT_EQ(text_of(events), "near_miss:0 exit:1 pickup:2");
  field.memory = snapshot;
  EXPECT_EQ(field.go({0.2, 0, 0}, {5, 0, 0}), events);
}

TEST(Sensors, RefuseBadValuesByField) {
  const std::vector<std::pair<Sensor, std::string>> cases{
      {ball_at(hazard, {}, -1), "radius"},
      {ball_at(hazard, {not_a_number, 0, 0}), "position"},
      {ball_at(hazard, {}, 1, not_a_number), "near_miss"},
      {ball_at(pickup, {}, 1, 0.5), "near_miss"},
      {{hazard, Sphere{{}, 1}, {.scale = {1, 2, 1}}}, "scale"},
      {{hazard, Sphere{{}, 1}, {.rotation = {0, 0, 0, 0}}}, "rotation"},
      {{hazard, Box{{1, -1, 1}}}, "size"},
      {{hazard, Arc{0, 90, 1, 1}}, "tunnel_radius"},
      {{hazard, Arc{5, 361, 1, 1}}, "span"},
      {{hazard, Arc{5, 90, -1, 1}}, "tube"},
      {{hazard, Arc{5, 90, 1, infinity}}, "clearance"}};
  Sensors sensors;
  for (const auto& [sensor, name] : cases)
    EXPECT_TRUE(sensors.add(sensor).error().message.starts_with(name + ":")) << name;
  EXPECT_EQ(sensors.size(), 0U);
}

TEST(Sensors, AreUnchangedByARefusedCall) {
  SensorFixture field({ball_at(goal, {}), ball_at(trigger, {9, 0, 0})});
  EXPECT_TRUE(field.sensors.move_to(0, {{5, 0, 0}, {}, {2, 2, 2}}));
  EXPECT_TRUE(field.sensors.set_movement(0, {{}, {{5, 0, 0}}, {0, 90, 0}}));
  EXPECT_TRUE(field.sensors.set_movement(0, {{}, {}, {0, 360 * 101, 0}}));
  EXPECT_TRUE(field.sensors.set_needs(0, std::vector<SensorId>{1}));
  EXPECT_TRUE(field.sensors.set_transform(2, {}));
  EXPECT_EQ(field.sensors.find(2), nullptr);
  EXPECT_FALSE(field.sweep.start(field.sensors, field.memory, {marble, {}, {not_a_number, 0, 0}}));
  EXPECT_FALSE(field.sweep.start(field.sensors, field.memory, {}));
  EXPECT_FALSE(field.sweep.next());
  EXPECT_EQ(text_of(field.stand({})), "goal:0");
}

}  // namespace sensors_test
}  // namespace surefoot::tests
