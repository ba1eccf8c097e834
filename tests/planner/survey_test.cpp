#include "surefoot/survey.hpp"

#include <gtest/gtest.h>

#include "planner/replayed.hpp"
#include "scenes/puzzles.hpp"

namespace surefoot {
namespace survey_test {

using tests::Replayed;

Survey survey_of(const Level& level, const SurveyOptions& options = {}) {
  return survey(Game::start(level).value(), options).value();
}

/// A closed corridor whose floor is missing from 4 to 7.5, which is too far to jump.
scenes::Sketch with_a_hole() {
  scenes::Sketch sketch;
  sketch.corridor(12);
  sketch.box({4, -1, -2}, {12, 0, -1});
  sketch.box({7.5, -1, -1}, {12, 0, 2});
  sketch.goal({10, 0, 0});
  return sketch;
}

scenes::Sketch with_a_pit(double depth) {
  scenes::Sketch sketch = with_a_hole();
  sketch.box({-2, -9, -2}, {12, -depth, 2}, "pit floor");
  sketch.box({-2, -depth, -2}, {4, -0.5, 2});
  sketch.box({7.5, -depth, -2}, {12, -0.5, 2});
  sketch.box({4, -depth, -2}, {7.5, -0.5, -1});
  return sketch;
}

TEST(Survey, CoversAClosedRoomAndFindsNothingWrongWithIt) {
  const Survey found = survey_of(scenes::puzzle("doorway"));
  EXPECT_TRUE(found.is_complete);
  EXPECT_TRUE(found.leaks.empty());
  EXPECT_TRUE(found.pits.empty());
  double area = 0;
  for (const SurveyPlace& place : found.places) area += place.spacing * place.spacing;
  EXPECT_NEAR(area, 18 * 4, 6);
}

TEST(Survey, FindsAHoleWithAnInputThatFallsThroughIt) {
  for (const scenes::View& view : scenes::standard_views()) {
    const Level level = scenes::seen_in(view, with_a_hole().level);
    const Survey found = survey_of(level);
    ASSERT_EQ(found.leaks.size(), 1) << view.name;
    EXPECT_FALSE(found.leaks[0].needs_jump);
    for (const Vec3& brink : found.leaks[0].brinks) EXPECT_NEAR(view.point_back(brink).x, 5.75, 2) << view.name;
    // Where falling does not lead to a lower Y, nothing makes the player respawn.
    const Replayed replayed(level, found.leaks[0].inputs);
    const bool respawns = replayed.game.player_settings().kill_y > -infinity;
    EXPECT_TRUE(respawns ? replayed.ends_with("respawn") : view.point_back(replayed.game.player().position).y < -20)
        << view.name;
  }
}

TEST(Survey, FindsTheWayOverAThinLowWall) {
  scenes::Sketch sketch;
  sketch.corridor(12);
  sketch.level.objects.push_back(
      {.shape = MeshShape{{{4, 0, -2}, {4, 0, 2}, {4, 0.7, 2}, {4, 0.7, -2}}, {{0, 1, 2}, {0, 2, 3}}}});
  const Survey found = survey_of(sketch.level);
  ASSERT_FALSE(found.leaks.empty());
  const Replayed replayed(sketch.level, found.leaks[0].inputs);
  EXPECT_TRUE(replayed.ends_with("respawn"));
  EXPECT_GT(replayed.count("jumped"), 0);
}

TEST(Survey, DoesNotCallAFallIntoAHazardThatRespawnsALeak) {
  scenes::Sketch sketch = with_a_hole();
  sketch.box({-2, -5, -2}, {12, -4, 2}, "lava").role = Role::hazard;
  sketch.level.rules.push_back({.on = GameEventType::hit, .respawn = true});
  const Survey found = survey_of(sketch.level);
  EXPECT_TRUE(found.leaks.empty());
  EXPECT_TRUE(found.pits.empty());
}

TEST(Survey, FindsASmallHoleInAWideField) {
  scenes::Sketch sketch;
  sketch.box({-80, -1, -80}, {37, 0, 80});
  sketch.box({37.7, -1, -80}, {80, 0, 80});
  sketch.box({37, -1, -80}, {37.7, 0, 21});
  sketch.box({37, -1, 21.7}, {37.7, 0, 80});
  const Survey found = survey_of(sketch.level);
  ASSERT_EQ(found.leaks.size(), 2);
  EXPECT_LT(length(found.leaks[1].brinks[0] - Vec3{37.35, 0, 21.35}), 0.6);
  // There are 126,000 cells.
  EXPECT_LT(found.places.size(), 15'000);
}

TEST(Survey, FindsAPitThatIsTooDeepToJumpOutOf) {
  const Level level = with_a_pit(2).level;
  const Survey found = survey_of(level);
  ASSERT_EQ(found.pits.size(), 1);
  const SurveyPit& pit = found.pits[0];
  EXPECT_EQ(level.objects.at(pit.object.value()).name, "pit floor");
  EXPECT_NEAR(pit.area, 3.5 * 3, 3);
  EXPECT_EQ(Replayed(level, pit.inputs).game.player().position, pit.position);
  EXPECT_NEAR(pit.position.y, -2, 0.01);
}

TEST(Survey, FindsNoPitWhereOneJumpFromOneCornerLeavesIt) {
  EXPECT_TRUE(survey_of(with_a_pit(0.8).level).pits.empty());
  scenes::Sketch sketch = with_a_pit(1.6);
  sketch.box({7, -1.6, 1.5}, {7.5, -0.8, 2});
  EXPECT_TRUE(survey_of(sketch.level).pits.empty());
}

TEST(Survey, FindsNoPitWhereALiftComesOnlyAfterManyMinutes) {
  scenes::Sketch sketch = with_a_pit(2);
  sketch.box({5, 30, 0}, {6.5, 30.2, 1.5}, "lift").motion =
      PathMotion{.waypoints = {{{0, -32, 0}}}, .speed = 1, .pause = 300};
  const Survey found = survey_of(sketch.level);
  EXPECT_TRUE(found.is_complete);
  EXPECT_TRUE(found.pits.empty());
}

TEST(Survey, FindsNoPitInAOneWayDropThatLeadsToTheGoal) {
  scenes::Sketch sketch;
  sketch.corridor(8);
  sketch.box({-2, -9, -2}, {4, -0.5, 2});
  sketch.box({4, -9, -2}, {8, -3, 2});
  EXPECT_EQ(survey_of(sketch.level).pits.size(), 1);
  sketch.goal({7, -3, 0});
  EXPECT_TRUE(survey_of(sketch.level).pits.empty());
}

TEST(Survey, GivesAnInputForEachThingThatItReaches) {
  Level level = scenes::puzzle("locked_doors");
  level.objects.push_back({.name = "star", .shape = SphereShape{0.2}, .position = Vec3{0, 7, 0}, .role = Role::pickup});
  std::vector<std::string> names;
  for (const SurveyVisit& visit : survey_of(level).visits) {
    names.push_back(level.objects[visit.object].name);
    EXPECT_TRUE(Replayed(level, visit.inputs).ends_with((names.back() == "end" ? "goal:" : "pickup:") + names.back()));
  }
  EXPECT_EQ(names, (std::vector<std::string>{"end", "key 0", "key 1"}));
}

TEST(Survey, IsTheSameOnAnyNumberOfThreadsAndInAnySlices) {
  const Level level = with_a_pit(2).level;
  const Survey whole = survey_of(level);
  Surveyor surveyor = Surveyor::start(Game::start(level).value(), {.threads = 3}).value();
  while (surveyor.advance(500)) {
  }
  const Survey sliced = surveyor.survey();
  EXPECT_EQ(sliced.spent, whole.spent);
  EXPECT_EQ(sliced.places.size(), whole.places.size());
  EXPECT_EQ(sliced.pits.at(0).inputs, whole.pits.at(0).inputs);
}

TEST(Survey, ThatRunsOutOfBudgetSaysSoAndClaimsNoPit) {
  const Survey found = survey_of(with_a_pit(2).level, {.budget = 5000});
  EXPECT_FALSE(found.is_complete);
  EXPECT_TRUE(found.pits.empty());
}

}  // namespace survey_test
}  // namespace surefoot
