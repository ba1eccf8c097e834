// A level's convex sensors, sensor layers, the triggers in its models, and its kill plane.

#include <gtest/gtest.h>

#include "game/levels.hpp"
#include "io/memory_files.hpp"
#include "io/suggestions.hpp"

namespace surefoot::tests {
namespace sensors_test {

TEST(LevelSensors, MayBeCylindersHullsAndRampsAndCanBeUsed) {
  Game game = yard_with(
      object("pad", R"("type": "cylinder", "radius": 0.5, "height": 1)", "2, 0.5, 0", R"("role": "trigger")") + "," +
          object("gem", R"("type": "hull", "points": [[0,0,0],[1,0,0],[0,1,0],[0,0,1]])", "4, 0, 0",
                 R"("role": "pickup")") +
          "," + object("lever", R"("type": "ramp", "size": [1, 1, 1])", "7.2, 0, 0", R"("role": "trigger")"),
      R"({"on": "use", "object": "lever", "points": 1})");
  EXPECT_EQ(play(game, 96, east), (Words{"enter:pad", "exit:pad", "pickup:gem"}));
  EXPECT_EQ(play(game, 1, using_it), Words{"use:lever"});
}

TEST(LevelSensors, AreSetOffOnlyByCharactersThatSenseTheirLayers) {
  const std::string coins =
      ball("red", "pickup", "1, 1, 0", R"("layers": [1])") + "," + ball("plain", "pickup", "2, 1, 0");
  Game all = yard_with(coins);
  EXPECT_EQ(play(all, 64, east), (Words{"pickup:red", "pickup:plain"}));
  Game some = yard_with(coins, "", R"("senses": [1])");
  EXPECT_EQ(play(some, 64, east), Words{"pickup:red"});
}

Result<Game> hall_with_rule(const std::string& rule) {
  Level level = parse_level(R"({"format": 1, "player": {"position": [0, 0, 0]}, "rules": [)" + rule + R"(], "objects": [
    {"name": "hall", "shape": {"type": "model", "file": "hall.gltf"}, "motion": {"velocity": [0, 0, 3]}}]})")
                    .value();
  level.files =
      memory_files({{"hall.gltf", R"({"asset": {"version": "2.0"}, "extensions": {"OMI_physics_shape": {"shapes": [
      {"type": "box", "box": {"size": [40, 1, 40]}}, {"type": "box", "box": {"size": [1, 4, 1]}}]}},
    "nodes": [{"translation": [0, -0.5, 0], "extensions": {"OMI_physics_body": {"collider": {"shape": 0}}}},
      {"name": "porch", "translation": [2, 0, 0], "extensions": {"OMI_physics_body": {"trigger": {"shape": 1}}}},
      {"name": "a|b", "translation": [5, 0, 0], "extensions": {"OMI_physics_body": {"trigger": {"shape": 1}}}}]})"}});
  return Game::start(level);
}

TEST(ModelTriggers, MoveWithTheirModelAndSetOffTheRulesThatNameThem) {
  Game game = hall_with_rule(R"({"on": "enter", "object": "hall", "points": 1},
                                {"on": "exit", "object": "hall", "trigger": "porch", "points": 10})")
                  .value();
  EXPECT_EQ(play(game, 100, east), (Words{"enter:hall/porch", "exit:hall/porch", "enter:hall/a_b", "exit:hall/a_b"}));
  EXPECT_EQ(game.score(), 12);
  EXPECT_EQ(hall_with_rule(R"({"on": "enter", "object": "hall", "trigger": "attic", "points": 1})").error().message,
            R"(rules[0].trigger: "hall" has no trigger called "attic"; )" +
                io::suggestion("attic", std::array<std::string_view, 2>{"a|b", "porch"}));
}

