// Random crowds among moving solids, checked against the oracle after every tick.

#include <algorithm>
#include <cmath>
#include <string>

#include "support/environment.hpp"
#include "support/moving_scene.hpp"
#include "support/referee.hpp"
#include "surefoot/crowd.hpp"

namespace surefoot::tests {
namespace property_test {

/// A crowd in a scene whose first solids move.
class CrowdTrial {
 public:
  CrowdTrial(const View& view, const Scene& layout, std::size_t moving_count, double rate)
      : scene(view, layout, rate), moving_count_(moving_count), oracle_(layout) {}

  void add(const Vec3& position, const CharacterSettings& settings = {}) {
    bodies_.push_back(settings);
    const View& view = scene.view;
    crowd.add(scene.world, view.of(settings), view.point(position), view.direction({0, 1, 0})).value();
  }

  [[nodiscard]] Vec3 at(std::size_t member) const { return scene.view.point_back(crowd.states()[member].position); }

  /// Now and then each turns, and those that are further than `leash` from `middle` turn back.
  void wander(Random& random, const Vec3& middle, double leash) {
    for (std::size_t member = 0; member < crowd.size(); ++member) {
      Input& input = crowd.inputs()[member];
      if (random.chance(0.05))
        input = {scene.view.direction(random.direction() * 2), random.chance(0.2), random.chance(0.1)};
      const Vec3 back = middle - at(member);
      if (std::hypot(back.x, back.z) > leash) input.move = scene.view.direction(back);
    }
  }

  /// Returns the first promise that the tick broke, or an empty string.
  std::string tick() {
    const std::vector<CharacterState> before(crowd.states().begin(), crowd.states().end());
    scene.next_tick();
    crowd.step(scene.world, scene.dt);
    for (std::size_t solid = 0; solid < moving_count_; ++solid) oracle_.replace(solid, scene.solids[solid]);
    for (std::size_t member = 0; member < crowd.size(); ++member) {
      const std::string fault = fault_of(member, before[member]);
      if (!fault.empty()) return "member " + std::to_string(member) + " " + fault;
    }
    return {};
  }

  MovingScene scene;
  Crowd crowd;
  /// How many times a member has ended a tick crushed, or been crushed within one.
  int crushes = 0;

 private:
  [[nodiscard]] Capsule body(std::size_t member) const {
    const double radius = bodies_[member].radius;
    const double height = crowd.states()[member].height / scene.view.scale;
    return {at(member) + Vec3{0, radius, 0}, at(member) + Vec3{0, height - radius, 0}, radius};
  }

  std::string fault_of(std::size_t member, const CharacterState& before) {
    const CharacterState& state = crowd.states()[member];
    const StepResult result = crowd.result(member);
    const bool is_told = std::ranges::count(result.events, EventType::crushed, &Event::type) > 0;
    crushes += state.crushed || is_told ? 1 : 0;
    if (state.crushed && !before.crushed && !is_told) return "is crushed and was not told";
    if (state.stuck) return "is stuck";

    const Capsule own = body(member);
    const double allowed = -1e-4 * own.radius;
    for (std::size_t solid = state.crushed ? moving_count_ : 0; solid < scene.solids.size(); ++solid) {
      const double gap = oracle_[solid].contains(own.a) ? -own.radius : oracle_[solid].gap(own, {}, 0);
      if (gap < allowed) return "is " + std::to_string(-gap) + " inside solid " + std::to_string(solid);
    }
    const auto axis = [](const Capsule& of) { return oracle::Segment{oracle::point_of(of.a), oracle::point_of(of.b)}; };
    for (std::size_t other = 0; other < member; ++other) {
      const double gap = oracle::distance(axis(own), axis(body(other))) - own.radius - bodies_[other].radius;
      if (gap < allowed) return "is " + std::to_string(-gap) + " inside member " + std::to_string(other);
    }

    Vec3 reached = result.legs.empty() ? state.position : result.legs.front().from;
    if (length(reached - before.position) > own.radius * scene.view.scale / 16 && !before.crushed) return "leapt";
    for (const Leg& leg : result.legs) {
      if (length(leg.from - reached) > own.radius * scene.view.scale / 16) return "leapt between two legs";
      reached = leg.to;
    }
    return {};
  }

