#include "surefoot/clock.hpp"

#include <gtest/gtest.h>

#include <string>

#include "support/cases.hpp"

namespace surefoot::tests {
namespace clock_test {

/// In `script`, 'v' presses the button, '^' releases it and '.' is a tick. Returns what the ticks saw.
std::string seen_by_ticks(const std::string& script) {
  ButtonLatch latch;
  std::string seen;
  for (const char action : script) {
    if (action == '.') {
      seen += latch.take() ? '1' : '0';
    } else {
      latch.gather(action == 'v');
    }
  }
  return seen;
}

TEST(Clock, YieldsExactly64TicksInEachSecondOfAnHour) {
  for (const int frame_rate : {20, 30, 60, 64, 144, 240}) {
    Clock clock;
    for (int second = 0; second < 3600; ++second) {
      int ticks = 0;
      for (int frame = 0; frame < frame_rate; ++frame) ticks += clock.advance(1.0 / frame_rate);
      ASSERT_EQ(ticks, 64) << frame_rate << " frames a second, second " << second;
    }
  }
}

TEST(Clock, YieldsOneTickEveryFrameWhenTheRatesAreEqual) {
  for (int rate = 10; rate <= 240; ++rate) {
    Clock clock = Clock::create({.tick_rate = 1.0 * rate}).value();
    for (int frame = 0; frame < 1000; ++frame) ASSERT_EQ(clock.advance(1.0 / rate), 1) << rate;
  }
}

TEST(Clock, DrawsSteadyMotionSteadilyThroughJitteringFrames) {
  Random random(1);
  Clock clock;
  double time = 0;
  double ticks = 0;
  for (int frame = 0; frame < 10'000; ++frame) {
    const double seconds = random.magnitude(0.001, 0.1);
    time += seconds;
    ticks += clock.advance(seconds);
    const Vec3 drawn =
        interpolate(Vec3{(ticks - 1) * clock.dt(), 0, 0}, Vec3{ticks * clock.dt(), 0, 0}, clock.fraction());
    ASSERT_NEAR(drawn.x, time - clock.dt(), 1e-9);
  }
}

TEST(Clock, DropsMostOfAStallAndOwesNothingAfter) {
  Clock clock;
  EXPECT_EQ(clock.advance(3600), 16);
  EXPECT_EQ(clock.advance(infinity), 16);
  EXPECT_EQ(clock.advance(1.0 / 64), 1);
}

TEST(Clock, IgnoresTimeThatIsNegativeOrNotANumber) {
  Clock clock;
  EXPECT_EQ(clock.advance(1.0 / 128), 0);
  EXPECT_EQ(clock.advance(-1), 0);
  EXPECT_EQ(clock.advance(not_a_number), 0);
  EXPECT_EQ(clock.fraction(), 0.5);
}

TEST(Clock, NamesABadSetting) {
  for (const double bad : {0.0, -1.0, infinity, not_a_number}) {
    EXPECT_TRUE(Clock::create({.tick_rate = bad}).error().message.starts_with("tick_rate: "));
    EXPECT_TRUE(Clock::create({.max_frame_time = bad}).error().message.starts_with("max_frame_time: "));
  }
}

TEST(Interpolation, TurnsAPoseTheShortWayRound) {
  const Transform before{{0, 0, 0}, Rotation::about({0, 1, 0}, 170), {1, 1, 1}};
  const Transform after{{2, 0, 0}, Rotation::about({0, 1, 0}, -170), {3, 3, 3}};
  EXPECT_TRUE(is_near(transform_point(interpolate(before, after, 0.5), {0, 0, 1}), {1, 0, -2}, 1e-9));
  EXPECT_EQ(interpolate(before, after, 0), before);
  EXPECT_EQ(interpolate(before, after, 1), after);
}

TEST(ButtonLatch, AddsNoDelayToAnOrdinaryPress) { EXPECT_EQ(seen_by_ticks(".vv..v.^."), "01110"); }
TEST(ButtonLatch, KeepsAPressShorterThanATick) { EXPECT_EQ(seen_by_ticks(".v^..."), "0100"); }
TEST(ButtonLatch, KeepsAReleaseAndNewPressBetweenTwoTicks) { EXPECT_EQ(seen_by_ticks("v.^v..."), "1011"); }

TEST(ButtonLatch, ReplaysAtMostTwoTapsAndEndsAsTheHandDid) {
  EXPECT_EQ(seen_by_ticks("v^v^v^v^v^......"), "101000");
  EXPECT_EQ(seen_by_ticks("v^v^v^v^v......"), "101111");
}

TEST(InputLatch, LatchesTheNamedButtonsAndKeepsTheLatestOfTheRest) {
  struct Controls : Input {
    bool use = false;
  };
  InputLatch<Controls, &Controls::jump, &Controls::use> latch;
  latch.gather({{.move = {1, 0, 0}, .jump = true, .walk = true}, true});
  latch.gather({{.move = {0, 0, 1}}, true});
  const Controls first = latch.take();
  const Controls second = latch.take();
  EXPECT_EQ(first, (Input{.move = {0, 0, 1}, .jump = true}));
  EXPECT_EQ(second, (Input{.move = {0, 0, 1}}));
  EXPECT_TRUE(first.use && second.use);
}

}  // namespace clock_test
}  // namespace surefoot::tests
