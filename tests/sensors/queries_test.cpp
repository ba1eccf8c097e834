// Removing sensors, their layers, and rays and overlaps against them.

#include <algorithm>
#include <array>
#include <set>

#include "sensors/sensing.hpp"
#include "support/allocations.hpp"

namespace surefoot::tests {
namespace queries_test {

TEST(RemovedSensors, AreLeftByABodyInsideThemAndNameNothingEverAfter) {
  SensorFixture field({ball_at(SensorRole::trigger, {}), ball_at(SensorRole::trigger, {9, 0, 0})});
  EXPECT_EQ(text_of(field.stand({})), "enter:0");
  EXPECT_TRUE(field.sensors.remove(0));
  const SensorId next = field.sensors.add(ball_at(SensorRole::trigger, {})).value();
  EXPECT_EQ(text_of(field.stand({})), "exit:0 enter:" + std::to_string(next));
  EXPECT_EQ(field.sensors.find(0), nullptr);
  EXPECT_FALSE(field.sensors.remove(0));
  EXPECT_TRUE(field.sensors.set_transform(0, {}));
  EXPECT_EQ(field.sensors.ids(), (std::vector<SensorId>{next, 1}));
}

TEST(RemovedSensors, LeaveNothingHeldOrNeededAndTheirRoomIsUsedAgain) {
  SensorFixture field({ball_at(SensorRole::goal, {9, 0, 0})});
  std::set<SensorId> ids;
  for (int round = 0; round < 3000; ++round) {
    const SensorId coin = field.sensors.add(ball_at(SensorRole::pickup, {})).value();
    ASSERT_TRUE(ids.insert(coin).second);
    ASSERT_FALSE(field.memory.holds(coin));
    ASSERT_EQ(text_of(field.stand({})), "pickup:" + std::to_string(coin));
    ASSERT_TRUE(field.memory.holds(coin) && field.sensors.remove(coin));
  }
  const auto slot_of = [](SensorId id) { return id % Sensors::max_sensors; };
  EXPECT_EQ(slot_of(std::ranges::max(ids, {}, slot_of)), 3);

  const SensorId key = field.sensors.add(ball_at(SensorRole::pickup, {-9, 0, 0})).value();
  ASSERT_FALSE(field.sensors.set_needs(0, {&key, 1}));
  EXPECT_EQ(text_of(field.stand({9, 0, 0})), "");
  field.sensors.remove(key);
  EXPECT_EQ(text_of(field.stand({9, 0, 0})), "goal:0");
}

TEST(SensorLayers, ChooseWhatABodySetsOff) {
  SensorFixture field({{.shape = Sphere{{}, 1}, .layers = 1}, {.shape = Sphere{{}, 1}, .layers = 6}});
  const auto events_on = [&](Layers layers) {
    EXPECT_TRUE(field.sweep.start(field.sensors, field.memory, {.hit_shape = marble, .layers = layers}));
    return text_of(field.rest());
  };
  EXPECT_EQ(events_on(2), "enter:1");
  EXPECT_EQ(events_on(1), "enter:0 exit:1");
}

TEST(ConvexSensors, AreEnteredByABoxAtTheirSurfaceAndOtherMeshesAreRefused) {
  SensorFixture field(
      {{.shape = Mesh::cylinder(1, 2).value(), .transform = {.position = {5, 0, 0}, .scale = {2, 1, 1}}}});
  const Leg leg{{}, {10, 0, 0}, 0, 1};
  ASSERT_TRUE(field.sweep.start(field.sensors, field.memory,
                                {.hit_shape = marble, .legs = {&leg, 1}, .hit_box = Box{{1, 1, 1}}}));
  const Events events = field.rest();
  ASSERT_EQ(text_of(events), "enter:0 exit:0");
  EXPECT_NEAR(events[0].fraction, 0.25, 1e-5);
  EXPECT_NEAR(events[1].fraction, 0.75, 1e-3);
  EXPECT_EQ(field.sensors.add({.shape = Mesh::stairs({1, 1, 1}, 3).value()}).error().message,
            "shape: a mesh must have been made as a hull, a cylinder or a ramp");
}

/// Each sensor is also the only solid of a world of its own, which is asked in turn.
TEST(SensorQueries, FindWhatAskingEachSensorFindsWhileTheyMoveAndNeverAllocate) {
  Random random(1);
  Sensors sensors;
  std::vector<World> worlds(200);
  const auto add = [&](const auto& shape, std::size_t index) {
    const Layers layers = 1 + random.below(3);
    sensors.add({.shape = shape, .layers = layers}).value();
    worlds[index].add(shape, {}, {.layers = layers}).value();
  };
  for (std::size_t i = 0; i < worlds.size(); i += 4) {
    add(Sphere{{}, 0.7}, i);
    add(Capsule{{}, random.point(1), 0.3}, i + 1);
    add(Box{{1, 2, 0.5}}, i + 2);
    add(Mesh::ramp({1, 1, 2}).value(), i + 3);
  }
  const Sensors original = sensors;
  sensors = original;
  std::size_t found = 0;
  for (int tick = 0; tick < 40 && !HasFailure(); ++tick) {
    const std::size_t before = allocation_count();
    sensors.next_tick();
    for (SensorId id = 0; id < worlds.size(); ++id) {
      const Transform pose{random.point(6), random.rotation()};
      if (tick > 0 && random.chance(0.7)) continue;
      ASSERT_FALSE(sensors.move_to(id, pose) || worlds[id].set_transform({0, 1}, pose));
    }
    const Layers layers = 1 + random.below(3);
    const Vec3 origin = random.point(6);
    const Vec3 way = random.direction() * 15;
    const Box box{{2, 3, 1}, random.point(5), random.rotation()};
    const Sphere ball{random.point(5), 1.5};
    std::array<SensorHit, 64> hit_buffer;
    std::array<SensorId, 64> in_box;
    std::array<SensorId, 64> in_ball;
    const auto hits = sensors.cast_ray_all(origin, way, hit_buffer, layers);
    const auto first = sensors.cast_ray(origin, way, layers);
    const auto boxed = std::span(in_box).first(sensors.overlap(box, in_box, layers));
    const auto balled = std::span(in_ball).first(sensors.overlap(ball, in_ball, layers));
    ASSERT_EQ(allocation_count(), before);
    EXPECT_TRUE(std::ranges::is_sorted(hits, {}, &SensorHit::fraction) && std::ranges::is_sorted(boxed));
    EXPECT_EQ(first ? first->sensor : 999, hits.empty() ? 999 : hits[0].sensor);
    for (SensorId id = 0; id < worlds.size(); ++id) {
      const auto expected = worlds[id].cast_ray(origin, way, {layers});
      const auto hit = std::ranges::find(hits, id, &SensorHit::sensor);
      EXPECT_EQ(hit != hits.end() ? hit->fraction : 2, expected ? expected->fraction : 2);
      EXPECT_EQ(std::ranges::count(boxed, id), worlds[id].overlap(box, {}, {layers}));
      EXPECT_EQ(std::ranges::count(balled, id), worlds[id].overlap(ball, {}, {layers}));
    }
    found += std::min({hits.size(), boxed.size(), balled.size()});
  }
  EXPECT_GT(found, 20);
  EXPECT_FALSE(sensors.cast_ray({not_a_number, 0, 0}, {1, 0, 0}));
  EXPECT_EQ(sensors.overlap(Sphere{{}, -1}, {}), 0);
}

}  // namespace queries_test
}  // namespace surefoot::tests