  std::size_t moving_count_;
  oracle::Oracle oracle_;
  std::vector<CharacterSettings> bodies_;
};

constexpr int trial_ticks = 200;

/// Plays so many steps of single members, and stops at the first failure. `play` returns how many members it had.
template <class Play>
void for_each_seed(const Play& play) {
  const std::uint64_t wanted = from_environment("SUREFOOT_PROPERTY_STEPS", 60'000);
  std::uint64_t seed = from_environment("SUREFOOT_PROPERTY_SEED", 0);
  for (std::uint64_t steps = 0; steps < wanted && !testing::Test::HasFailure(); ++seed) {
    SCOPED_TRACE(testing::Message() << "SUREFOOT_PROPERTY_SEED=" << seed);
    Random random(seed);
    const int side = 2 + random.below(4);
    play(random, views()[seed % views().size()], side);
    steps += static_cast<std::uint64_t>(side) * side * trial_ticks;
  }
}

void add_square(CrowdTrial& trial, Random& random, int side, double height) {
  const bool is_mixed = random.chance(0.5);
  for (int member = 0; member < side * side; ++member) {
    CharacterSettings settings = CharacterSettings::for_height(is_mixed ? random.between(0.9, 2.3) : 1.8);
    settings.run_speed = random.magnitude(2, 10);
    const int row = member / side;
    trial.add({0.8 * (member % side - side / 2.0), height, 0.8 * (row - side / 2.0)}, settings);
  }
}

TEST(AnyCrowd, OnAnOpenDeckIsNeverCrushedNorInsideIt) {
  for_each_seed([](Random& random, const View& view, int side) {
    CrowdTrial trial(view, flat_ground(200), 1, random.between(20, 120));
    add_square(trial, random, side, 0);
    const Vec3 velocity = random.chance(0.7) ? random.direction() * random.magnitude(0.5, 60) : Vec3{};
    const double spin = random.chance(0.4) ? random.between(-120, 120) : 0;
    const double tilt = spin == 0 && random.chance(0.7) ? random.between(5, 30) : 0;
    const double pace = random.between(0.5, 3);
    for (int tick = 0; tick < trial_ticks; ++tick) {
      trial.scene.drive(0, velocity, {0, spin, tilt * pace * std::cos(pace * tick * trial.scene.dt)});
      trial.wander(random, trial.scene.solids[0].transform.position, 0.4 * side);
      ASSERT_EQ(trial.tick(), "") << "tick " << tick;
      ASSERT_EQ(trial.crushes, 0) << "tick " << tick;
    }
  });
}

TEST(AnyCrowd, AmongMovingSolidsIsInsideNothingUnlessItSaysSo) {
  for_each_seed([](Random& random, const View& view, int side) {
    Scene layout;
    const std::size_t moving_count = 2 + random.below(5);
    for (std::size_t solid = 0; solid < moving_count; ++solid) {
      const Vec3 place{random.between(-5, 5), random.between(0, 1), random.between(-5, 5)};
      layout.solids.push_back(random_solid(random, place, random.magnitude(0.5, 5)));
    }
    layout += clutter(random, 10, 6) + inside_out(mesh_block({-6, 0, -6}, {6, 16, 6}));
    CrowdTrial trial(view, layout, moving_count, random.between(20, 120));
    add_square(trial, random, side, 10);
    for (int tick = 0; tick < trial_ticks; ++tick) {
      if (random.chance(0.15)) {
        const std::size_t solid = random.below(static_cast<int>(moving_count));
        const Vec3 way = trial.at(random.below(side * side)) - trial.scene.solids[solid].transform.position;
        const Vec3 axis = random.chance(0.4) ? random.direction() : Vec3{};
        const double speed = random.magnitude(0.3, 30);
        trial.scene.drive(solid, normalized(way) * speed, axis * random.magnitude(5, 700));
      }
      trial.wander(random, {}, 2);
      ASSERT_EQ(trial.tick(), "") << "tick " << tick;
    }
  });
}

TEST(AMember, ThatDucksUnderAMovingBeamStaysCrouchedWhenItHasToWait) {
  // The two would reach the crossing of their ways at one instant.
  CrowdTrial trial({}, block({-1, 1.4, -6}, {1, 2, -4.4}) + flat_ground(), 1, 64);
  trial.add({-4, 0, 0}, {.run_speed = 512, .run_up_time = 0});
  trial.add({0, 0, -4}, {.crouch_speed = 512, .run_up_time = 0});
  trial.crowd.inputs()[0] = {.move = {1, 0, 0}};
  trial.crowd.inputs()[1] = {.move = {0, 0, 1}, .crouch = true};
  trial.scene.drive(0, {0, 0, 32});
  EXPECT_EQ(trial.tick(), "");
  EXPECT_EQ(trial.crowd.result(1).status, StepStatus::cut_short);
  EXPECT_EQ(trial.crowd.states()[1].height, 1);
}

TEST(AGiant, IsNotMovedByTheSmallMembersThatPressRoundIt) {
  for (const auto& [view] : Cases(views())) {
    CrowdTrial trial(view, flat_ground(), 0, 60);
    trial.add({}, CharacterSettings::for_height(9));
    const Vec3 start = trial.at(0);
    for (const double degrees : {0, 120, 240}) {
      const Vec3 out{cos_degrees(degrees), 0, sin_degrees(degrees)};
      trial.add(out * 3);
      trial.crowd.inputs().back().move = view.direction(-out);
    }
    for (int tick = 0; tick < 40; ++tick) ASSERT_EQ(trial.tick(), "") << "tick " << tick;
    EXPECT_TRUE(is_near(trial.at(0), start, 1e-6));
  }
}

TEST(AMovingWall, PushesAWholeQueueAlongAndCrushesNobody) {
  for (const auto& [view, count, speed, order] :
       Cases(views(), std::vector{2, 12}, Numbers{1, 30}, std::vector{true, false})) {
    const Scene lane = block({-9, 0, 0.31}, {60, 3, 1}) + block({-9, 0, -1}, {60, 3, -0.31}) + flat_ground(100);
    CrowdTrial trial(view, block({-2, 0, -1}, {-0.5, 3, 1}) + lane, 1, 32);
    for (int member = 0; member < count; ++member) trial.add({0.62 * (order ? member : count - 1 - member), 0, 0});
    trial.scene.drive(0, {speed, 0, 0});
    for (int tick = 0; tick < 32; ++tick) ASSERT_EQ(trial.tick(), "") << "tick " << tick;
    EXPECT_EQ(trial.crushes, 0);
    EXPECT_NEAR(trial.at(order ? count - 1 : 0).x, speed - 0.2 + 0.605 * (count - 1), 0.005 * count);
  }
}

TEST(AMovingWall, CrushesAQueueOnlyWhenThatHasNoRoomLeft) {
  for (const auto& [view] : Cases(views())) {
    const Scene lane = block({-9, 0, 0.305}, {9, 3, 1}) + block({-9, 0, -1}, {9, 3, -0.305}) + flat_ground();
    CrowdTrial trial(view, block({-2, 0, -1}, {-0.5, 3, 1}) + block({3, 0, -1}, {4, 3, 1}) + lane, 1, 50);
    for (int member = 0; member < 3; ++member) trial.add({0.7 * member, 0, 0});
    trial.scene.drive(0, {1, 0, 0});
    for (int tick = 0; tick < 82; ++tick) ASSERT_EQ(trial.tick(), "") << "tick " << tick;
    EXPECT_EQ(trial.crushes, 0);
    for (int tick = 82; tick < 92; ++tick) ASSERT_EQ(trial.tick(), "") << "tick " << tick;
    EXPECT_TRUE(trial.crowd.states()[0].crushed);
  }
}

}  // namespace property_test
}  // namespace surefoot::tests
