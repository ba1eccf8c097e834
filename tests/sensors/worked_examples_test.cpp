// Worked examples: as pure functions, and for a character that runs in a world at many sizes and tick rates.

#include <cmath>
#include <numbers>

#include "sensors/sensing.hpp"
#include "support/player.hpp"

namespace surefoot::tests {
namespace worked_examples_test {

using enum SensorRole;

constexpr Arc root{.tunnel_radius = 5, .span = 90, .tube = 0.28, .clearance = 1.1};
constexpr double runner = 0.45;
constexpr double band = 0.6;

Numbers rates() { return {20, 60, 144, 240}; }

/// A character on a floor among sensors, seen in a view. An event's `fraction` is turned into seconds from the start.
class SensorRun {
 public:
  SensorRun(const View& view, double rate, const CharacterSettings& settings, const Scene& scene = flat_ground(200))
      : view_(view),
        rate_(rate),
        world_(build_world(view.of(scene))),
        settings_(view.of(settings)),
        state_(place(world_, settings_, view.point({}), view.direction({0, 1, 0}))) {}

  std::optional<Capsule> hit_shape;

  void add(Sensor sensor, const Vec3& velocity = {}) {
    Transform& at = sensor.transform;
    at = {view_.point(at.position), view_.rotation * at.rotation, at.scale * view_.scale};
    sensor.near_miss *= view_.scale;
    sensors_.add(sensor).value();
    strides_.push_back(view_.vector(velocity) / rate_);
  }

  Events hold(double seconds, Input input) {
    input.move = view_.direction(input.move);
    Events events;
    for (const long last = ticks_ + std::lround(seconds * rate_); ticks_ < last; ++ticks_) {
      move_sensors();
      const StepResult result = step(world_, settings_, state_, input, 1 / rate_, scratch_);
      sweep_.start(sensors_, memory_,
                   hit_shape ? travel_of(*hit_shape, state_, result) : travel_of(settings_, state_, result));
      while (const auto event = sweep_.next()) {
        const double time = (static_cast<double>(ticks_) + event->fraction) / rate_;
        events.push_back({event->type, event->sensor, time, event->clearance / view_.scale});
      }
    }
    return events;
  }

 private:
  void move_sensors() {
    sensors_.next_tick();
    for (SensorId id = 0; id < strides_.size(); ++id) {
      Transform next = sensors_.find(id)->transform;
      next.position += strides_[id];
      EXPECT_FALSE(sensors_.move_to(id, next));
    }
  }

