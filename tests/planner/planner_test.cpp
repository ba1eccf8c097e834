#include <gtest/gtest.h>

#include <limits>

#include "planner/replayed.hpp"
#include "scenes/puzzles.hpp"
#include "support/sanitized.hpp"
#include "surefoot/route.hpp"

namespace surefoot {
namespace planner_test {

using scenes::puzzle;
using tests::Replayed;

/// Enough to cover a small level, and quick to give up on.
constexpr std::uint64_t small_budget = 400'000;

Route route_in(const Level& level, const RouteOptions& options = {}) {
  return solve(Game::start(level).value(), options).value();
}

testing::AssertionResult is_finished(const Level& level, const RouteOptions& options = {}) {
  const Route route = route_in(level, options);
  if (!route.found) return testing::AssertionFailure() << "not found: " << route.obstacle.description;
  const Replayed replayed(level, route.inputs);
  if (!replayed.ends_with("goal:end") || replayed.count("goal") != 1) {
    return testing::AssertionFailure() << "the last row is not the tick of arrival";
  }
  if (replayed.count("hit") + replayed.count("crushed") + replayed.count("respawn") > 0) {
    return testing::AssertionFailure() << "the player was harmed";
  }
  if (replayed.game.player().position != route.end) return testing::AssertionFailure() << "it ends somewhere else";
  return testing::AssertionSuccess();
}

PlannerProgress work_for(const Level& level, const RouteOptions& options = {}) {
  Planner planner = Planner::start(Game::start(level).value(), options).value();
  EXPECT_FALSE(planner.advance(std::numeric_limits<std::uint64_t>::max()));
  return planner.progress();
}

/// Walls round a floor, for a probe body in whole numbers.
scenes::Sketch console_yard() {
  scenes::Sketch sketch;
  sketch.level.tick_rate = 30;
  sketch.hero() = {.name = "hero",
                   .height = 1200,
                   .run_speed = 5100,
                   .mover = CharacterMover::probes,
                   .half_width = 200,
                   .front = 250,
                   .back = 150,
                   .origin_height = 300};
  sketch.box({-2000, -500, -2000}, {2000, 0, 12000});
  for (const double x : {-2500, 2000}) sketch.box({x, 0, -2000}, {x + 500, 5000, 12000});
  for (const double z : {-2500, 12000}) sketch.box({-2000, 0, z}, {2000, 5000, z + 500});
  sketch.ball({0, 600, 10000}, 300, Role::goal, "end");
  return sketch;
}

TEST(Planner, FinishesEachPuzzleThatHasARouteAndClaimsNoOther) {
  for (const scenes::Puzzle& each : scenes::puzzles()) {
    if (tests::is_sanitized && (each.name == "two_ferries" || each.name == "swing_bridge")) continue;
    if (each.has_route) {
      EXPECT_TRUE(is_finished(each.level)) << each.name;
    } else {
      EXPECT_FALSE(route_in(each.level, {.budget = small_budget}).found) << each.name;
    }
  }
}

TEST(Planner, WorksAtAnySizeTurnAndPlace) {
  for (const scenes::View& view : scenes::standard_views()) {
    for (const char* name : {"ledge", "doorway", "stepping_stones", "crawlway", "timed_door"}) {
      EXPECT_TRUE(is_finished(scenes::seen_in(view, puzzle(name)))) << name << ", " << view.name;
    }
  }
}

TEST(Planner, GivesTheSameInputsInAWorldScaledByAPowerOfTwo) {
  const Level level = puzzle("posts");
  const Route route = route_in(scenes::seen_in({}, level));
  ASSERT_TRUE(route.found);
  EXPECT_EQ(route_in(scenes::seen_in({.scale = 1.0 / 64}, level)).inputs, route.inputs);
}

TEST(Planner, TakesARunUpForABodyThatIsSlowToStartAndCannotSteerInTheAir) {
  for (const char* name : {"ledge", "long_jump", "stepping_stones"}) {
    Level level = puzzle(name);
    level.characters[0].run_up_time = 0.4;
    level.characters[0].air_control = 0;
    EXPECT_TRUE(is_finished(level)) << name;
  }
}

TEST(Planner, WorksAtLowAndHighTickRates) {
  for (const double rate : {15, 240}) {
    for (const char* name : {"doorway", "stepping_stones"}) {
      Level level = puzzle(name);
      level.tick_rate = rate;
      EXPECT_TRUE(is_finished(level)) << name << " at " << rate;
    }
  }
}

TEST(Planner, SearchesOverSnapshotsWhenItMayMakeNoPlans) {
  EXPECT_TRUE(is_finished(puzzle("gap"), {.max_plans = 0}));
  EXPECT_EQ(work_for(puzzle("gap"), {.max_plans = 0}).plans, 0);
}

TEST(Planner, StartsInTheRoomsOfALevelAndNotInAClosetAtItsOrigin) {
  scenes::Sketch sketch;
  sketch.level.player.position.reset();
  sketch.floor(3);
  sketch.box({10, 4, -10}, {30, 5, 10});
  sketch.goal({28, 5, 8});
  EXPECT_TRUE(is_finished(sketch.level));
}

TEST(Planner, StartsOnAFloorAndNotInTheHollowBeneathIt) {
  scenes::Sketch sketch;
  sketch.level.player.position.reset();
  sketch.floor(8);
  sketch.box({-8, 2, -8}, {8, 2.1, 8});
  sketch.goal({5, 2.1, 5});
  EXPECT_TRUE(is_finished(sketch.level));
}

TEST(Planner, GoesRoundAPlanet) {
  scenes::Sketch sketch;
  sketch.ball({0, -4, 0}, 4, Role::solid);
  sketch.ball({0, -9, 0}, 0.4, Role::goal, "end");
  sketch.level.up = PointUp{Vec3{0, -4, 0}};
  EXPECT_TRUE(is_finished(sketch.level));
}

TEST(Planner, SteersABodyThatStartsOverNothing) {
  scenes::Sketch sketch;
  sketch.box({1.5, -4, -1}, {3, -3, 1});
  sketch.goal({2.5, -3, 0});
  EXPECT_TRUE(is_finished(sketch.level));
}

TEST(Planner, ArrivesInOneTickWhenItStartsAtTheGoal) {
  scenes::Sketch sketch;
  sketch.floor(2);
  sketch.goal({});
  const Route route = route_in(sketch.level);
  ASSERT_TRUE(route.found);
  EXPECT_EQ(route.inputs, (std::vector<InputRow>{{1, {}}}));
}

TEST(Planner, GoesOnFromAGameInProgress) {
  const Level level = puzzle("ledge");
  Game game = Game::start(level).value();
  const PlayerInput back{{.move = {-1, 0, 1}}};
  for (int tick = 0; tick < 20; ++tick) game.tick(back);
  std::vector<InputRow> inputs = solve(game)->inputs;
  ASSERT_EQ(inputs.at(0).tick, 21);
  EXPECT_EQ(game.ticks(), 20);
  inputs.insert(inputs.begin(), {1, back});
  EXPECT_TRUE(Replayed(level, inputs).ends_with("goal:end"));
}

TEST(PathFollower, CrossesOpenGroundInAStraightLineWithoutJumping) {
  scenes::Sketch sketch;
  sketch.floor(30);
  sketch.goal({20, 0, 7});
  const Route route = route_in(sketch.level);
  EXPECT_LT(route.inputs.back().tick, length({20, 0, 7}) / 4 * 60);
  EXPECT_LT(route.inputs.size(), 10);
  EXPECT_EQ(Replayed(sketch.level, route.inputs).count("jumped"), 0);
}

TEST(PathFollower, JumpsOnceOntoALedgeAndDoesNotHopOn) {
  const Level level = puzzle("ledge");
  const Route route = route_in(level);
  EXPECT_EQ(Replayed(level, route.inputs).count("jumped"), 1);
  EXPECT_FALSE(route.inputs.back().input.jump);
  EXPECT_EQ(work_for(level).plans, 1);
}

// The navigation graph leaves out moving hazards, so each path leads straight into this one until enough edges are
// banned.
Level with_a_surprise(double near_edge) {
  scenes::Sketch sketch;
  sketch.corridor(12);
  sketch.box({4, -1, -2}, {12, 0, 2});
  LevelObject& hazard = sketch.box({6, 0, near_edge}, {7, 9, 2}, "saw");
  hazard.role = Role::hazard;
  hazard.motion = SteadyMotion{.velocity = Vec3{0, -1e-3, 0}};
  sketch.goal({10, 0, 0});
  return sketch.level;
}

TEST(PathFollower, BansAnEdgeThatFailsAndFindsAnotherWay) {
  const Level level = with_a_surprise(-0.5);
  EXPECT_TRUE(is_finished(level));
  const PlannerProgress work = work_for(level);
  EXPECT_GT(work.plans, 1);
  EXPECT_LT(work.plans, 80);
}

TEST(PathFollower, ClearsItsBansOnceAndKeepsToItsNumberOfPlans) {
  const Level level = with_a_surprise(-2);
  const std::uint32_t all = work_for(level, {.budget = 4 * small_budget, .max_plans = 1000}).plans;
  // Nine cells span the corridor, and three edges lead on from most. Each is banned before the clearing and after.
  EXPECT_GT(all, 2 * 20);
  EXPECT_LT(all, 2 * 40);
  EXPECT_EQ(work_for(level, {.budget = small_budget, .max_plans = 5}).plans, 5);
}

TEST(AProbeBody, IsSteeredRoundObjectsThatItsProbesWouldHit) {
  scenes::Sketch sketch = console_yard();
  sketch.box({-2000, 0, 3000}, {900, 2000, 3200});
  sketch.box({-900, 0, 6000}, {2000, 2000, 6200});
  EXPECT_TRUE(is_finished(sketch.level));
}

TEST(AProbeBody, UsesADoorAndSwapsToAMountToJumpAHurdle) {
  scenes::Sketch sketch = console_yard();
  LevelCharacter mount = sketch.hero();
  mount.name = "mount";
  mount.gravity = 148 * 30 * 30;
  mount.running_jump = {.up = 1400, .forward = 50, .scale = 0.5};
  sketch.level.characters.push_back(mount);
  sketch.box({-2000, 0, 2000}, {2000, 4000, 2100}, "door").motion = SlideMotion{.offset = {0, 4000, 0}, .time = 1};
  sketch.ball({1500, 600, 3500}, 200, Role::trigger, "saddle");
  sketch.box({-2000, 0, 7000}, {2000, 1283, 7100}, "hurdle");
  sketch.level.rules = {{.on = GameEventType::use, .object = "door", .open = "door"},
                        {.on = GameEventType::enter, .object = "saddle", .swap = "mount"}};
  const Route route = route_in(sketch.level);
  ASSERT_TRUE(route.found) << route.obstacle.description;
  const Replayed replayed(sketch.level, route.inputs);
  for (const char* event : {"use:door", "swap:mount", "jumped", "goal:end"})
    EXPECT_GT(replayed.count(event), 0) << event;
}

TEST(Route, IsTheSameOnAnyNumberOfThreadsAndInAnySlices) {
  for (const auto& [name, budget] :
       {std::pair("lift", 100 * small_budget), {"locked_doors", 100 * small_budget}, {"wide_gap", small_budget}}) {
    const Game game = Game::start(puzzle(name)).value();
    const Route whole = solve(game, {.budget = budget}).value();
    Planner planner = Planner::start(game, {.budget = budget, .threads = 3}).value();
    int slices = 0;
    while (planner.advance(777)) {
      if (++slices % 16 == 0) static_cast<void>(planner.route());
    }
    EXPECT_GT(slices, 5) << name;
    EXPECT_EQ(planner.route().inputs, whole.inputs) << name;
  }
}

TEST(Route, SoFarLeadsToTheNearestPointReached) {
  const Level level = puzzle("locked_doors");
  Planner planner = Planner::start(Game::start(level).value()).value();
  ASSERT_TRUE(planner.advance(15'000));
  const Route route = planner.route();
  EXPECT_FALSE(route.found);
  EXPECT_GT(route.end.x, 9);
  EXPECT_EQ(route.distance, planner.progress().distance);
  EXPECT_EQ(Replayed(level, route.inputs).game.player().position, route.end);
}

TEST(Budget, IsKeptTo) {
  const PlannerProgress work = work_for(puzzle("tower"), {.budget = 20'000});
  EXPECT_EQ(work.budget, 20'000);
  EXPECT_GE(work.spent, 20'000);
  EXPECT_LT(work.spent, 40'000);
}

TEST(Failure, SaysWhereItGotToAndWhatWasInTheWay) {
  struct Expected {
    const char* puzzle;
    Obstacle::Kind kind;
    const char* words;
    double x;
  };
  for (const Expected& expected :
       {Expected{"high_ledge", Obstacle::Kind::solid, "\"ledge\" is in the way at (4, ", 3.7},
        {"wide_gap", Obstacle::Kind::drop, "the ground ends at (4.", 4.1},
        {"wall_of_spikes", Obstacle::Kind::hazard, "\"spikes\" hits the player", 6.6}}) {
    const Route route = route_in(puzzle(expected.puzzle), {.budget = small_budget});
    EXPECT_EQ(route.obstacle.kind, expected.kind) << expected.puzzle;
    EXPECT_TRUE(route.obstacle.description.starts_with(expected.words)) << route.obstacle.description;
    EXPECT_NEAR(route.end.x, expected.x, 0.25) << expected.puzzle;
  }
}

TEST(Failure, NamesThePickupThatTheGoalStillNeeds) {
  const Level level = puzzle("carrot_out_of_reach");
  const Route route = route_in(level, {.budget = 4 * small_budget});
  EXPECT_EQ(route.obstacle.kind, Obstacle::Kind::missing_pickup);
  EXPECT_EQ(level.objects.at(route.obstacle.object.value()).name, "carrot 3");
  EXPECT_NE(route.obstacle.description.find("8.8 above the ground"), std::string::npos) << route.obstacle.description;
  EXPECT_EQ(Replayed(level, route.inputs).count("pickup"), 7);
}

TEST(Harm, IsTakenOnlyWhenAllowedAndNeverWhenItRespawns) {
  Level level = puzzle("wall_of_spikes");
  const RouteOptions allowing{.budget = small_budget, .allow_harm = true};
  EXPECT_GT(Replayed(level, route_in(level, allowing).inputs).count("goal"), 0);
  level.rules.push_back({.on = GameEventType::hit, .respawn = true});
  EXPECT_FALSE(route_in(level, allowing).found);
}

TEST(Goal, MayBeAPointWithAReachAndAFacing) {
  const Level level = puzzle("ledge");
  const Vec3 point{9, 0.8, 1};
  for (const double reach : {0.02, 2.0}) {
    const Route route = route_in(level, {.goal = {.point = point, .reach = reach, .facing = -135}});
    ASSERT_TRUE(route.found) << reach;
    const Replayed replayed(level, route.inputs);
    const Vec3 offset = replayed.game.player().position - point;
    EXPECT_NEAR(length({offset.x, 0, offset.z}), reach - 0.04, 0.04);
    EXPECT_NEAR(replayed.game.facing(), -135, 1e-9);
  }
}

TEST(Goal, OnTheFloorAboveIsNotReachedWithTheHead) {
  scenes::Sketch sketch;
  sketch.corridor(4);
  sketch.box({-2, 2, -2}, {4, 2.05, 2});
  EXPECT_FALSE(route_in(sketch.level, {.goal = {.point = Vec3{1, 2.05, 0}}, .budget = small_budget}).found);
}

TEST(Goal, MayBeAPickupByName) {
  const Level level = puzzle("locked_doors");
  EXPECT_TRUE(Replayed(level, route_in(level, {.goal = {.object = "key 1"}}).inputs).ends_with("pickup:key 1"));
}

TEST(Goal, ThatMakesNoSenseIsRefused) {
  const Game game = Game::start(puzzle("locked_doors")).value();
  const auto error_for = [&](const RouteOptions& options) { return Planner::start(game, options).error().message; };
  EXPECT_TRUE(error_for({.goal = {.object = "kye 1"}}).ends_with("\"key 1\"?"))
      << error_for({.goal = {.object = "kye 1"}});
  EXPECT_EQ(error_for({.goal = {.object = "door 0"}}),
            R"(object: "door 0" is not a goal, pickup, trigger or checkpoint)");
  EXPECT_EQ(error_for({.goal = {.point = Vec3{infinity, 0, 0}}}), "point: must be finite and within 1e15");
  EXPECT_EQ(error_for({.goal = {.point = Vec3{}, .reach = 0}}), "reach: must be a length above 0");
  EXPECT_EQ(error_for({.budget = 0}), "budget: must be at least 1");
}

TEST(SavedRoute, IsCutAtTheGoalAndFailsOnceTheLevelIsInItsWay) {
  Level level = puzzle("doorway");
  const Route saved = route_in(level);
  std::vector<InputRow> longer = saved.inputs;
  longer.push_back({saved.inputs.back().tick + 50, {}});
  EXPECT_EQ(try_route(Game::start(level).value(), longer)->inputs, saved.inputs);

  level.objects.push_back({.name = "crate", .shape = BoxShape{{1, 9, 4}}, .position = Vec3{11, 0, 0}});
  const Route again = try_route(Game::start(level).value(), saved.inputs).value();
  EXPECT_FALSE(again.found);
  EXPECT_EQ(again.obstacle.object, level.objects.size() - 1);
}

}  // namespace planner_test
}  // namespace surefoot
