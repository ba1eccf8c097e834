// A level's convex sensors, sensor layers, the triggers in its models, and its kill plane.

#include <gtest/gtest.h>

#include "game/levels.hpp"
#include "io/memory_files.hpp"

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
            R"(rules[0].trigger: "hall" is not a model with a trigger named "attic")");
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
