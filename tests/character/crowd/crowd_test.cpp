#include "surefoot/crowd.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <thread>
#include <vector>

#include "support/allocations.hpp"
#include "support/cases.hpp"
#include "support/oracle.hpp"
#include "support/referee.hpp"

namespace surefoot::tests {
namespace crowd_test {

constexpr double dt = 1.0 / 64;

Vec3 position_at(const StepResult& result, const Vec3& end, double time) {
  for (const Leg& leg : result.legs) {
    if (time <= leg.begin) return leg.from;
    if (time < leg.end) return point_along(leg, (time - leg.begin) / (leg.end - leg.begin));
  }
  return end;
}

/// A crowd in a scene, whose first solid can be moved. Places and directions are the scene's.
struct Square {
  explicit Square(const Scene& scene, const View& in_view = {})
      : view(in_view), world(build_world(view.of(scene))), deck(world.objects().front()) {}

  void add(const Vec3& position, const Vec3& move = {}, const CharacterSettings& settings = {}) {
    bodies.push_back(view.of(settings));
    const std::size_t member = crowd.add(world, bodies.back(), view.point(position), view.direction({0, 1, 0})).value();
    crowd.inputs()[member].move = view.direction(move);
  }

  [[nodiscard]] Vec3 at(std::size_t member) const { return view.point_back(crowd.states()[member].position); }

  void move_deck() {
    world.next_tick();
    if (velocity == Vec3{} && spin == 0) return;
    Transform next = world.find(deck)->transform;
    next.position += view.vector(velocity * dt);
    next.rotation = Rotation::about(view.direction({0, 1, 0}), spin * dt) * next.rotation;
    world.move_to(deck, next);
  }

  /// The least gap between any two bodies at a fraction of the last tick, in the scene's unit.
  [[nodiscard]] double least_gap(double time) const {
    std::vector<oracle::Segment> axes;
    for (std::size_t i = 0; i < crowd.size(); ++i) {
      CharacterState state = crowd.states()[i];
      if (time < 1) state.position = position_at(crowd.result(i), state.position, time);
      const Capsule body = body_of(bodies[i], state);
      axes.push_back({oracle::point_of(body.a), oracle::point_of(body.b)});
    }
    double least = infinity;
    for (std::size_t i = 0; i < axes.size(); ++i) {
      for (std::size_t j = 0; j < i; ++j) {
        least = std::min(least, oracle::distance(axes[i], axes[j]) - bodies[i].radius - bodies[j].radius);
      }
    }
    return least / view.scale;
  }

  /// Checks for overlap at so many instants of each tick, of which the last is its end.
  testing::AssertionResult play(int ticks, int instants = 1) {
    for (int tick = 0; tick < ticks; ++tick) {
      move_deck();
      crowd.step(world, dt);
      for (int instant = 1; instant <= instants; ++instant) {
        const double gap = least_gap(1.0 * instant / instants);
        if (gap < 0)
          return testing::AssertionFailure() << "gap " << gap << ", tick " << tick << ", instant " << instant;
      }
    }
    return testing::AssertionSuccess();
  }

  void shuffle_inputs(Random& random) {
    for (std::size_t i = 0; i < crowd.size(); ++i) {
      const Vec3 inward = normalized(view.point_back(world.find(deck)->transform.position) - at(i));
      crowd.inputs()[i] = {view.direction(random.direction() + inward), random.chance(0.2), random.chance(0.2)};
    }
  }

  void fill(Random& random, int count, double top_speed) {
    for (int i = 0; i < count; ++i) {
      CharacterSettings settings = CharacterSettings::for_height(random.between(0.9, 2.4));
      settings.run_speed = random.magnitude(2, top_speed);
      const int row = i / 5;
      add({i % 5 * 1.2 - 2.4, 0, row * 1.2 - 2.4}, {}, settings);
    }
  }

