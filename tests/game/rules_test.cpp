#include <gtest/gtest.h>

#include <algorithm>

#include "game/levels.hpp"

namespace surefoot::tests {
namespace rules_test {

const std::string sprinter = R"("run_speed": 640)";
const std::string door =
    box("door", "0.2, 3, 4", "1, 1.5, 0", R"("motion": {"type": "slide", "offset": [0, 4, 0], "time": 0.5})");
const std::string use_door = R"({"on": "use", "object": "door", "open": "door"})";

Game moving_box(const std::string& motion) {
  return yard_with(box("it", "1, 1, 1", "0, 8, 0", R"("motion": {)" + motion + "}"));
}

/// Where it is along X after each of the next whole seconds.
std::vector<double> places(Game game, int seconds) {
  std::vector<double> found;
  for (int second = 0; second < seconds; ++second) {
    play(game, 64);
    found.push_back(position_of(game, "it").x);
  }
  return found;
}

TEST(APath, PausesAndRepeatsAsItIsTold) {
  const std::string path =
      R"("type": "path", "speed": 2, "pause": 1, "waypoints": [{"offset": [2, 0, 0], "pause": 1}, {"offset": [4, 0, 0]}])";
  using Places = std::vector<double>;
  EXPECT_EQ(places(moving_box(path), 9), Places({0, 2, 2, 4, 2, 2, 0, 0, 2}));
  EXPECT_EQ(places(moving_box(path + R"(, "repeat": "loop")"), 8), Places({0, 2, 2, 4, 2, 0, 0, 2}));
  EXPECT_EQ(places(moving_box(path + R"(, "repeat": "once")"), 6), Places({0, 2, 2, 4, 4, 4}));
  EXPECT_EQ(places(moving_box(path + R"(, "wait": true)"), 3), Places({0, 0, 0}));
  EXPECT_EQ(places(moving_box(R"("type": "path", "speed": 1, "waypoints": [{"offset": [0, 0, 0]}])"), 1),
            Places({0.0}));
}

TEST(ASteadyMotion, NeverDrifts) {
  Game game = moving_box(R"("velocity": [0.1, 0, 0], "spin": [0, 36, 0])");
  play(game, 6400);
  EXPECT_EQ(position_of(game, "it"), (Vec3{10, 8, 0}));
  EXPECT_EQ(rotate(game.pose_of(1).rotation, {1, 0, 0}), (Vec3{1, 0, 0}));
}

TEST(ADoor, ClosesAfterItsTime) {
  const std::string slide = R"("type": "slide", "offset": [4, 0, 0], "time": 2, "wait": false)";
  EXPECT_EQ(places(moving_box(slide + R"(, "close_after": 1)"), 6), std::vector<double>({2, 4, 4, 2, 0, 0}));
  EXPECT_EQ(places(moving_box(slide), 4), std::vector<double>({2, 4, 4, 4}));
}

TEST(AHingedDoor, TurnsAboutItsPosition) {
  Game game = moving_box(R"("type": "hinge", "angle": 90, "time": 0.5, "wait": false)");
  play(game, 64);
  EXPECT_LT(length(transform_point(game.pose_of(1), {0, 0, 2}) - Vec3{2, 8, 0}), 1e-12);
}

TEST(Facing, FollowsTheMoveThenTheGroundUnlessItIsGiven) {
  Game game = yard_with(box("disc", "8, 0.2, 8", "0, -0.05, 0", R"("motion": {"spin": [0, 45, 0]})"));
  play(game, 8, east);
  EXPECT_EQ(game.facing(), 90);
  play(game, 64);
  EXPECT_NEAR(game.facing(), 135, 1e-9);
  play(game, 1, {{.move = east.move, .facing = -30}});
  EXPECT_NEAR(game.facing(), -30, 1e-9);
}

TEST(Points, AreGivenByEachRuleThatFits) {
  Game game = yard_with(ball("a", "pickup", "1, 1, 0") + "," + ball("gem", "pickup", "2, 1, 0") + "," +
                            ball("rock", "hazard", "3, 1, 1", R"("near_miss": 0.6)"),
                        R"({"on": "pickup", "points": 1}, {"on": "pickup", "object": "gem", "points": 10},
                           {"on": "near_miss", "points": 50})");
  EXPECT_EQ(play(game, 96, east), Words({"pickup:a", "pickup:gem", "near_miss:rock"}));
  EXPECT_EQ(game.score(), 62);
  EXPECT_TRUE(game.holds(1));
  EXPECT_FALSE(game.holds(0));
}

TEST(AHitThatRespawns, EndsThePathAtTheLastCheckpoint) {
  Game game = yard_with(ball("late", "pickup", "7, 1, 0") + "," + ball("rock", "hazard", "5, 1, 0") + "," +
                            ball("flag", "checkpoint", "2, 1, 0", R"("spawn": [2, 0, 5])"),
                        R"({"on": "hit", "respawn": true})", sprinter);
  EXPECT_EQ(play(game, 1, east), Words({"checkpoint:flag", "hit:rock", "respawn"}));
  EXPECT_LT(length(game.player().position - Vec3{2, 0, 5}), 0.01);
  EXPECT_EQ(game.player_pose(0.5).position, game.player().position);
  EXPECT_FALSE(game.holds(1));
}

TEST(AFall, EndsAtTheLastCheckpoint) {
  Game game = yard_with(box("flag", "1, 4, 4", "19, 0, 0", R"("role": "checkpoint", "spawn": [5, 0, 0])"));
  play(game, 330, east);
  EXPECT_EQ(play(game, 64), Words({"respawn"}));
  EXPECT_EQ(game.player().position.x, 5);
}

TEST(ACrush, RespawnsIfARuleSaysSo) {
  Game game = yard_with(box("press", "4, 1, 4", "6, 3, 0", R"("motion": {"velocity": [0, -0.25, 0]})"),
                        R"({"on": "crushed", "object": "press", "respawn": true})");
  play(game, 96, east);
  EXPECT_EQ(play(game, 200), Words({"crushed:press", "respawn"}));
}

TEST(AGoal, WaitsForItsPickups) {
  Game game = yard_with(ball("end", "goal", "2, 1, 0", R"("needs": ["key"])") + "," + ball("key", "pickup", "4, 1, 0"));
  EXPECT_EQ(play(game, 64, east), Words({"pickup:key"}));
  EXPECT_FALSE(game.has_reached_goal());
  EXPECT_EQ(play(game, 64, west), Words({"goal:end"}));
  EXPECT_TRUE(game.has_reached_goal());
}

TEST(AHitShape, TakesThePlaceOfTheBody) {
  const std::string low_rock = ball("rock", "hazard", "2, 0, 0");
  Game whole = yard_with(low_rock);
  Game heart = yard_with(low_rock, "", R"("hit_shape": {"type": "sphere", "radius": 0.45})");
  EXPECT_EQ(play(whole, 64, east), Words({"hit:rock"}));
  EXPECT_EQ(play(heart, 64, east), Words());
}

TEST(ATrigger, OpensAndClosesADoor) {
  Game game = yard_with(door + "," + ball("plate", "trigger", "0, 0, 0"),
                        R"({"on": "enter", "open": "door"}, {"on": "exit", "close": "door"})");
  play(game, 40);
  EXPECT_EQ(position_of(game, "door").y, 5.5);
  EXPECT_EQ(play(game, 64, west), Words({"exit:plate"}));
  EXPECT_EQ(position_of(game, "door").y, 1.5);
}

TEST(Use, WorksOnceForEachPressAndOnlyWithinReach) {
  Game game = yard_with(door, use_door);
  play(game, 6, west);  // The gap is then 0.975, and the reach 0.9.
  EXPECT_EQ(play(game, 1, using_it), Words());
  play(game, 2, east);
  EXPECT_EQ(play(game, 40, using_it), Words({"use:door"}));
  EXPECT_EQ(position_of(game, "door").y, 5.5);
}

TEST(Use, DoesNotReachThroughAWallButFindsASwitchThatIsFlushWithIt) {
  const std::string wall = box("wall", "0.2, 3, 9", "0.6, 1.5, 0");
  Game behind = yard_with(door + "," + wall, use_door);
  EXPECT_EQ(play(behind, 1, using_it), Words());
  Game flush = yard_with(door + "," + wall + "," + box("switch", "0.2, 0.2, 0.2", "0.6, 1, 0", R"("role": "trigger")"),
                         use_door + R"(, {"on": "use", "object": "switch", "points": 1})");
  EXPECT_EQ(play(flush, 1, using_it), Words({"use:switch"}));
}

TEST(ALockedDoor, NeedsItsKey) {
  Game game = yard_with(door + "," + ball("key", "pickup", "-2, 1, 0"),
                        R"({"on": "use", "object": "door", "needs": ["key"], "open": "door"})");
  play(game, 40, using_it);
  EXPECT_EQ(position_of(game, "door").y, 1.5);
  play(game, 32, west);
  play(game, 32, east);
  play(game, 40, using_it);
  EXPECT_EQ(position_of(game, "door").y, 5.5);
}

TEST(ASwap, WaitsUntilTheNewBodyFits) {
  Game game = yard_with(box("roof", "12, 0.01, 12", "0, 2, 0") + "," + ball("charm", "pickup", "0, 1, 0"),
                        R"({"on": "pickup", "swap": "giant"})");
  EXPECT_EQ(play(game, 64, east), Words({"pickup:charm"}));
  EXPECT_EQ(game.character(), "hero");
  EXPECT_EQ(play(game, 64, east), Words({"swap:giant"}));
  EXPECT_EQ(game.player().height, 4);
  EXPECT_NEAR(game.player().velocity.x, 8, 1e-9);
  EXPECT_LT(game.player().position.y, 0.1);
  EXPECT_NEAR(game.camera_settings().distance, 10, 1e-9);
}

TEST(ASwap, ToASmallerBodyAtTheEdgeOfASensorIsNoExitAndNoSecondEntry) {
  Game game =
      yard_with(box("mist", "2, 4, 4", "2, 2, 0", R"("role": "trigger")"), R"({"on": "enter", "swap": "mouse"})");
  EXPECT_EQ(play(game, 64, east), Words({"enter:mist", "swap:mouse"}));
  EXPECT_EQ(play(game, 32, east), Words({"exit:mist"}));

  game = yard_with(box("fire", "2, 4, 4", "2, 2, 0", R"("role": "hazard")"), R"({"on": "hit", "swap": "mouse"})");
  EXPECT_EQ(play(game, 96, east), Words({"hit:fire", "swap:mouse"}));
}

TEST(ASwap, AtTheEdgeOfATriggerStillLetsTheBodyLeaveTheWayItCame) {
  Game game =
      yard_with(box("mist", "2, 4, 4", "2, 2, 0", R"("role": "trigger")"), R"({"on": "enter", "swap": "mouse"})");
  EXPECT_EQ(play(game, 12, east), Words({"enter:mist", "swap:mouse"}));
  EXPECT_EQ(play(game, 8), Words());
  EXPECT_EQ(play(game, 8, west), Words({"exit:mist"}));
}

TEST(ASwap, ToALargerBodyOnLeavingATriggerIsNoNewEntry) {
  Game game = yard_with(box("mist", "2, 4, 4", "2, 2, 0", R"("role": "trigger")"),
                        R"({"on": "enter", "swap": "mouse"}, {"on": "exit", "swap": "giant"})");
  EXPECT_EQ(play(game, 128, east), Words({"enter:mist", "swap:mouse", "exit:mist", "swap:giant"}));
}

TEST(ASwap, KeepsAJumpInFlight) {
  Game game = yard_with(ball("charm", "pickup", "0, 2.4, 0"), R"({"on": "pickup", "swap": "giant"})");
  EXPECT_EQ(play(game, 12, {{.jump = true}}), Words({"jumped", "pickup:charm", "swap:giant"}));
  EXPECT_GT(game.player().position.y, 0.4);
}

TEST(AOneWayPlatform, IsJumpedThroughAndLandedOn) {
  Game game = yard_with(box("shelf", "4, 0.1, 4", "0, 2, 0", R"("one_way": true)"), "", R"("jump_height": 2.5)");
  EXPECT_EQ(play(game, 96, {{.jump = true}}), Words({"jumped", "landed:shelf"}));
}

TEST(APlanet, IsWalkedAllTheWayRound) {
  Game game = Game::start({.characters = {{.name = "hero", .run_speed = 4}},
                           .player = {.position = Vec3{0, 5, 0}},
                           .objects = {{.shape = SphereShape{5}}},
                           .up = PointUp{}})
                  .value();
  double lowest = 0;
  for (int tick = 0; tick < 500; ++tick) {
    ASSERT_EQ(play(game, 1, {{.move = game.player_pose().forward}}), Words()) << "tick " << tick;
    ASSERT_NEAR(length(game.player().position), 5, 0.02);
    lowest = std::min(lowest, game.player().position.y);
  }
  EXPECT_LT(lowest, -4.9);
  EXPECT_GT(game.player().position.y, 4);
}

TEST(Up, PointsAwayFromACenterOrTowardsIt) {
  EXPECT_EQ(up_at(FixedUp{{0, 0, -3}}, {1, 2, 3}), (Vec3{0, 0, -1}));
  EXPECT_EQ(up_at(PointUp{Vec3{1, 0, 0}, true}, {4, 0, 0}), (Vec3{-1, 0, 0}));
  EXPECT_EQ(up_at(AxisUp{{0, 0, 2}, Vec3{0, 5, 0}, true}, {0, 0, 70}), (Vec3{0, 1, 0}));
  EXPECT_EQ(up_at(AxisUp{{0, 0, 2}}, {0, 0, 70}), Vec3{});
}

TEST(ASensorThatSpinsTooFastToJudge, IsRefusedByName) {
  const LevelObject fan{.name = "fan",
                        .shape = BoxShape{{1, 1, 1}},
                        .role = Role::hazard,
                        .motion = SteadyMotion{.spin = Vec3{0, 1e9, 0}}};
  EXPECT_TRUE(
      Game::start({.objects = {fan}}).error().message.starts_with(R"(objects[0] ("fan"): motion: is too fast)"));
}

}  // namespace rules_test
}  // namespace surefoot::tests
