#include <algorithm>

#include "checker/room.hpp"
#include "surefoot/route.hpp"

// The rules that play the level.

namespace surefoot {
namespace playing_test {

class Playing : public AtAnySize {};
INSTANTIATE_TEST_SUITE_P(Sizes, Playing, three_sizes());

struct Ending {
  Vec3 position;
  bool has_respawned = false;
};

Ending ending_of(const Level& level, const std::vector<InputRow>& inputs) {
  Game game = Game::start(level).value();
  Ending ending;
  while (game.ticks() < inputs.back().tick) {
    for (const GameEvent& event : game.tick(input_at(inputs, game.ticks() + 1)).events) {
      ending.has_respawned = ending.has_respawned || event.type == GameEventType::respawn;
    }
  }
  ending.position = game.player().position;
  return ending;
}

void add_prizes(Room& room) {
  room.add("", SphereShape{0.2}, {1, 1, 1.5}, Role::pickup);
  room.add("door", SphereShape{0.4}, {4.4, 1, 0}, Role::goal);
}

Room with_hole(double size) {
  Room room(size, false);
  room.box("near floor", {-1, -1, -2}, {3, 0, 2});
  room.box("far floor", {3, -1, -0.5}, {5, 0, 2});
  return room;
}

TEST_P(Playing, FindsNothingInAClosedRoom) {
  add_prizes(room);
  const CheckReport report = room.report();
  EXPECT_EQ(describe_findings(report.findings), "");
  EXPECT_EQ(report.rules.size(), checker_rules().size());
  EXPECT_EQ(report.goals.reached, 1);
  EXPECT_EQ(report.pickups.reached, 1);
  ASSERT_FALSE(report.routes.empty());
  EXPECT_TRUE(try_route(Game::start(room.level).value(), report.routes[0].inputs).value().found);
}

TEST_P(Playing, SaysWhatKeepsThePlayerFromTheGoal) {
  add_prizes(room);
  room.box("gate", {3, 0, -2}, {3.2, 4, 2});
  const auto found = room.report({.only = {"goal", "pickup"}, .budget = 400'000}).findings;
  ASSERT_TRUE(is_one_problem(found, {"the goal \"door\"", "not found within this budget", "\"gate\""}));
  EXPECT_EQ(found[0].position, (Vec3{4.4, 1, 0} * room.size));
  EXPECT_NEAR(ending_of(room.level, found[0].inputs).position.x / room.size, 2.7, 0.3);
}

TEST_P(Playing, FindsAPickupOutOfReachThoughItHasNoName) {
  add_prizes(room);
  room.add("", SphereShape{0.2}, {2, 3.6, 0}, Role::pickup);
  const CheckReport report = room.report({.only = {"goal", "pickup"}, .budget = 400'000});
  EXPECT_TRUE(is_one_problem(report.findings, {"pickup: the pickup objects[7]", "not found within this budget"}));
  EXPECT_EQ(report.pickups.reached, 1);
  EXPECT_EQ(report.pickups.total, 2);
}

TEST_P(Playing, ShowsAHoleInTheFloorByAnInputThatFallsThroughIt) {
  room = with_hole(room.size);
  const auto found = room.report().findings;
  ASSERT_TRUE(is_one_problem(found, {"leak: ", "fall out of the level"}));
  EXPECT_LT(length(found[0].position.value_or(Vec3{}) / room.size - Vec3{4, 0, -1.25}), 1.5);
  EXPECT_TRUE(ending_of(room.level, found[0].inputs).has_respawned);
}

TEST_P(Playing, FindsAWallThatCanBeJumped) {
  room.level.objects.erase(room.level.objects.begin() + 2);
  room.box("low wall", {5, -1, -2}, {5.2, 0.8, 2});
  const auto found = room.findings("leak");
  ASSERT_TRUE(is_one_problem(found, {"out of the level"}));
  EXPECT_TRUE(ending_of(room.level, found[0].inputs).has_respawned);
}

TEST_P(Playing, FindsAPitUntilItHasAWayOut) {
  room = with_hole(room.size);
  room.box("well", {3, -3, -2}, {5, -1.6, -0.5});
  room.box("lining", {2.8, -3, -2}, {3, -1, -0.3});
  room.box("more lining", {3, -3, -0.5}, {5, -1, -0.3});
  const auto found = room.report().findings;
  ASSERT_TRUE(is_one_problem(found, {"pit: the solid \"well\""}));
  EXPECT_NEAR(ending_of(room.level, found[0].inputs).position.y / room.size, -1.6, 0.05);
  room.box("step", {3, -1.6, -2}, {4, -0.8, -0.5});
  EXPECT_EQ(describe_findings(room.report().findings), "");
}

TEST(BoxBodyWithProbes, IsPlayedToo) {
  Room room = with_hole(1);
  add_prizes(room);
  room.level.characters[0].mover = CharacterMover::probes;
  const CheckReport report = room.report();
  EXPECT_TRUE(is_one_problem(report.findings, {"leak: "}));
  EXPECT_EQ(report.goals.reached, 1);
}

TEST(Goal, MayBeAPointOrNothing) {
  const Room room;
  EXPECT_EQ(describe_findings(room.findings("goal")), "");
  EXPECT_EQ(room.report({.only = {"goal"}, .goal = Vec3{4, 0, 1}}).goals.reached, 1);
  EXPECT_TRUE(is_one_problem(room.report({.only = {"goal"}, .goal = Vec3{9, 0, 1}, .budget = 200'000}).findings,
                             {"east wall"}));
}

TEST(Intent, ForAPartOfALeakLeavesItAProblem) {
  Room room = with_hole(1);
  room.level.intended = {{.rule = "leak", .position = Vec3{3, 0, -2}, .radius = 1}};
  EXPECT_TRUE(is_one_problem(room.findings("leak"), {"Only a part of it"}));
  const Finding rest = room.findings("leak").at(0);
  EXPECT_GT(length(rest.position.value() - Vec3{3, 0, -2}), 1);
  for (const Vec3& spot : rest.spots) EXPECT_GT(length(spot - Vec3{3, 0, -2}), 1);
  room.level.intended[0].radius = 4;
  EXPECT_EQ(room.findings("leak").at(0).status, Finding::Status::intended);
}

TEST(SavedRoutes, SpareAllSearchUntilAnEditBreaksThem) {
  Room room;
  add_prizes(room);
  CheckOptions options{.skip = {"leak", "pit"}};
  const CheckReport first = room.report(options);
  EXPECT_GT(first.spent, 0);
  for (const CheckRoute& route : first.routes) options.saved.push_back(route.inputs);

  const CheckReport second = room.report(options);
  EXPECT_EQ(second.spent, 0);
  EXPECT_EQ(second.routes.at(0).saved, 0);
  EXPECT_EQ(second.pickups.reached, 1);

  room.box("crate", {2.5, 0, -1}, {3, 3, 1});
  const CheckReport third = room.report(options);
  EXPECT_EQ(describe_findings(third.findings), "");
  EXPECT_EQ(third.goals.reached, 1);
  EXPECT_EQ(third.routes.at(0).saved, std::nullopt);
}

TEST(SavedRoutes, ProveNothingAfterTheyAreHit) {
  Room room;
  add_prizes(room);
  const std::vector<InputRow> run{{1, {{.move = {1, 0, 0}}}}, {max_tick, {}}};
  const CheckOptions options{.only = {"goal"}, .budget = 1, .saved = {run}};
  EXPECT_EQ(room.report(options).goals.reached, 1);
  room.box("fire", {2, 0, -2}, {3, 4, 2}, Role::hazard);
  EXPECT_EQ(room.report(options).goals.reached, 0);
}

TEST(Budget, BoundsTheSearchForAnyNumberOfPickups) {
  Room room;
  for (int i = 0; i < 200; ++i) room.add("", SphereShape{0.2}, {9, 1, 1.0 * i}, Role::pickup);
  const CheckReport report = room.report({.only = {"pickup"}, .budget = 300'000});
  EXPECT_EQ(count_of(report, Finding::Status::problem), 200);
  EXPECT_LT(report.spent, 400'000);
}

TEST(Budget, IsNotSpentOnAPlayerThatIsStuckForGood) {
  Room room;
  add_prizes(room);
  room.box("rock", {-4, -4, -4}, {3, 4, 4});
  const CheckReport report = room.report();
  EXPECT_EQ(report.findings.at(0).rule, "spawn");
  EXPECT_LT(report.spent, 100'000);
}

TEST(Budget, ThatEndsTheSurveyLeavesLeaksAndPitsUnfinishedWhateverIsIntended) {
  Room room;
  room.level.intended = {{.rule = "leak"}, {.rule = "pit"}};
  const CheckReport report = room.report({.only = {"leak", "pit"}, .budget = 300});
  EXPECT_EQ(report.is_survey_complete, false);
  EXPECT_TRUE(report.rules.empty());
  EXPECT_EQ(count_of(report, Finding::Status::unfinished), 2);
  EXPECT_FALSE(passes(report));
  EXPECT_TRUE(passes(Room().report()));
}

TEST(Budget, OfAnySizeNeverPassesALeakThatOpensLate) {
  Room room(1, false);
  room.box("floor", {-1, -1, -2}, {3, 0, 2});
  room.box("trapdoor", {3, -1, -2}, {5, 0, 2}).motion =
      PathMotion{.waypoints = {{{3, 0, 0}}}, .speed = 3, .pause = 20, .repeat = Repeat::once};
  for (std::uint64_t budget = 1; budget < 400'000; budget *= 3) {
    EXPECT_FALSE(passes(room.report({.only = {"leak"}, .budget = budget}))) << budget;
  }
}

TEST(Checker, GivesTheSameReportInAnySlicesOnAnyThreads) {
  Room room = with_hole(1);
  add_prizes(room);
  const CheckReport whole = room.report();
  Checker checker = Checker::start(room.level, {.threads = 3}).value();
  int slices = 0;
  while (checker.advance(3'000)) {
    ++slices;
    EXPECT_FALSE(checker.report().is_finished);
  }
  EXPECT_GT(slices, 3);
  const CheckReport sliced = checker.report();
  EXPECT_TRUE(sliced.is_finished);
  EXPECT_EQ(sliced.spent, whole.spent);
  EXPECT_EQ(describe_findings(sliced.findings), describe_findings(whole.findings));
  EXPECT_EQ(sliced.findings.at(0).inputs, whole.findings.at(0).inputs);
  EXPECT_EQ(sliced.routes.at(0).inputs, whole.routes.at(0).inputs);
}

}  // namespace playing_test
}  // namespace surefoot
