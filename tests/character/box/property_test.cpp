#include <cmath>
#include <cstdlib>

#include "character/box/runner.hpp"

namespace surefoot::tests {
namespace property_test {

constexpr int ticks_a_trial = 250;

/// SUREFOOT_PROPERTY_STEPS makes a longer run.
int trials() {
  const char* steps = std::getenv("SUREFOOT_PROPERTY_STEPS");  // NOLINT(concurrency-mt-unsafe)
  return static_cast<int>((steps != nullptr ? std::strtol(steps, nullptr, 10) : 30'000) / ticks_a_trial);
}

CharacterSettings random_body(Random& random) {
  CharacterSettings settings = probe_body();
  settings.probes = {random.between(0.15, 0.5), random.between(0.1, 0.9), random.between(0.1, 0.6),
                     random.between(0, 0.9)};
  settings.probes->grid = random.chance(0.2) ? 1.0 / 256 : 0;
  settings.radius = settings.probes->half_width;
  settings.step_height = random.between(0, 0.6);
  settings.max_slope = random.between(15, 70);
  settings.run_speed = random.magnitude(0.5, random.chance(0.2) ? 1000 : 20);
  settings.run_up_time = random.chance(0.5) ? 0 : 0.2;
  settings.kill_y = -6;
  return settings;
}

/// The same box without its probes.
CharacterSettings walking_body(Random& random, CharacterSettings settings) {
  settings.box = settings.box_extents();
  settings.probes.reset();
  if (random.chance(0.2)) settings.box->heading = random.between(-180, 180);
  return settings;
}

Scene random_scene(Random& random) {
  const double roughness = random.between(0, 2.5);
  const Scene ground =
      random.chance(0.5) ? rough_ground(random, 8, 7, roughness) : random_terrain(random, 8, 7, roughness);
  const Scene things = clutter(random, 14, 6);
  Scene scene = ground + (random.chance(0.7) ? as_level(things) : things);
  for (const double degrees : {0, 90, 180, 270}) {
    const Scene wall = quad({6.5, -9, -7}, {6.5, 20, -7}, {6.5, 20, 7}, {6.5, -9, 7});
    scene += placed(wall, {.rotation = Rotation::about({0, 1, 0}, degrees)});
  }
  return scene;
}

void play_at_random(Runner& runner, Random& random) {
  for (int burst = 0; burst < ticks_a_trial / 5; ++burst) {
    Input input{random.chance(0.9) ? random.direction() * 2 : Vec3{}, random.chance(0.25), random.chance(0.1)};
    if (random.chance(0.15)) input.facing = random.between(-180, 180);
    runner.play(5, input);
  }
}

/// Whether the body has probes.
class AnyBox : public testing::TestWithParam<bool> {};
INSTANTIATE_TEST_SUITE_P(, AnyBox, testing::Bool(),
                         [](const auto& one) { return one.param ? "WithProbes" : "Walking"; });

Runner trial(std::uint64_t seed, const View& view, bool with_notes = false) {
  Random random(seed);
  const Scene scene = random_scene(random);
  const CharacterSettings body = random_body(random);
  Runner runner(view, scene, AnyBox::GetParam() ? body : walking_body(random, body), {0, 5, 0});
  runner.scratch.keep_notes(with_notes);
  if (seed % 4 == 0) {
    for (std::size_t solid = 1; solid < 6; ++solid) {
      const Vec3 velocity = random.point(2);
      runner.drive(solid, velocity, random.between(-200, 200));
    }
  }
  play_at_random(runner, random);
  return runner;
}

TEST_P(AnyBox, NeverOverlapsOrCrossesTheStillLevelAndNeverAllocates) {
  int grounded_ticks = 0;
  for (int seed = 0; seed < trials() && !HasFailure(); ++seed) {
    const View& view = standard_views()[seed / 4 % standard_views().size()];
    SCOPED_TRACE(testing::Message() << "seed " << seed << " in " << view);
    const Runner runner = trial(seed, view);
    EXPECT_EQ(runner.allocations, 0);
    grounded_ticks += ticks_a_trial - runner.ticks_in_air;
  }
  EXPECT_GT(grounded_ticks, trials() * ticks_a_trial / 5);
}

TEST_P(AnyBox, ThatIsLeftAloneComesToRestOnTheGroundAndStaysThere) {
  for (int seed = 1; seed < trials() / 2 && !HasFailure(); seed += 2) {
    const View& view = standard_views()[seed / 2 % standard_views().size()];
    SCOPED_TRACE(testing::Message() << "seed " << seed << " in " << view);
    Runner runner = trial(seed, view);
    runner.play(150);
    const Vec3 rest = runner.state.position;
    runner.ticks_in_air = 0;
    runner.play(9);
    // One that is falling through a hole in the ground is let be.
    const bool has_fallen = runner.count(EventType::respawn) > 0 || runner.position().y < -6;
    if (has_fallen && length(runner.state.position - rest) > 0.1 * view.scale) continue;
    EXPECT_EQ(runner.ticks_in_air, 0) << "at " << runner.position();
    EXPECT_EQ(runner.state.position, rest) << length(runner.state.position - rest) / view.scale;
  }
}

TEST_P(AnyBox, IsNeverCaughtOnGroundThatIsWalkableAllOver) {
  for (int seed = 0; seed < trials() && !HasFailure(); ++seed) {
    const View& view = standard_views()[seed % standard_views().size()];
    SCOPED_TRACE(testing::Message() << "seed " << seed << " in " << view);
    Random random(seed);
    CharacterSettings settings = probe_body();
    settings.run_speed = random.magnitude(0.3, 12);
    if (!GetParam()) settings = walking_body(random, settings);
    Runner runner(view, rough_ground(random, 16, 8, 0.6), settings, {0, 0.7, 0});
    runner.play(15);
    runner.ticks_in_air = 0;
    for (int burst = 0; burst < 12; ++burst) {
      const Vec3 from = runner.position();
      const double degrees = length(from) > 4 ? atan2_degrees(-from.x, -from.z) : random.between(-180, 180);
      const Vec3 way{sin_degrees(degrees), 0, cos_degrees(degrees)};
      runner.play(6, {.move = way});
      const Vec3 wanted = from + way * (settings.run_speed / 5);
      // Without probes the speed is measured along the ground, and a turn may shift the box.
      const double leeway = GetParam() ? 0.01 : 0.01 + settings.run_speed / 5 * (1 - cos_degrees(35));
      ASSERT_TRUE(is_near(runner.position(), {wanted.x, runner.position().y, wanted.z}, leeway)) << "from " << from;
    }
    EXPECT_EQ(runner.ticks_in_air, 0);
  }
}

TEST_P(AnyBox, GivesTheSameBitsInAWorldScaledByAPowerOfTwoAndWithNotes) {
  for (std::uint64_t seed = 0; seed < 8; ++seed) {
    const Runner plain = trial(seed, {});
    EXPECT_EQ(trial(seed, {}, true).state, plain.state) << seed;
    for (const double scale : {1.0 / 64, 1024.0})
      EXPECT_EQ(trial(seed, {.scale = scale}).position(), plain.position()) << seed;
  }
}

TEST(AnyBoxBody, EntersAMovingSensorWhenAFineSamplingSaysSo) {
  constexpr int samples = 400;
  int entries = 0;
  for (std::uint64_t seed = 0; seed < 150; ++seed) {
    Random random(seed);
    const CharacterSettings settings = random_body(random);
    const Vec3 up = random.direction();
    CharacterState state = place(World(), settings, {}, up, random.between(-180, 180));
    const Box box = box_of(settings, state);
    ASSERT_TRUE(is_near(rotate(box.rotation, {0, 1, 1}), state.up + state.forward, 1e-12));
    const Capsule rod{random.point(1.5), random.point(1.5), random.between(0.01, 0.3)};
    const Movement movement{{random.point(2)}, {random.point(2), random.rotation()}};
    const Leg leg{random.point(2), random.point(2), 0, 1};
    const auto gap_at = [&](double share) {
      const Transform pose = pose_at(movement, share);
      const Box there{box.size, box.center + leg.from + (leg.to - leg.from) * share, box.rotation};
      return separation(Capsule{transform_point(pose, rod.a), transform_point(pose, rod.b), rod.radius}, there)
          .distance;
    };

    Sensors sensors;
    ASSERT_FALSE(sensors.set_movement(sensors.add({.shape = rod}).value(), movement));
    SensorMemory memory(sensors);
    SensorSweep sweep(sensors);
    ASSERT_TRUE(sweep.start(sensors, memory, travel_of(settings, state, {.legs = {&leg, 1}})));
    const auto entry = sweep.next();
    entries += entry ? 1 : 0;
    EXPECT_TRUE(!entry || gap_at(entry->fraction) < 1e-9) << seed;
    const double until = entry ? entry->fraction : 1;
    for (int sample = 0; sample < until * samples; ++sample) ASSERT_GT(gap_at(1.0 * sample / samples), -1e-3) << seed;
  }
  EXPECT_GT(entries, 30);
}

}  // namespace property_test
}  // namespace surefoot::tests
