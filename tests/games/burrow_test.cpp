#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>
#include <vector>

#include "burrow.hpp"
#include "games/burrow_game.hpp"

namespace surefoot::games {
namespace burrow_test {

using namespace viewer;
using burrow::Pad;

double height_of(const burrow::Run& run) {
  return burrow::tunnel_radius - std::hypot(run.hero.position.x, run.hero.position.y);
}

void press(burrow::Run& run, const Pad& pad) {
  run.latch.gather(pad);
  run.tick();
}

/// Lets the autopilot play until the next row is of the kind asked for, and half a second away.
burrow::Run approaching(bool root, double from_depth) {
  burrow::Run run(1);
  const auto is_there = [&] {
    const burrow::Row& row = run.rows.front();
    const double seconds = (row.depth - run.hero.position.z) / burrow::speed_at(row.depth);
    return row.depth > from_depth && row.has_root == root && seconds > 0.45 && seconds < 0.5;
  };
  while (!is_there() && run.tally.lives > 0) press(run, autopilot(run));
  return run;
}

/// Passes the next row in its lane, with a tap of the button at each of these seconds before it. Returns the peak.
double pass(burrow::Run& run, std::vector<double> taps) {
  const double depth = run.rows.front().depth;
  double peak = 0;
  while (run.hero.position.z < depth + 3) {
    const bool is_due = !taps.empty() && depth - run.hero.position.z < taps.front() * burrow::speed_at(depth);
    if (is_due) taps.erase(taps.begin());
    press(run, {.steer = autopilot(run).steer, .jump = is_due});
    peak = std::max(peak, height_of(run));
  }
  return peak;
}

TEST(Burrow, AJumpPeaksAt169CentimetresAllRoundTheTunnel) {
  for (const int ticks_of_steering : {0, 55, 110, 170}) {
    burrow::Run run(1);
    run.grace = infinity;
    for (int tick = 0; tick < ticks_of_steering + 20; ++tick) press(run, {.steer = tick < ticks_of_steering ? 1.0 : 0});
    const double ground = height_of(run);
    double peak = 0;
    for (int tick = 0; tick < 50; ++tick) {
      press(run, {.jump = tick == 0});
      peak = std::max(peak, height_of(run) - ground);
    }
    EXPECT_NEAR(peak, 1.69, 0.005) << ticks_of_steering;
    EXPECT_TRUE(run.hero.grounded);
  }
}

TEST(Burrow, AJumpIsAsHighWhileSteering) {
  burrow::Run run(1);
  run.grace = infinity;
  double peak = 0;
  for (int tick = 0; tick < 100; ++tick) {
    press(run, {.steer = 1, .jump = tick == 40});
    peak = std::max(peak, height_of(run));
  }
  EXPECT_NEAR(peak, 1.69, 0.05);
}

TEST(Burrow, SteeringGoesRightRoundWithoutLeavingTheWall) {
  burrow::Run run(1);
  run.grace = infinity;
  double turned = 0;
  for (int tick = 0; tick < 4 * 64; ++tick) {
    press(run, {.steer = -1});
    turned += std::remainder(burrow::angle_of(run.hero.position) - burrow::angle_of(run.before), 360.0);
    ASSERT_TRUE(run.hero.grounded) << tick;
  }
  EXPECT_GT(turned, 360);
}

TEST(Burrow, ARootCostsALifeAndOneJumpOverItIsWorth50) {
  for (const double depth : {0.0, 2000.0}) {
    burrow::Run walker = approaching(true, depth);
    pass(walker, {});
    EXPECT_EQ(walker.tally.lives, 2);

    burrow::Run jumper = approaching(true, depth);
    const burrow::Tally before = jumper.tally;
    pass(jumper, {0.33});
    EXPECT_EQ(jumper.tally.lives, 3);
    EXPECT_EQ(jumper.tally.score - before.score - 10 * (jumper.tally.carrots - before.carrots), 50);
  }
}

TEST(Burrow, ASecondJumpIsHigherSafeAndUnrewardedAndThereIsNoThird) {
  for (const double depth : {0.0, 2000.0}) {
    burrow::Run run = approaching(true, depth);
    const int near_misses = run.tally.near_misses;
    const double peak = pass(run, {0.45, 0.2});
    EXPECT_GT(peak, 2.8);
    EXPECT_EQ(run.tally.lives, 3);
    EXPECT_EQ(run.tally.near_misses, near_misses);

    burrow::Run greedy = approaching(true, depth);
    EXPECT_EQ(pass(greedy, {0.45, 0.2, 0.05}), peak);
  }
}

TEST(Burrow, ARockIsHitBrushedOrMissedByHowWideTheHeroGoes) {
  std::string outcomes;
  for (int wide = 0; wide <= 30; ++wide) {
    burrow::Run run = approaching(false, 30);
    const burrow::Tally before = run.tally;
    run.rows.front().lane += wide;
    pass(run, {});
    const char outcome = run.tally.lives < 3 ? 'H' : run.tally.near_misses > before.near_misses ? 'N' : '-';
    if (!outcomes.ends_with(outcome)) outcomes += outcome;
  }
  EXPECT_EQ(outcomes, "-NH");
}

TEST(Burrow, IsAlwaysPassableAndSpeedsUpTo30) {
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    burrow::Run run(seed);
    double fastest = 0;
    while (run.tally.ticks < 150 * 64) {
      press(run, autopilot(run));
      fastest = std::max(fastest, (run.hero.position.z - run.before.z) * 64);
    }
    EXPECT_EQ(run.tally.lives, 3) << seed;
    EXPECT_NEAR(fastest, 30, 0.3) << seed;
    EXPECT_GT(run.tally.carrots, 400) << seed;
    EXPECT_EQ(run.tally.score, 10 * run.tally.carrots + 50 * run.tally.near_misses);
  }
}

TEST(Burrow, EndsAfterThreeHitsAndThenScoresNothing) {
  burrow::Run run(3);
  while (run.tally.lives > 0 && run.tally.ticks < 120 * 64) run.tick();
  ASSERT_EQ(run.tally.lives, 0);
  EXPECT_FALSE(run.memory.is_on(run.events.back().sensor)) << "what was hit would hide the hero";
  const int score = run.tally.score;
  for (int tick = 0; tick < 128; ++tick) press(run, {.steer = 1, .jump = tick % 2 == 0});
  EXPECT_EQ(run.hero.position.z, run.before.z);
  EXPECT_EQ(run.tally.score, score);
}

TEST(Burrow, PlaysTheSameAt20FramesASecond) {
  const auto play = [](std::uint64_t seed, int frame_rate) {
    burrow::Run run(seed);
    for (int frame = 0; frame < 100 * frame_rate; ++frame) {
      run.advance(1.0 / frame_rate, [&] { run.latch.gather(autopilot(run)); });
    }
    return std::pair(run.hero, run.tally);
  };
  EXPECT_EQ(play(5, 20), play(5, 144));
  EXPECT_NE(play(5, 20), play(6, 20));
}

TEST(Burrow, ATapShorterThanAFrameIsOneWholeJump) {
  burrow::Run run(1);
  run.latch.gather({.jump = true});
  run.latch.gather({});
  double peak = 0;
  for (int frame = 0; frame < 15; ++frame) run.advance(1.0 / 20, [&] { peak = std::max(peak, height_of(run)); });
  EXPECT_NEAR(peak, 1.69, 0.03);
}

RenderScene play_frames(Playable& playable, int frames, const Overlays& overlays = {}) {
  RenderScene scene;
  for (int frame = 0; frame < frames; ++frame) {
    scene = {};
    playable.advance(0.05);
    playable.show({}, 0.05, 16.0 / 9, overlays, scene);
  }
  return scene;
}

TEST(TheBurrowGame, SteersToTheRightOfTheScreenAndRollsTheCameraWithTheHero) {
  const auto playable = make_burrow(1);
  const RenderScene start = play_frames(*playable, 1);
  playable->gather({.right = 1});
  play_frames(*playable, 18);
  playable->gather({});
  const RenderScene later = play_frames(*playable, 10);
  EXPECT_GT(dot(later.focus - start.focus, start.view.right), 4);
  EXPECT_GT(dot(later.view.up, later.up), 0.98);
  EXPECT_LT(dot(later.view.up, start.view.up), 0.3);
}

TEST(TheBurrowGame, PlaysItselfAndTellsOfEachNearMissOnce) {
  const auto playable = make_burrow(1);
  playable->set_autoplay(true);
  play_frames(*playable, 400);
  const HudStatus status = playable->take_status();
  ASSERT_FALSE(status.popups.empty());
  EXPECT_EQ(status.counters.at(0), "Lives 3");
  EXPECT_EQ(status.counters.at(2), "Near misses " + std::to_string(status.popups.size()));
  EXPECT_TRUE(playable->take_status().popups.empty());
}

TEST(TheBurrowGame, StartsAgainOnAJumpButNotAtOnceAfterTheEnd) {
  const auto playable = make_burrow(3);
  for (int tick = 0; tick < 120 * 64 && playable->take_status().banner.empty(); ++tick) playable->step_once();
  playable->gather({.jump = true});
  playable->gather({});
  playable->advance(0.1);
  EXPECT_TRUE(playable->take_status().banner.starts_with("Game over"));
  play_frames(*playable, 20);
  playable->gather({.jump = true});
  EXPECT_EQ(playable->take_status().tick, 0);
  EXPECT_EQ(playable->take_status().banner, "");
}

TEST(TheBurrowGame, DrawsEachOverlayOnlyOnRequest) {
  const auto playable = make_burrow(1);
  EXPECT_TRUE(play_frames(*playable, 2).lines.empty());
  for (const Overlays& one :
       std::vector<Overlays>{{.hit_shapes = true}, {.contacts = true}, {.probes = true}, {.path = true}}) {
    EXPECT_FALSE(play_frames(*playable, 2, one).lines.empty());
  }
  EXPECT_EQ(play_frames(*playable, 1, {.slopes = true}).slope_limit, 45);
}

}  // namespace burrow_test
}  // namespace surefoot::games
