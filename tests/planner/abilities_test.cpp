// The planner and the survey, with abilities, ladders, water, surfaces and a game's own modes.

#include <gtest/gtest.h>

#include <functional>
#include <memory>

#include "planner/replayed.hpp"
#include "scenes/sketch.hpp"
#include "support/sanitized.hpp"
#include "surefoot/modes.hpp"
#include "surefoot/route.hpp"
#include "surefoot/survey.hpp"

namespace surefoot {
namespace abilities_test {

using scenes::Sketch;

/// A corridor with a gap in its floor from x = 4, and then the goal on ground at `height`.
Sketch crossing(double gap, double height) {
  Sketch sketch;
  sketch.corridor(gap + 10);
  sketch.box({4 + gap, -1, -2}, {gap + 10, height, 2});
  sketch.goal({gap + 8, height, 0});
  return sketch;
}

void add_ladder(Sketch& sketch, double x, double bottom, double top) {
  LevelObject& ladder = sketch.box({x - 0.6, bottom, -0.1}, {x + 0.4, top, 0.1});
  ladder.rotation = Vec3{0, -90, 0};
  ladder.role = Role::ladder;
}

void add_pad(Sketch& sketch, const Vec3& velocity) {
  sketch.box({2, 0, -0.5}, {3, 0.2, 0.5}, "pad").role = Role::trigger;
  sketch.level.rules.push_back({.on = GameEventType::enter, .object = "pad", .launch = velocity});
}

/// Falls slowly while a button that it does not tell of is held.
class Parachute final : public Mode {
 public:
  Parachute() : Mode("parachute") {}