/// One trigger, from 1 to 6 along X, of three boxes. The player's checkpoint is at `start`.
Game zone_of_three_parts(const std::string& start, const std::string& rules = "") {
  Level level = parse_level(R"({"format": 1, "player": {"character": "hero", "position": [)" + start + R"(, 0, 0]},
    "characters": {"hero": {"run_speed": 4, "run_up_time": 0},
                   "mouse": {"height": 0.4, "run_speed": 4, "run_up_time": 0}},
    "rules": [)" + rules + R"(], "objects": [{"name": "m", "shape": {"type": "model", "file": "m.gltf"}}]})")
                    .value();
  level.files =
      memory_files({{"m.gltf", R"({"asset": {"version": "2.0"}, "extensions": {"OMI_physics_shape": {"shapes": [
      {"type": "box", "box": {"size": [40, 1, 40]}}, {"type": "box", "box": {"size": [2, 9, 2]}}]}},
    "nodes": [{"translation": [0, -0.5, 0], "extensions": {"OMI_physics_body": {"collider": {"shape": 0}}}},
      {"name": "zone", "children": [2, 3, 4], "extensions": {"OMI_physics_body": {"trigger": {"nodes": [2, 3, 4]}}}},
      {"translation": [5, 0, 0], "extensions": {"OMI_physics_body": {"trigger": {"shape": 1}}}},
      {"translation": [3, 0, 0], "extensions": {"OMI_physics_body": {"trigger": {"shape": 1}}}},
      {"translation": [2, 0, 0], "extensions": {"OMI_physics_body": {"trigger": {"shape": 1}}}}]})"}});
  return Game::start(level).value();
}

TEST(ACompoundTrigger, IsEnteredOnceAndLeftOnceEvenAfterARollback) {
  Game game = zone_of_three_parts("0");
  EXPECT_EQ(play(game, 40, east), Words{"enter:m/zone"});
  Snapshot inside;
  game.save(inside);
  EXPECT_EQ(play(game, 80, east), Words{"exit:m/zone"});
  game.restore(inside);
  EXPECT_EQ(play(game, 80, west), Words{"exit:m/zone"});
}

TEST(ACompoundTrigger, IsNotLeftByARespawnFromOnePartIntoAnother) {
  for (const auto& [start, way] : {std::pair{"1.5", east}, std::pair{"5.5", west}}) {
    Game game = zone_of_three_parts(start, R"({"on": "jumped", "respawn": true})");
    EXPECT_EQ(play(game, 64, way), Words{"enter:m/zone"});
    EXPECT_EQ(play(game, 1, {{.jump = true}}), (Words{"jumped", "respawn"}));
    EXPECT_EQ(play(game, 5), Words{});
  }
}

TEST(ACompoundTrigger, ThatShrinksThePlayerAtItsEdgeIsEnteredOnceAndLeftOnce) {
  Game game = zone_of_three_parts("0", R"({"on": "enter", "object": "m", "swap": "mouse"},
                                          {"on": "exit", "object": "m", "swap": "hero"})");
  EXPECT_EQ(play(game, 128, east), (Words{"enter:m/zone", "swap:mouse", "exit:m/zone", "swap:hero"}));
}

TEST(AHazard, BehindALongBoxIsNotJumpedByItsTurn) {
  Game game = yard_with(object("rock", R"("type": "sphere", "radius": 0.45)", "0.95, 0.45, 0.5", "") + "," +
                            box("wall", "1, 3, 20", "-1.4, 1.5, 0") + "," +
                            box("laser", "20, 3, 0.2", "0, 1.5, -1.65", R"("role": "hazard")"),
                        "", R"("body": "box", "half_width": 0.4, "front": 1.2, "back": 1.2)");
  const Words events = play(game, 30, {{.facing = 90}});
  const Box body = box_of(game.player_settings(), game.player());
  EXPECT_EQ(events, bounds_of(Shape(body), {}).low.z < -1.55 ? Words{"hit:laser"} : Words{});
}

TEST(AHazard, BehindAThinWallIsNotHitByALongBoxThatTurnsBesideIt) {
  Game game = yard_with(
      box("wall", "0.02, 3, 20", "0.41, 1.5, 0") + "," + box("lava", "2, 3, 20", "1.42, 1.5, 0", R"("role": "hazard")"),
      "", R"("body": "box", "half_width": 0.4, "front": 1.2, "back": 1.2)");
  EXPECT_EQ(play(game, 12, {{.facing = 90}}), Words{});
  EXPECT_EQ(game.facing(), 90);
}

TEST(ZUpLevels, HaveAKillPlaneUnderThemAlongTheirOwnUp) {
  Game game = Game::start(parse_level(R"({"format": 1, "up": {"type": "fixed", "direction": [0, 0, 1]},
    "characters": {"hero": {"height": 180}}, "player": {"position": [0, 0, 0]},
    "objects": [{"shape": {"type": "box", "size": [400, 9000, 100]}, "position": [0, 0, -50]}]})")
                              .value())
                  .value();
  EXPECT_EQ(game.player_settings().kill_y, -100 - 4 * 180);
  EXPECT_EQ(play(game, 300, {{.move = {0, -1, 0}}}), Words{});
  EXPECT_EQ(play(game, 100, east), Words{"respawn"});
}

}  // namespace sensors_test
}  // namespace surefoot::tests