  View view;
  World world;
  ObjectId deck;
  Vec3 velocity;
  double spin = 0;
  Crowd crowd;
  std::vector<CharacterSettings> bodies;
};

CharacterSettings runner(double speed) { return {.run_speed = speed, .run_up_time = 0}; }

std::vector<CharacterState> snapshot_of(const Crowd& crowd) { return {crowd.states().begin(), crowd.states().end()}; }

TEST(Crowd, StepsALoneMemberJustAsStepDoesAndKeepsItsEvents) {
  const Scene scene = flat_ground() + stairs({});
  Square square(scene);
  square.add({});
  const World world = build_world(scene);
  CharacterState alone = place(world, {}, {});
  Scratch scratch;
  std::size_t events = 0;
  for (int tick = 0; tick < 100; ++tick) {
    const Input input{.move = {1, 0, 0}, .jump = tick > 30, .crouch = tick > 90};
    square.crowd.inputs()[0] = input;
    square.crowd.step(square.world, dt);
    const StepResult expected = step(world, {}, alone, input, dt, scratch);
    const StepResult result = square.crowd.result(0);
    ASSERT_EQ(square.crowd.states()[0], alone);
    ASSERT_TRUE(std::ranges::equal(result.events, expected.events, {}, &Event::type, &Event::type));
    ASSERT_TRUE(std::ranges::equal(result.legs, expected.legs, {}, &Leg::to, &Leg::to));
    events += result.events.size();
  }
  EXPECT_EQ(events, 2U);
}

TEST(Crowd, MeetsHeadOnAtAnySpeedAndEndsTouching) {
  for (const auto& [view, speed] : Cases(views(), Numbers{1, 5, 30, 300, 3000})) {
    Square square(flat_ground(), view);
    square.add({-2, 0, 0}, {1, 0, 0}, runner(speed));
    square.add({2, 0, 0}, {-1, 0, 0}, runner(speed));
    // Rounding would in time let two round bodies slip past one another.
    for (int tick = 0; tick < 200 && square.least_gap(1) > 0.01; ++tick) ASSERT_TRUE(square.play(1, 32));
    EXPECT_NEAR(square.at(1).x - square.at(0).x, 0.605, 0.005);
    square.play(2);
    const auto is_other = [&](const Contact& contact) { return square.crowd.member_of(contact.object) == 0U; };
    EXPECT_TRUE(std::ranges::any_of(square.crowd.result(1).contacts, is_other));
  }
}

TEST(Crowd, GivesWayWherePathsCrossWithinOneTick) {
  Square square(flat_ground());
  square.add({-4, 0, 0}, {1, 0, 0}, runner(512));
  square.add({0, 0, -4}, {0, 0, 1}, runner(512));
  EXPECT_TRUE(square.play(1, 256));
  EXPECT_EQ(square.crowd.result(0).status, StepStatus::done);
  EXPECT_EQ(square.crowd.result(1).status, StepStatus::cut_short);
  EXPECT_NEAR(square.at(0).x, 4, 1e-6);
  EXPECT_TRUE(square.play(2, 256));
  EXPECT_GT(square.at(1).z, 4);
}

TEST(Followers, InAQueueKeepThePaceOfItsLeader) {
  for (const auto& [stick, deck_speed, first] : Cases(Numbers{0.1, 0.5, 0.8}, Numbers{0, 7}, Numbers{0, 3})) {
    Square square(flat_ground());
    square.velocity = {0, 0, deck_speed};
    // The leader is the first member, or the last.
    for (const double number : {0, 1, 2, 3}) {
      square.add({-0.8 * std::abs(number - first), 0, 0}, {number == first ? stick : 1, 0, 0});
    }
    for (int tick = 0; tick < 200; ++tick) {
      const std::array<Vec3, 4> before{square.at(0), square.at(1), square.at(2), square.at(3)};
      square.move_deck();
      square.crowd.step(square.world, dt);
      for (std::size_t member = 0; member < before.size() && tick > 128; ++member) {
        ASSERT_NEAR((square.at(member).x - before[member].x) / dt, 5 * stick, 0.1 * stick) << "member " << member;
      }
    }
  }
}

TEST(Followers, ThatAreNoMembersKeepThePaceOfOne) {
  Square square(flat_ground());
  square.add({1, 0, 0}, {0.6, 0, 0});
  CharacterState player = place(square.world, {}, {});
  Scratch scratch;
  for (int tick = 0; tick < 128; ++tick) {
    const double before = player.position.x;
    square.crowd.step(square.world, dt);
    step(square.world, {}, player, {.move = {1, 0, 0}}, dt, scratch);
    if (tick > 64) {
      ASSERT_NEAR((player.position.x - before) / dt, 3, 0.06);
    }
  }
}

TEST(Crowd, LetsALaunchedMemberFlyItsArcOverAMovingDeck) {
  Square square(flat_ground());
  square.velocity = {0, 0, 3};
  square.add({});
  for (int tick = 0; tick < 68; ++tick) {
    if (tick == 4) square.crowd.states()[0].velocity += {12, 15, 0};
    square.move_deck();
    square.crowd.step(square.world, dt);
  }
  EXPECT_TRUE(is_near(square.at(0), {12, 5, 3 * 68 * dt}, 0.01));
}

TEST(Crowd, LetsTwoStreamsPassThroughOneAnother) {
  Square square(flat_ground());
  for (int i = 0; i < 16; ++i) {
    const int row = i / 4;
    square.add({-2.0 - row, 0, i % 4 + 0.1 * row}, {1, 0, 0});
    square.add({2.0 + row, 0, i % 4 + 0.15}, {-1, 0, 0});
  }
  ASSERT_TRUE(square.play(640));
  for (std::size_t i = 0; i < 32; ++i) EXPECT_GT(square.at(i).x * (i % 2 == 0 ? 1 : -1), 6) << i;
}

TEST(Crowd, NeverOverlapsInARandomScrum) {
  for (int seed = 0; seed < 16; ++seed) {
    Random random(seed);
    const Scene scene = flat_ground(500) + clutter(random, 8, 8);
    Square square(scene, views()[seed % views().size()]);
    square.fill(random, 15, seed < 8 ? 8 : 300);
    if (square.least_gap(1) < 0) continue;
    for (int round = 0; round < 12; ++round) {
      square.shuffle_inputs(random);
      ASSERT_TRUE(square.play(12, 8)) << "seed " << seed << ", round " << round;
    }
  }
}

TEST(Crowd, NeverOverlapsAmongMovingSolids) {
  for (int seed = 0; seed < 16; ++seed) {
    Random random(seed);
    // The first solid moves: a deck under still posts, or a bar over still ground.
    const Scene posts = block({4, 0.1, -9}, {5, 3, 0}) + pole({-3.5, 0.4, 0}, {-3.5, 3, 0}, 0.3);
    const Scene scene = seed % 2 == 0 ? flat_ground(200) + posts : block({-6, 0.1, 1}, {6, 2, 1.2}) + flat_ground();
    Square square(scene, views()[seed / 2 % views().size()]);
    square.fill(random, 15, 8);
    square.velocity = {random.magnitude(0.5, 40), 0, random.between(-3, 0)};
    square.spin = random.chance(0.5) ? random.magnitude(20, 720) : 0;
    for (int round = 0; round < 8; ++round) {
      square.shuffle_inputs(random);
      ASSERT_TRUE(square.play(12)) << "seed " << seed << ", round " << round;
    }
  }
}

TEST(Crowd, NeverOverlapsInAHollowBallWhereUpChangesEveryTick) {
  Random random(5);
  Square square(inside_out(mesh_ball({0, 6, 0}, 6, 24)));
  for (int i = 0; i < 8; ++i) square.add({0.7 * i - 2.5, 0.8, i % 2 * 0.7});
  double travelled = 0;
  for (int tick = 0; tick < 320; ++tick) {
    if (tick % 16 == 0) square.shuffle_inputs(random);
    for (CharacterState& state : square.crowd.states()) state.up = normalized(Vec3{0, 6, 0} - state.position);
    const Vec3 before = square.at(7);
    ASSERT_TRUE(square.play(1)) << tick;
    travelled += length(square.at(7) - before);
  }
  EXPECT_GT(travelled, 5);
}

TEST(Riders, OfOnePlatformDoNotObstructOneAnother) {
  const std::vector<Vec3> velocities{{3, 0, 0}, {-100, 0, 0}, {30, 10, 5}, {0, -20, 0}};
  for (const auto& [view, velocity, spin] : Cases(views(), velocities, Numbers{0, 180})) {
    Square square(flat_ground(9), view);
    square.velocity = velocity;
    square.spin = spin;
    for (int i = 0; i < 4; ++i) square.add({0.61 * i, 0, 0});
    ASSERT_TRUE(square.play(64));
    const Vec3 along{spin == 0 ? 0.61 : -0.61, 0, 0};
    for (int i = 0; i < 4; ++i) EXPECT_TRUE(is_near(square.at(i), velocity + along * i, 0.01)) << i;
  }
}

TEST(Riders, WalkJumpAndBlockOnAFastPlatformAsOnStillGround) {
  const auto play = [](double speed) {
    Square square(flat_ground(9));
    square.velocity = {speed, 0, 0};
    square.add({-2, 0, 0}, {1, 0, 0});
    square.add({});
    square.add({0.62, 0, 0});
    square.add({1.24, 0, 0});
    for (int tick = 0; tick < 64; ++tick) {
      square.crowd.inputs()[2].jump = tick > 4;
      EXPECT_TRUE(square.play(1));
    }
    return std::array{square.at(0), square.at(1), square.at(2), square.at(3)};
  };
  const auto still = play(0);
  const auto carried = play(60);
  EXPECT_NEAR(still[0].x, -0.605, 0.005);
  for (std::size_t i = 0; i < 4; ++i) EXPECT_TRUE(is_near(carried[i], still[i] + Vec3{60, 0, 0}, 0.01)) << i;
}

TEST(Riders, QueueUpBehindAWallThatScrapesThem) {
  for (const auto& [speed, order] : Cases(Numbers{2, 30, 200}, Numbers{1, -1})) {
    Square square(flat_ground(500) + block({3, 0.1, -9}, {4, 3, 9}));
    square.velocity = {speed, 0, 0};
    for (int i = -1; i <= 1; ++i) square.add({order * i, 0, 0});
    ASSERT_TRUE(square.play(128));
    for (int i = -1; i <= 1; ++i) EXPECT_NEAR(square.at(i + 1).x, 2.09 + 0.605 * order * i, 0.02);
  }
}

TEST(Crowd, HasTheSameBitsOnTwoThreadsInAnyChunksAndAfterARollback) {
  Random random(7);
  Square square(flat_ground(200) + block({4, 0.1, -9}, {5, 3, 0}));
  square.fill(random, 25, 40);
  square.velocity = {2, 0, 0};
  square.spin = 30;
  const World world = square.world;
  const std::vector<CharacterState> start = snapshot_of(square.crowd);
  const auto replay = [&](const auto& step_crowd) {
    square.world = world;
    std::ranges::copy(start, square.crowd.states().begin());
    Random inputs(8);
    for (int tick = 0; tick < 80; ++tick) {
      if (tick % 10 == 0) square.shuffle_inputs(inputs);
      square.move_deck();
      step_crowd();
    }
    return snapshot_of(square.crowd);
  };
  const auto expected = replay([&] { square.crowd.step(square.world, dt); });
  ASSERT_NE(expected, start);

  std::array<Scratch, 2> scratches;
  for (const std::size_t chunk : {1, 4, 13}) {
    const auto on_two_threads = [&](std::size_t count, const Crowd::Job& job) {
      std::atomic<std::size_t> next = 0;
      const auto work = [&](Scratch& scratch) {
        for (std::size_t begin = next.fetch_add(chunk); begin < count; begin = next.fetch_add(chunk)) {
          job(begin, std::min(begin + chunk, count), scratch);
        }
      };
      std::thread second(work, std::ref(scratches[1]));
      work(scratches[0]);
      second.join();
    };
    EXPECT_EQ(replay([&] { square.crowd.step(square.world, dt, on_two_threads); }), expected) << chunk;
  }
}

TEST(Crowd, DoesNotAllocateInATick) {
  Random random(3);
  Square square(flat_ground(200));
  square.fill(random, 100, 20);
  square.velocity = {1, 0, 0};
  std::size_t before = 0;
  for (int tick = 0; tick < 400; ++tick) {
    if (tick == 1) before = allocation_count();
    if (tick % 20 == 0) square.shuffle_inputs(random);
    square.move_deck();
    square.crowd.step(square.world, dt);
  }
  EXPECT_EQ(allocation_count(), before);
}

TEST(Crowd, SeparatesMembersThatAreAddedTeleportedOrRespawnedToOnePlace) {
  Square square(flat_ground(5));
  for (int i = 0; i < 2; ++i) square.add({}, {}, {.kill_y = -5});
  EXPECT_GT(square.least_gap(1), 0);
  for (const Vec3& position : {Vec3{2, 0.005, 2}, Vec3{20, -6, 0}}) {
    for (CharacterState& state : square.crowd.states()) state = {.position = position, .height = 1.8};
    ASSERT_TRUE(square.play(64));
    for (const CharacterState& state : square.crowd.states()) EXPECT_TRUE(state.grounded && !state.stuck);
  }
}

TEST(Crowd, LetsOneStandOnAnotherWhoThenCannotStandUp) {
  Square square(flat_ground());
  square.add({});
  square.crowd.inputs()[0].crouch = true;
  square.play(1);
  square.add({0, 1.5, 0});
  ASSERT_TRUE(square.play(32));
  square.crowd.inputs()[0].crouch = false;
  ASSERT_TRUE(square.play(4));
  EXPECT_EQ(square.crowd.states()[1].ground.object, square.crowd.object_of(0));
  EXPECT_EQ(square.crowd.states()[0].height, 1);
}

TEST(Crowd, LetsMembersPassWhoseFiltersLeaveOneAnotherOut) {
  Square square(flat_ground());
  for (const double side : {-1, 1}) {
    const auto member = square.crowd.add(square.world, {.filter = {1}}, {side, 0, 0}, {0, 1, 0}, {.layers = 2});
    square.crowd.inputs()[*member].move = {-side, 0, 0};
  }
  for (int tick = 0; tick < 64; ++tick) square.crowd.step(square.world, dt);
  EXPECT_GT(square.at(0).x, 3);
  EXPECT_LT(square.at(1).x, -3);
}

TEST(Crowd, KeepsTheWorldInStepWithRemovalsAndNewBodies) {
  Square square(flat_ground());
  for (const double x : {0, 2, 4}) square.add({x, 0, 0});
  const auto first_seen = [&](double height) {
    const auto hit = square.world.cast_ray({-5, height, 0}, {20, 0, 0});
    return square.crowd.member_of(hit ? hit->object : ObjectId{});
  };
  EXPECT_TRUE(square.crowd.remove(square.world, 0));
  EXPECT_FALSE(square.crowd.remove(square.world, 2));
  EXPECT_FALSE(square.crowd.set_settings(square.world, 0, CharacterSettings::for_height(0.3)));
  square.crowd.step(square.world, dt);
  EXPECT_EQ(square.world.size(), 3U);
  EXPECT_EQ(first_seen(0.2), 0U);
  EXPECT_EQ(first_seen(1), 1U);
  EXPECT_EQ(first_seen(2), std::nullopt);
}

TEST(Crowd, RefusesBadValuesAndStepsTheOthers) {
  Square square(flat_ground());
  Crowd& crowd = square.crowd;
  EXPECT_TRUE(crowd.add(square.world, {.radius = -1}, {}).error().message.starts_with("radius: "));
  EXPECT_TRUE(crowd.add(square.world, {}, {infinity, 0, 0}).error().message.starts_with("position: "));
  EXPECT_TRUE(crowd.add(square.world, {}, {}, {}).error().message.starts_with("up: "));
  EXPECT_TRUE(crowd.add(square.world, {}, {}, {0, 1, 0}, {.capacity = 0}).error().message.starts_with("capacity: "));
  EXPECT_TRUE(crowd.set_settings(square.world, 0, {}).value_or(Error{}).message.starts_with("member: "));
  EXPECT_EQ(square.world.size(), 1U);

  square.add({0, 0, 0}, {not_a_number, 0, 0});
  square.add({2, 0, 0});
  square.add({4, 0, 0}, {1, 0, 0});
  crowd.states()[1].position.x = not_a_number;
  crowd.step(square.world, dt);
  for (const std::size_t member : {0, 1, 3}) EXPECT_EQ(crowd.result(member).status, StepStatus::bad_argument);
  EXPECT_GT(square.at(2).x, 4);
  crowd.step(square.world, not_a_number);
  EXPECT_EQ(crowd.result(2).status, StepStatus::bad_argument);
}

}  // namespace crowd_test
}  // namespace surefoot::tests
