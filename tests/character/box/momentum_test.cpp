// The probe body under launches and against moving parts of the level.

#include "character/box/runner.hpp"

namespace surefoot::tests {
namespace momentum_test {

constexpr Input ahead{.move = {1, 0, 0}};

TEST(ProbeBody, FliesTheArcOfALaunch) {
  for (const auto& [view, stick] : Cases(views(), Numbers{0, 1})) {
    Runner runner(view, as_level(flat_ground()));
    runner.play(2);
    runner.state.velocity = view.vector({12, 15, 0});
    runner.play(30, {.move = {stick, 0, 0}});
    EXPECT_FALSE(runner.state.grounded);
    EXPECT_NEAR(runner.position().x, 12, 0.01);
  }
}

TEST(ProbeBody, IsMovedByAKnockBackAndThenStops) {
  for (const auto& [view] : Cases(views())) {
    Runner runner(view, as_level(flat_ground()));
    runner.play(2);
    runner.state.velocity = view.vector({10, 0, 0});
    runner.play(30);
    EXPECT_NEAR(runner.position().x, 1.25, 0.2);
    EXPECT_TRUE(is_near(view.vector_back(runner.state.velocity), {}, 1e-6));
  }
}

TEST(ProbeBody, KeepsThePaceOfASlowerWall) {
  for (const auto& [view, speed] : Cases(views(), Numbers{0.2, 1, 3})) {
    Runner runner(view, as_level(block({1, 0, -9}, {2, 3, 9}) + flat_ground()));
    runner.drive(0, {speed, 0, 0});
    runner.play(60, ahead);
    for (int tick = 0; tick < 15; ++tick) {
      const double before = runner.position().x;
      runner.play(1, ahead);
      ASSERT_NEAR((runner.position().x - before) * runner.rate, speed, 0.02 * speed);
    }
  }
}

TEST(ProbeBody, WalksOutFromUnderAPress) {
  for (const auto& [view, depth, way] : Cases(views(), Numbers{0.02, 0.2, 1, 2}, Numbers{1, -1})) {
    Runner runner(view, as_level(block({-2, 1.85, -2}, {2, 4, 2}) + flat_ground()), probe_body(), {-0.5, 0, 0.8});
    runner.drive(0, {0, -0.05 - depth, 0});
    runner.play(30);
    ASSERT_TRUE(runner.state.crushed);
    runner.drive(0, {0, -0.01, 0});
    runner.play(45, {.move = {way, 0, 0}});
    EXPECT_FALSE(runner.state.crushed);
    EXPECT_GT(runner.position().x * way, 4);
  }
}

}  // namespace momentum_test
}  // namespace surefoot::tests