  View view_;
  double rate_;
  World world_;
  CharacterSettings settings_;
  CharacterState state_;
  Scratch scratch_;
  Sensors sensors_;
  SensorMemory memory_;
  SensorSweep sweep_;
  std::vector<Vec3> strides_;
  long ticks_ = 0;
};

CharacterSettings running_at(double speed, double body_radius = radius, double jump_height = 1) {
  CharacterSettings settings = nimble;
  settings.run_speed = speed;
  settings.radius = body_radius;
  settings.jump_height = jump_height;
  return settings;
}

/// In a tunnel whose axis runs along X through `center`.
Sensor arc_at(const Vec3& center, double span = 90) {
  return {hazard, Arc{5, span, 0.28, 1.1}, {center, Rotation::about({0, 1, 0}, 90)}, band};
}

TEST(Spheres, HitWhenTheCentresComeWithinTheSumOfTheRadii) {
  for (const auto& [other, reach] : {std::pair(0.35, 0.8), std::pair(0.7, 1.15)}) {
    const auto pass = [&, other = other](double aside) {
      return pass_by({{-1000, 0, aside}, runner}, {2000, 0, 0}, {{}, other});
    };
    EXPECT_TRUE(pass(reach - 1e-9).hit);
    EXPECT_FALSE(pass(reach + 1e-9).hit);
    EXPECT_NEAR(pass(0).hit.value_or(0), (1000 - reach) / 2000, 1e-15);
    EXPECT_NEAR(pass(reach + 0.59).clearance, 0.59, 1e-12);
    EXPECT_TRUE(is_near_miss(pass(reach + 0.59), band));
    EXPECT_FALSE(is_near_miss(pass(reach + 0.61), band));
    EXPECT_FALSE(is_near_miss(pass(0), band));
  }
}

TEST(Arc, IsHitWhenItsWholeWindowIsCrossedInOneMove) {
  EXPECT_NEAR(pass_by({-0.75, 0, 0}, {0.75, 0, 0}, runner, root).hit.value_or(1), 0.02 / 1.5, 1e-12);
  EXPECT_FALSE(pass_by({-2.24, 0, 0}, {-0.74, 0, 0}, runner, root).hit);
}

TEST(Arc, IsMissedNarrowlyFromItsClearanceToTheTopOfTheBand) {
  const auto pass = [](double height) { return pass_by({-1, 0, height}, {1, 0, height}, runner, root); };
  EXPECT_TRUE(pass(1.099).hit);
  EXPECT_TRUE(is_near_miss(pass(1.101), band));
  EXPECT_TRUE(is_near_miss(pass(1.699), band));
  EXPECT_FALSE(is_near_miss(pass(1.701), band));
  EXPECT_NEAR(pass(1.5).clearance, 0.4, 1e-12);
}

TEST(Arc, NeedsAllThreeConditionsAtOneInstant) {
  // Each move meets every condition at some time, but never all together.
  EXPECT_FALSE(pass_by({-2, 0, 0}, {2, 0, 3.5}, runner, root).hit);
  EXPECT_TRUE(pass_by({-2, 0, 0}, {2, 0, 3.4}, runner, root).hit);
  EXPECT_FALSE(pass_by({-2, 0, 0}, {2, 160, 0}, runner, root).hit);
  EXPECT_FALSE(pass_by({0, 0, 3}, {0, 90, 0}, runner, root).hit);
}

TEST(Arc, WrapsRoundAndIsWidenedByTheBody) {
  const double edge = 45 + runner / 5 * 180 / std::numbers::pi;
  for (const auto [lap, side] : Cases(Numbers{-720, 0, 360}, Numbers{-1, 1})) {
    const auto at = [lap = lap, side = side](double angle) { return TunnelPoint{0, lap + side * angle, 0}; };
    EXPECT_TRUE(pass_by(at(edge - 1e-6), at(edge - 1e-6), runner, root).hit);
    EXPECT_FALSE(pass_by(at(edge + 1e-6), at(edge + 1e-6), runner, root).hit);
    EXPECT_TRUE(pass_by(at(300), at(60), runner, root).hit);
    EXPECT_FALSE(pass_by(at(100), at(-100), runner, root).hit);
    EXPECT_TRUE(pass_by(at(170), at(-50), runner, root).hit);
  }
}

TEST(Arc, IsMeasuredFromTheTunnelsAxis) {
  const TunnelPoint point = tunnel_point(root, {4, 0, 2});
  EXPECT_TRUE(is_near({point.depth, point.angle, point.height}, {2, 90, 1}, 0));
  EXPECT_TRUE(pass_by(marble, {0, -9.9, -1}, {0, -9.9, 1}, root).hit);
  EXPECT_FALSE(pass_by(marble, {0, -10.1, -1}, {0, -10.1, 1}, root).hit);
  EXPECT_FALSE(pass_by({-1, 0, -5.1}, {1, 0, -5.1}, runner, root).hit);
}

TEST(Pass, FindsNothingInBadNumbers) {
  EXPECT_FALSE(pass_by({{}, 1}, {not_a_number, 0, 0}, {{}, 1}).hit);
  EXPECT_FALSE(pass_by(TunnelPoint{}, TunnelPoint{}, -0.1, root).hit);
  EXPECT_FALSE(pass_by(marble, {}, {}, Sphere{{}, -0.1}).hit);
}

TEST(Runner, EntersAndLeavesAThinTriggerAtTheSameTimeAtAnyRate) {
  for (const auto [view, rate] : Cases(views(), rates())) {
    SensorRun trial(view, rate, running_at(120));
    trial.add({trigger, Box{{0.02, 4, 4}}, {{8.01, 2, 0}}});
    const Events events = trial.hold(0.3, forward);
    ASSERT_EQ(text_of(events), "enter:0 exit:0");
    EXPECT_NEAR(events[0].fraction * 120, 7.7, 1e-5);
    EXPECT_NEAR(events[1].fraction * 120, 8.32, 1e-3);
  }
}

TEST(Runner, TakesPickupsInOrderAndOnce) {
  for (const auto [view, rate] : Cases(views(), rates())) {
    SensorRun trial(view, rate, running_at(200));
    for (const double x : {5, 7, 3}) trial.add(ball_at(pickup, {x, 1, 0}, 0.35));
    EXPECT_EQ(text_of(trial.hold(0.05, forward)), "pickup:2 pickup:0 pickup:1");
    EXPECT_EQ(text_of(trial.hold(0.05, backward)), "");
  }
}

TEST(Runner, TakesNothingThroughAWall) {
  for (const auto [view, rate] : Cases(views(), rates())) {
    SensorRun trial(view, rate, running_at(200), flat_ground() + block({3, 0, -9}, {3.02, 4, 9}));
    trial.add(ball_at(pickup, {3.38, 1, 0}, 0.35));
    EXPECT_EQ(text_of(trial.hold(0.1, forward)), "");
  }
}

TEST(Runner, HitsOrNarrowlyMissesARock) {
  for (const auto [view, rate, gap, speed] :
       Cases(views(), Numbers{20, 144}, Numbers{-0.02, 0.02, 0.58, 0.62}, Numbers{4, 90})) {
    SensorRun trial(view, rate, running_at(speed));
    trial.add(ball_at(hazard, {6.7, 0.9, 1 + gap}, 0.7, band));
    const Events events = trial.hold(14 / speed, forward);
    ASSERT_EQ(text_of(events), gap < 0 ? "hit:0" : gap < band ? "near_miss:0" : "");
    if (gap < 0 || gap > band) continue;
    EXPECT_GT(events[0].fraction * speed, 6.7);
    EXPECT_NEAR(events[0].clearance, gap, 1e-6);
  }
}

TEST(Runner, IsTestedByItsHitShape) {
  for (const auto [view, height] : Cases(views(), Numbers{1.24, 1.27})) {
    SensorRun trial(view, 20, running_at(30));
    const Vec3 center{0, runner * view.scale, 0};
    trial.hit_shape = {center, center, runner * view.scale};
    trial.add(ball_at(pickup, {6.75, height, 0}, 0.35));
    EXPECT_EQ(text_of(trial.hold(0.5, forward)), height < 1.25 ? "pickup:0" : "");
  }
}

TEST(Runner, HitsOrClearsAnArcAlikeAtAnyRate) {
  for (const auto [view, rate, apex] : Cases(views(), rates(), Numbers{0, 1, 1.15, 1.4, 1.69, 2})) {
    SensorRun trial(view, rate, running_at(30, runner, apex));
    trial.add(arc_at({apex > 0 ? 30 * std::sqrt(apex / 10) : 6.75, 5, 0}));
    const Events events = trial.hold(1, apex > 0 ? running_jump : forward);
    ASSERT_EQ(text_of(events), apex < 1.1 ? "hit:0" : apex < 1.7 ? "near_miss:0" : "");
    EXPECT_NEAR(events.empty() ? 0 : events[0].clearance, apex > 1.1 && apex < 1.7 ? apex - 1.1 : 0, 0.01);
  }
}

TEST(Runner, PassesTheEndOfAnArcThatIsJustTooShort) {
  for (const auto [view, rate, span] : Cases(views(), rates(), Numbers{165, 175})) {
    SensorRun trial(view, rate, running_at(30, runner));
    trial.add(arc_at({6.75, 0, 5}, span));
    EXPECT_EQ(text_of(trial.hold(0.5, forward)), span > 170 ? "hit:0" : "");
  }
}

TEST(StillBody, IsHitByAFastShot) {
  for (const auto [view, rate] : Cases(views(), rates())) {
    SensorRun trial(view, rate, nimble);
    trial.add(ball_at(hazard, {22, 1, 0}, 0.1), {-300, 0, 0});
    const Events events = trial.hold(0.3, idle);
    ASSERT_EQ(text_of(events), "hit:0");
    EXPECT_NEAR(events[0].fraction, 21.6 / 300, 1e-8);
  }
}

TEST(FallingBody, MeetsNothingOnItsWayBackToTheSpawn) {
  CharacterSettings settings = running_at(4);
  settings.kill_y = -6;
  SensorRun trial({}, 20, settings, flat_ground(1));
  trial.add(ball_at(pickup, {1, -2, 0}));
  trial.add({hazard, Box{{40, 1, 40}}, {{0, -8, 0}}, 3});
  trial.add(ball_at(trigger, {0, 1, 0}));
  EXPECT_EQ(text_of(trial.hold(1.3, forward)), "enter:2 exit:2 enter:2");
}

}  // namespace worked_examples_test
}  // namespace surefoot::tests
