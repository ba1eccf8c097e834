#include <set>
#include <string>
#include <thread>
#include <vector>

#include "c/stage.hpp"

namespace surefoot::tests {
namespace handles_test {

TEST(CHandles, StayStaleWhenTheirPlaceIsUsedAgain) {
  std::set<uintptr_t> seen;
  for (int made = 0; made < 5000; ++made) {
    surefoot_world world{};
    EXPECT_OK(surefoot_world_create(&world));
    ASSERT_TRUE(seen.insert(world.id).second);
    EXPECT_OK(surefoot_world_destroy(world));
  }
  std::vector<surefoot_world> live(2000);
  for (surefoot_world& world : live) EXPECT_OK(surefoot_world_create(&world));
  for (const uintptr_t id : seen) ASSERT_EQ(surefoot_world_destroy({id}), SUREFOOT_ERROR_STALE);
  for (const surefoot_world world : live) EXPECT_OK(surefoot_world_destroy(world));
}

TEST(CHandles, OfAGameAreReadOnlyAndGoWithIt) {
  const Stage stage;
  const surefoot_game_state game = stage.game_state();
  EXPECT_EQ(surefoot_world_destroy(game.world), SUREFOOT_ERROR_READ_ONLY);
  EXPECT_EQ(surefoot_world_next_tick(game.world), SUREFOOT_ERROR_READ_ONLY);
  EXPECT_EQ(surefoot_character_set_velocity(game.player, {}), SUREFOOT_ERROR_READ_ONLY);
  EXPECT_OK(surefoot_character_step(stage.character, game.world, &stage.run, Stage::dt, stage.scratch));

  EXPECT_OK(surefoot_game_destroy(stage.game));
  EXPECT_EQ(surefoot_character_step(stage.character, game.world, &stage.run, Stage::dt, stage.scratch),
            SUREFOOT_ERROR_STALE);
  EXPECT_EQ(surefoot_character_save(game.player, stage.snapshot), SUREFOOT_ERROR_STALE);
}

TEST(CHandles, OfAWatcherAreStaleOnceItsSensorsChangeOrGo) {
  const Stage stage;
  surefoot_event event{};
  bool found = false;
  EXPECT_OK(surefoot_watcher_sweep(stage.watcher, stage.character, nullptr));
  EXPECT_OK(surefoot_sensors_add(stage.sensors, &stage.slab, nullptr, nullptr, nullptr));
  EXPECT_EQ(surefoot_watcher_next(stage.watcher, &event, &found), SUREFOOT_ERROR_STALE);
  EXPECT_OK(surefoot_watcher_sweep(stage.watcher, stage.character, nullptr));
  EXPECT_OK(surefoot_sensors_destroy(stage.sensors));
  EXPECT_EQ(surefoot_watcher_next(stage.watcher, &event, &found), SUREFOOT_ERROR_STALE);
}

TEST(CHandles, AreMadeAndUsedOnManyThreadsThatEachHaveTheirOwnError) {
  const Stage stage;
  const auto walk = [&](double& x) {
    surefoot_scratch scratch{};
    EXPECT_OK(surefoot_scratch_create(1, &scratch));
    for (int round = 0; round < 500; ++round) {
      surefoot_character character{};
      auto state = sized<surefoot_character_state>();
      EXPECT_OK(surefoot_character_create(stage.world, &stage.settings, &stage.origin, &character));
      EXPECT_OK(surefoot_character_step(character, stage.world, &stage.run, Stage::dt, scratch));
      EXPECT_OK(surefoot_character_get_state(character, &state));
      EXPECT_OK(surefoot_character_destroy(character));
      x += state.position.x;
    }
    EXPECT_OK(surefoot_scratch_destroy(scratch));
    EXPECT_STREQ(surefoot_error_text(), "");
  };
  ASSERT_EQ(surefoot_world_create(nullptr), SUREFOOT_ERROR_NULL);
  std::vector<double> sums(4);
  std::vector<std::thread> threads;
  threads.reserve(sums.size());
  for (double& sum : sums) threads.emplace_back(walk, std::ref(sum));
  for (std::thread& thread : threads) thread.join();
  EXPECT_GT(sums[0], 0);
  EXPECT_EQ(sums, std::vector<double>(4, sums[0]));
}

}  // namespace handles_test
}  // namespace surefoot::tests
