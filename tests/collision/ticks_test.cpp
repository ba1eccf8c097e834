// A game that leaves out `next_tick`, always or now and then, must play as one that calls it.

#include <cmath>
#include <string>
#include <vector>

#include "sensors/sensing.hpp"
#include "support/cases.hpp"
#include "surefoot/crowd.hpp"

namespace surefoot::tests {
namespace ticks_test {

constexpr double tick_length = 1.0 / 64;
constexpr Box deck_box{.size = {40, 1, 40}, .center = {0, -0.5, 0}};

/// In which ticks a game calls `next_tick`.
using Habit = bool (*)(int tick);
constexpr Habit always = [](int /*tick*/) { return true; };
constexpr Habit careless_habits[]{[](int /*tick*/) { return false; }, [](int tick) { return tick == 1; },
                                  [](int tick) { return tick % 7 != 0; }, [](int tick) { return tick % 5 == 0; }};

Transform deck_pose(int tick) { return {{tick * 0.03, tick * 0.01, 0}, Rotation::about({0, 1, 0}, tick * 0.2)}; }

/// The deck stops at tick 100. A wall on it sweeps the second body along from tick 40 to 60, and the first jumps.
std::vector<Vec3> ride(const CharacterSettings& settings, Habit ends_tick) {
  World world;
  const ObjectId deck = world.add(deck_box).value();
  const ObjectId wall = world.add(shape_of(mesh_block({-9, -9, -0.5}, {9, 9, 0.5}).solids[0]), {{0, 0, 3}}).value();
  std::vector<CharacterState> bodies{place(world, settings, {1, 0, 0}), place(world, settings, {0, 0, 5})};
  Scratch scratch;
  std::vector<Vec3> path;
  for (int tick = 1; tick <= 160; ++tick) {
    if (ends_tick(tick)) world.next_tick();
    if (tick <= 100) world.move_to(deck, deck_pose(tick));
    if (tick > 40 && tick <= 60) world.move_to(wall, {{0, 0, 3 + (tick - 40) * 0.1}});
    for (CharacterState& body : bodies) {
      step(world, settings, body, {.jump = tick == 70 && &body == bodies.data()}, tick_length, scratch);
      path.insert(path.end(), {body.position, body.velocity});
    }
  }
  return path;
}

TEST(UnendedTicks, CarryAndPushBodiesAsEndedOnesDo) {
  for (const CharacterSettings& settings : {CharacterSettings{}, CharacterSettings::for_probes(1.8)}) {
    const std::vector<Vec3> right = ride(settings, always);
    EXPECT_GT(right[right.size() - 4].x, 3.5);
    EXPECT_GT(right[4 * 59 + 2].z, 5.7);
    for (const Habit habit : careless_habits) {
      const std::vector<Vec3> path = ride(settings, habit);
      for (std::size_t at = 0; at < path.size(); ++at) ASSERT_TRUE(is_near(path[at], right[at], 1e-9)) << at;
    }
  }
}

TEST(UnendedTicks, CarryACrowdAsEndedOnesDo) {
  const auto end_of_ride = [](Habit ends_tick) {
    World world;
    const ObjectId deck = world.add(deck_box).value();
    Crowd crowd;
    for (const double x : {1.0, 1.7, 4.0}) crowd.add(world, {}, {x, 0, 0}).value();
    for (int tick = 1; tick <= 160; ++tick) {
      if (ends_tick(tick)) world.next_tick();
      if (tick <= 100) world.move_to(deck, deck_pose(tick));
      crowd.step(world, tick_length);
    }
    return crowd.states()[0].position;
  };
  EXPECT_TRUE(is_near(end_of_ride(always), transform_point(deck_pose(100), {1, 0, 0}), 0.01));
  for (const Habit habit : careless_habits) EXPECT_TRUE(is_near(end_of_ride(habit), end_of_ride(always), 1e-9));
}

TEST(UnendedTicks, DoNotFlingABodyThatIsPlacedLater) {
  World world;
  const ObjectId deck = world.add(deck_box).value();
  for (int tick = 1; tick <= 100; ++tick) world.move_to(deck, {{tick * 0.1, 0, 0}});
  CharacterState body = place(world, {}, {});
  Scratch scratch;
  world.move_to(deck, {{10.1, 0, 0}});
  step(world, {}, body, {}, tick_length, scratch);
  EXPECT_NEAR(body.position.x, 0.1, 1e-9);
}

TEST(UnendedTicks, DoNotFlingARiderAfterAPause) {
  for (const int played : {0, 10}) {
    World world;
    const ObjectId deck = world.add(deck_box).value();
    CharacterState body = place(world, {}, {});
    Scratch scratch;
    for (int tick = 1; tick <= 62; ++tick) {
      world.move_to(deck, {{2 * tick * tick_length, 0, 0}});
      if (tick <= played || tick > 60) step(world, {}, body, {.jump = tick > 60}, tick_length, scratch);
    }
    EXPECT_NEAR(body.velocity.x, 2, 1e-9);
    EXPECT_NEAR(body.position.x, 2 * (played + 2) * tick_length, 1e-9);
  }
}

TEST(UnendedTicks, CarryARiderWhoseDeckIsMovedInTwoCalls) {
  World world;
  const ObjectId deck = world.add(deck_box).value();
  CharacterState body = place(world, {}, {});
  Scratch scratch;
  for (int tick = 1; tick <= 20; ++tick) {
    world.move_to(deck, {{tick * 0.1, 0, (tick - 1) * 0.1}});
    world.move_to(deck, {{tick * 0.1, 0, tick * 0.1}});
    step(world, {}, body, {}, tick_length, scratch);
  }
  EXPECT_TRUE(is_near(body.position, {2, 0, 2}, 0.01));
}

TEST(UnendedTicks, DoNotSweepASensorThroughAllOfAPause) {
  SensorFixture field({ball_at(SensorRole::trigger, {})});
  for (int tick = 1; tick <= 16; ++tick) field.sensors.move_to(0, {{tick * 4.0, 0, 0}});
  EXPECT_EQ(text_of(field.stand({26, 0, 0})), "");
}

TEST(Movement, ThatIsCorrectedBetweenTwoBodiesCarriesTheSecondTheWholeWay) {
  World world;
  const ObjectId deck = world.add(deck_box).value();
  CharacterState first = place(world, {}, {});
  CharacterState second = first;
  Scratch scratch;
  world.next_tick();
  world.move_to(deck, {{1, 0, 0}});
  step(world, {}, first, {}, tick_length, scratch);
  world.move_to(deck, {{2, 0, 0}});
  step(world, {}, second, {}, tick_length, scratch);
  EXPECT_NEAR(first.position.x, 1, 1e-9);
  EXPECT_NEAR(second.position.x, 2, 1e-9);
}

TEST(Movement, CarriesABodyAgainAfterARollback) {
  World world;
  const ObjectId belt = world.add(deck_box).value();
  CharacterState body = place(world, {}, {});
  Scratch scratch;
  const auto play = [&] {
    world.next_tick();
    world.set_movement(belt, {{{-0.1, 0, 0}}, {}});
    step(world, {}, body, {}, tick_length, scratch);
  };
  const World younger = world;
  play();
  const CharacterState saved = body;
  play();
  const CharacterState right = body;
  EXPECT_NEAR(right.position.x, 0.2, 1e-9);

  body = saved;
  step(world, {}, body, {}, tick_length, scratch);
  EXPECT_EQ(body, right);
  // This world is about to reach the count of ticks that the state was saved at.
  world = younger;
  body = saved;
  play();
  EXPECT_EQ(body, right);
}

TEST(UnendedTicks, SweepASensorAsEndedOnesDo) {
  for (const Habit habit : careless_habits) {
    SensorFixture field({ball_at(SensorRole::trigger, {})});
    std::string seen;
    // It passes the body in tick 7, and comes back through it in its last movement.
    for (int tick = 1; tick <= 30; ++tick) {
      if (habit(tick)) field.sensors.next_tick();
      if (tick <= 16) field.sensors.move_to(0, {{tick < 16 ? tick * 4.0 : 0, 0, 0}});
      const std::string text = text_of(field.stand({26, 0, 0}));
      if (!text.empty()) seen += std::to_string(tick) + " " + text + "; ";
    }
    EXPECT_EQ(seen, "7 enter:0 exit:0; 16 enter:0 exit:0; ");
  }
}

TEST(Movement, OfASensorIsSweptAgainAfterARollback) {
  SensorFixture field({ball_at(SensorRole::trigger, {})});
  const SensorMemory saved = field.memory;
  field.sensors.next_tick();
  field.sensors.move_to(0, {{8, 0, 0}});
  EXPECT_EQ(text_of(field.stand({4, 0, 0})), "enter:0 exit:0");
  field.memory = saved;
  EXPECT_EQ(text_of(field.stand({4, 0, 0})), "enter:0 exit:0");
  field.memory = SensorMemory(saved);
  EXPECT_EQ(text_of(field.stand({4, 0, 0})), "enter:0 exit:0");
}

}  // namespace ticks_test
}  // namespace surefoot::tests