  bool is_active(ModeTick& tick) const override { return tick.input.buttons[5] && !tick.body.grounded; }
  void move(ModeTick& tick) const override { tick.request.max_fall_speed = tick.settings.height / 8; }
};

struct Barrier {
  const char* name;
  Sketch sketch;
  std::function<void(Sketch&)> give_the_means;
};

std::vector<Barrier> obstacles() {
  Sketch shaft = crossing(0, 6);
  shaft.box({-2, 2.5, -2}, {2.2, 9, 2});
  Sketch flooded = crossing(10, 0);
  flooded.level.kill_y = -20;
  flooded.box({3, -6, -2}, {15, -5, 2});
  flooded.box({3, -5, -2}, {4, -1, 2});
  flooded.box({14, -5, -2}, {15, -1, 2});
  flooded.box({8, -3, -2}, {10, 9, 2});
  Sketch belt = crossing(8, 0);
  belt.box({4, -1, -2}, {12, 0, 2}).surface.velocity = Vec3{-5, 0, 0};
  belt.hero().jump_height = 0;
  return {
      {"air jump", crossing(0, 1.6), [](Sketch& sketch) { sketch.hero().air_jumps = 1; }},
      {"air jumps over a gap", crossing(6.5, 0), [](Sketch& sketch) { sketch.hero().air_jumps = 2; }},
      {"mantle", crossing(0, 2.2), [](Sketch& sketch) { sketch.hero().mantle_height = 1.5; }},
      {"sprint", crossing(4.5, 0), [](Sketch& sketch) { sketch.hero().sprint_speed = 8; }},
      {"dash", crossing(5.5, 0), [](Sketch& sketch) { sketch.hero().dash.emplace(); }},
      {"all at once", crossing(9, 2.4),
       [](Sketch& sketch) {
         sketch.hero().sprint_speed = 8;
         sketch.hero().air_jumps = 1;
         sketch.hero().mantle_height = 1.5;
         sketch.hero().dash.emplace();
       }},
      {"wall jump", shaft, [](Sketch& sketch) { sketch.hero().wall_jump.emplace(); }},
      {"ladder", crossing(0, 6), [](Sketch& sketch) { add_ladder(sketch, 4, 0, 6); }},
      {"ladder over a gap", crossing(2, 6), [](Sketch& sketch) { add_ladder(sketch, 6, 1, 6); }},
      {"dive", flooded,
       [](Sketch& sketch) {
         sketch.box({4, -5, -2}, {14, -0.25, 2}).role = Role::water;
       }},
      {"pad", crossing(0, 5),
       [](Sketch& sketch) {
         add_pad(sketch, {0, 16, 0});
       }},
      {"sprint against a belt", belt, [](Sketch& sketch) { sketch.hero().sprint_speed = 8; }},
      {"a mode with no hints", crossing(10, 0),
       [](Sketch& sketch) { sketch.level.modes = {std::make_shared<Parachute>()}; }},
  };
}

testing::AssertionResult has_route(const Level& level, std::uint64_t budget = 4'000'000) {
  const Route route = solve(Game::start(level).value(), {.budget = budget}).value();
  if (!route.found) return testing::AssertionFailure() << "not found: " << route.obstacle.description;
  if (!tests::Replayed(level, route.inputs).ends_with("goal:end")) ADD_FAILURE() << "the route does not replay";
  return testing::AssertionSuccess();
}

TEST(Planner, PassesEachObstacleOnlyWithTheMeansToPassIt) {
  for (Barrier& obstacle : obstacles()) {
    if (!tests::is_sanitized) {
      EXPECT_FALSE(has_route(obstacle.sketch.level, 100'000)) << obstacle.name;
    }
    obstacle.give_the_means(obstacle.sketch);
    EXPECT_TRUE(has_route(obstacle.sketch.level)) << obstacle.name;
  }
}

TEST(Planner, UsesAbilitiesAtAnySizeAndUnderAnyUpDirection) {
  for (Barrier& obstacle : obstacles()) {
    obstacle.give_the_means(obstacle.sketch);
    obstacle.sketch.level.kill_y.reset();
    const scenes::View view{.scale = 1.0 / 6, .rotation = Rotation::about({1, 0.3, 0.6}, 115)};
    EXPECT_TRUE(has_route(scenes::seen_in(view, obstacle.sketch.level))) << obstacle.name;
  }
}

TEST(Planner, CrossesIceMudAndBelts) {
  for (const LevelSurface& surface :
       {LevelSurface{.grip = 0.02}, LevelSurface{.speed_scale = 0.1}, LevelSurface{.velocity = Vec3{-3, 0, 1}}}) {
    Sketch sketch = crossing(8, 0);
    sketch.box({4, -1, -2}, {12, 0, 2}).surface = surface;
    sketch.hero().jump_height = 0;
    sketch.hero().run_up_time = 0.1;
    EXPECT_TRUE(has_route(sketch.level));
  }
}

Survey survey_of(const Sketch& sketch) {
  return survey(Game::start(sketch.level).value(), {.budget = 2'000'000}).value();
}

TEST(Survey, CallsAWallThatAnAirJumpClearsALeak) {
  Sketch yard;
  yard.floor(2);
  for (const double side : {-2.2, 2.0}) {
    yard.box({side, 0, -2.2}, {side + 0.2, 1.5, 2.2});
    yard.box({-2.2, 0, side}, {2.2, 1.5, side + 0.2});
  }
  EXPECT_TRUE(survey_of(yard).leaks.empty());
  yard.hero().air_jumps = 1;
  const Survey found = survey_of(yard);
  ASSERT_FALSE(found.leaks.empty());
  EXPECT_TRUE(tests::Replayed(yard.level, found.leaks[0].inputs).ends_with("respawn"));
}

TEST(Survey, CallsAHoleAPitOnlyIfNoAbilityLadderOrWaterLeadsOutOfIt) {
  Sketch hole;
  hole.corridor(7);
  hole.box({3, -3, -2}, {7, -2, 2});
  hole.box({3, -2, -2}, {4, -1, 2});
  hole.goal({0, 0, 1.5});
  const auto pits_with = [&](const std::function<void(Sketch&)>& change) {
    Sketch sketch = hole;
    change(sketch);
    const Survey found = survey_of(sketch);
    EXPECT_TRUE(found.is_complete);
    return found.pits.size();
  };
  EXPECT_EQ(pits_with([](Sketch&) {}), 1U);
  EXPECT_EQ(pits_with([](Sketch& sketch) { sketch.hero().mantle_height = 1.5; }), 0U);
  EXPECT_EQ(pits_with([](Sketch& sketch) { sketch.box({4, -2, -2}, {7, -0.3, 2}).role = Role::water; }), 0U);
  EXPECT_EQ(pits_with([](Sketch& sketch) { sketch.box({4, -2, -2}, {7, -0.6, 2}).role = Role::water; }), 1U);
  EXPECT_EQ(pits_with([](Sketch& sketch) {
              add_ladder(sketch, 4.2, -2, 0);
              sketch.level.objects.back().rotation = Vec3{0, 90, 0};
            }),
            0U);
}

TEST(Survey, CallsADeepPoolWithHighBanksAPitInALevelWithNoGoal) {
  Sketch pool;
  pool.corridor(7);
  pool.level.kill_y = -20;
  pool.box({3, -11, -2}, {7, -10, 2});
  for (const double x : {3.0, 7.0}) pool.box({x, -10, -2}, {x + 1, -1, 2});
  for (const double z : {-3.0, 2.0}) pool.box({3, -10, z}, {8, -1, z + 1});
  pool.box({4, -10, -2}, {7, -1.5, 2}).role = Role::water;
  const Survey found = survey_of(pool);
  ASSERT_EQ(found.pits.size(), 1U);
  EXPECT_NEAR(found.pits[0].area, 12, 8);
}

TEST(Survey, CallsASeaWithNoBedOneLeakAndNamesIt) {
  Sketch island;
  island.floor(1);
  island.box({-8, -3, -8}, {8, -0.25, 8}, "sea").role = Role::water;
  const Survey found = survey_of(island);
  ASSERT_TRUE(!found.leaks.empty() && found.leaks.size() <= 2) << found.leaks.size();
  for (const SurveyLeak& leak : found.leaks) EXPECT_EQ(leak.object, island.level.objects.size() - 1);
}

TEST(Survey, FindsALeakByAJumpFromALadder) {
  Sketch yard;
  yard.floor(2);
  for (const double side : {-2.2, 2.0}) {
    yard.box({side, 0, -2.2}, {side + 0.2, side > 0 ? 4.5 : 9, 2.2});
    yard.box({-2.2, 0, side}, {2.2, 9, side + 0.2});
  }
  add_ladder(yard, 2, 0, 3);
  EXPECT_TRUE(survey_of(yard).leaks.empty());
  yard.level.objects.pop_back();
  add_ladder(yard, 2, 0, 4);
  // A post above the ladder bars the jump straight ahead.
  yard.box({2, 4.5, -0.6}, {2.2, 9, 0.6});
  const Survey found = survey_of(yard);
  ASSERT_FALSE(found.leaks.empty());
  EXPECT_TRUE(tests::Replayed(yard.level, found.leaks[0].inputs).ends_with("respawn"));
}

}  // namespace abilities_test
}  // namespace surefoot
