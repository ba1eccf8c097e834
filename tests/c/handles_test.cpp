#include <set>
#include <string>
#include <thread>
#include <vector>

#include "c/fixture.hpp"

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
  const CFixture fixture;
  const surefoot_game_state game = fixture.game_state();
  EXPECT_EQ(surefoot_world_destroy(game.world), SUREFOOT_ERROR_READ_ONLY);
  EXPECT_EQ(surefoot_world_next_tick(game.world), SUREFOOT_ERROR_READ_ONLY);
  EXPECT_EQ(surefoot_character_set_velocity(game.player, {}), SUREFOOT_ERROR_READ_ONLY);
  EXPECT_OK(surefoot_character_step(fixture.character, game.world, &fixture.run, CFixture::dt, fixture.scratch));

  EXPECT_OK(surefoot_game_destroy(fixture.game));
  EXPECT_EQ(surefoot_character_step(fixture.character, game.world, &fixture.run, CFixture::dt, fixture.scratch),
            SUREFOOT_ERROR_STALE);
  EXPECT_EQ(surefoot_character_save(game.player, fixture.snapshot), SUREFOOT_ERROR_STALE);
}

TEST(CHandles, OfAWatcherAreStaleOnceItsSensorsChangeOrGo) {
  const CFixture fixture;
  surefoot_event event{};
  bool found = false;
  EXPECT_OK(surefoot_watcher_sweep(fixture.watcher, fixture.character, nullptr));
  EXPECT_OK(surefoot_sensors_add(fixture.sensors, &fixture.slab, nullptr, nullptr, nullptr));
  EXPECT_EQ(surefoot_watcher_next(fixture.watcher, &event, &found), SUREFOOT_ERROR_STALE);
  EXPECT_OK(surefoot_watcher_sweep(fixture.watcher, fixture.character, nullptr));
  EXPECT_OK(surefoot_sensors_destroy(fixture.sensors));
  EXPECT_EQ(surefoot_watcher_next(fixture.watcher, &event, &found), SUREFOOT_ERROR_STALE);
}

TEST(CHandles, AreMadeAndUsedOnManyThreadsThatEachHaveTheirOwnError) {
  const CFixture fixture;
  const auto walk = [&](double& x) {
    surefoot_scratch scratch{};
    EXPECT_OK(surefoot_scratch_create(1, &scratch));
    for (int round = 0; round < 500; ++round) {
      surefoot_character character{};
      auto state = sized<surefoot_character_state>();
      EXPECT_OK(surefoot_character_create(fixture.world, &fixture.settings, &fixture.origin, &character));
      EXPECT_OK(surefoot_character_step(character, fixture.world, &fixture.run, CFixture::dt, scratch));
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
