#include "surefoot/game.hpp"

#include <gtest/gtest.h>

#include <cmath>

namespace surefoot {
namespace game_test {

LevelObject block(const std::string& name, const Vec3& low, const Vec3& high) {
  return {.name = name, .shape = BoxShape{high - low}, .position = (low + high) / 2};
}

LevelObject sheet(const std::string& name, const Vec3& middle, double half) {
  const MeshShape mesh{{{-half, 0, -half}, {-half, 0, half}, {half, 0, half}, {half, 0, -half}},
                       {{0, 1, 2}, {0, 2, 3}}};
  return {.name = name, .shape = mesh, .position = middle};
}

Level yard() { return {.player = {.position = Vec3{}}, .objects = {block("floor", {-9, -1, -9}, {9, 0, 9})}}; }

PlayerInput running(const Vec3& way, bool jump = false) { return {{.move = way, .jump = jump}}; }

std::string ground_found_in(const std::vector<LevelObject>& objects) {
  const auto game = Game::start({.objects = objects});
  return game ? std::string(game->name_of(game->player().ground.object)) : game.error().message;
}

TEST(Game, StartsThePlayerOnTheGroundWithItsVelocity) {
  Level level = yard();
  level.player.velocity = {2, 0, 0};
  const Game game = Game::start(level).value();
  EXPECT_EQ(game.ticks(), 0);
  EXPECT_TRUE(game.player().grounded);
  EXPECT_EQ(game.player().velocity, (Vec3{2, 0, 0}));
  EXPECT_EQ(game.name_of(game.player().ground.object), "floor");
  EXPECT_EQ(game.name_of({}), "");
}

TEST(Game, PlaysASecondInAsManyTicksAsItsRate) {
  Level level = yard();
  level.tick_rate = 20;
  level.characters = {{.name = "hero", .run_speed = 3, .run_up_time = 0}};
  Game game = Game::start(level).value();
  for (int i = 0; i < 20; ++i) game.tick(running({1, 0, 0}));
  EXPECT_EQ(game.ticks(), 20);
  EXPECT_NEAR(game.player().position.x, 3, 1e-4);
}

TEST(Game, DoesNotCountATickThatItRefuses) {
  Game game = Game::start(yard()).value();
  EXPECT_EQ(game.tick(running({NAN, 0, 0})).status, StepStatus::bad_argument);
  EXPECT_EQ(game.ticks(), 0);
}

TEST(Game, RefusesAnInvalidLevel) { EXPECT_FALSE(Game::start({.tick_rate = 0})); }

TEST(Game, LetsThePlayerThroughLayersThatItDoesNotCollideWith) {
  Level level = yard();
  level.objects.push_back(block("curtain", {1, 0, -9}, {2, 3, 9}));
  level.objects.back().layers = 2;
  const auto reach = [&](Layers layers) {
    level.characters = {{.name = "hero", .collides_with = layers}};
    Game game = Game::start(level).value();
    for (int i = 0; i < 64; ++i) game.tick(running({1, 0, 0}));
    return game.player().position.x;
  };
  EXPECT_GT(reach(1), 3);
  EXPECT_LT(reach(3), 1);
}

TEST(KillY, IsTheCharactersThenTheLevelsThenFourHeightsBelowTheLowestSolid) {
  Level level = yard();
  level.characters = {{.name = "hero", .height = 2}};
  EXPECT_EQ(Game::start(level)->player_settings().kill_y, -9);
  level.kill_y = -30;
  EXPECT_EQ(Game::start(level)->player_settings().kill_y, -30);
  level.characters[0].kill_y = -40;
  EXPECT_EQ(Game::start(level)->player_settings().kill_y, -40);
}

TEST(KillY, IsNeverReachedInAnEmptyLevel) { EXPECT_EQ(Game::start({})->player_settings().kill_y, -infinity); }

TEST(AFoundSpawn, IsOnTheFloorAndNotTheRoof) {
  EXPECT_EQ(ground_found_in({sheet("roof", {0, 4, 0}, 9), sheet("floor", {}, 9)}), "floor");
  EXPECT_EQ(ground_found_in({sheet("roof", {500, 24, 70}, 9), sheet("floor", {500, 20, 70}, 9)}), "floor");
}

TEST(AFoundSpawn, IsNotInASolidOrACrawlSpace) {
  EXPECT_EQ(ground_found_in({sheet("floor", {}, 20), block("tower", {-3, -1, -3}, {3, 30, 3})}), "floor");
  EXPECT_EQ(ground_found_in({sheet("earth", {}, 9), sheet("boards", {0, 0.9, 0}, 9)}), "boards");
}

TEST(AFoundSpawn, PrefersRoomToNearness) {
  EXPECT_EQ(ground_found_in({sheet("post", {}, 0.4), sheet("field", {30, 0, 0}, 9)}), "field");
}

TEST(AFoundSpawn, IsOnASmallIslandIfThereIsNothingElse) {
  EXPECT_EQ(ground_found_in({sheet("isle", {-200, 0, -200}, 1), sheet("rock", {300, 9, 300}, 1)}), "isle");
}

TEST(AFoundSpawn, IsAnErrorWhereThereIsOnlyAWall) {
  LevelObject wall = sheet("wall", {}, 9);
  wall.rotation = {80, 0, 0};
  EXPECT_TRUE(ground_found_in({wall}).starts_with("found no ground"));
}

TEST(AFoundSpawn, FacesTheLevelUnlessAFacingIsStated) {
  Level level{.objects = {block("pier", {-60, -1, -4}, {4, 0, 4})}};
  EXPECT_LT(Game::start(level)->player().forward.x, -0.9);
  level.player.facing = 0;
  EXPECT_EQ(Game::start(level)->player().forward, (Vec3{0, 0, 1}));
}

TEST(AFoundSpawn, IsAboveAStatedKillY) {
  const Level level{.kill_y = 2, .objects = {sheet("pit", {}, 9), sheet("deck", {0, 4, 0}, 9)}};
  const Game game = Game::start(level).value();
  EXPECT_EQ(game.name_of(game.player().ground.object), "deck");
}

TEST(ALevelLeftToItsDefaults, GivesTheSameBitsWhenScaledByAPowerOfTwo) {
  const auto start = [](double scale) {
    Level level{.characters = {{.name = "hero", .height = 1.8 * scale}},
                .objects = {sheet("floor", {20.1, 3.3, 0.7}, 5), block("kerb", {22, 3, -3}, {24, 3.5, 3})}};
    for (LevelObject& object : level.objects) {
      object.position = object.position.value_or(Vec3{}) * scale;
      object.rotation = {3, 20, 0};
      object.scale = {scale, scale, scale};
    }
    return Game::start(level).value();
  };
  for (const double scale : {1.0 / 1024, 256.0}) {
    Game usual = start(1);
    Game scaled = start(scale);
    int respawns = 0;
    for (int tick = 0; tick < 400; ++tick) {
      ASSERT_EQ(scaled.player().position, usual.player().position * scale) << "tick " << tick;
      const PlayerInput input = running({1, 0, 0.2}, tick % 90 > 60);
      for (const GameEvent& event : usual.tick(input).events) respawns += event.type == GameEventType::respawn ? 1 : 0;
      scaled.tick(input);
    }
    EXPECT_GT(respawns, 0);
  }
}

}  // namespace game_test
}  // namespace surefoot
