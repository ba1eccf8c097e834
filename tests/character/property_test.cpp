// Random bodies in random geometry, and the scenes in which such a body once broke a promise.
//
// SUREFOOT_PROPERTY_STEPS sets how many steps are played, and SUREFOOT_PROPERTY_SEED the first seed. To repeat one
// failure, give its seed and 1 step. If SUREFOOT_PROPERTY_SAVE names a folder, each failure is shrunk and saved there.
// Once it is fixed, name its file for the fault and put it in `saved`.

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <sstream>
#include <string>

#include "character/random_episode.hpp"
#include "character/shrink.hpp"
#include "support/environment.hpp"

namespace surefoot::tests {
namespace property_test {

constexpr int most_failures = 12;

struct Played {
  std::uint64_t steps = 0;
  std::uint64_t free_ways = 0;
  std::uint64_t on_platforms = 0;
};

Played play_seeds(std::uint64_t usual_steps, bool among_moving_solids) {
  const std::uint64_t wanted = from_environment("SUREFOOT_PROPERTY_STEPS", usual_steps);
  const char* folder = std::getenv("SUREFOOT_PROPERTY_SAVE");  // NOLINT(concurrency-mt-unsafe)
  Played played;
  for (std::uint64_t seed = from_environment("SUREFOOT_PROPERTY_SEED", 1);
       played.steps < wanted && Episode::failures() < most_failures; ++seed) {
    SCOPED_TRACE(testing::Message() << "SUREFOOT_PROPERTY_SEED=" << seed);
    Random random(seed);
    Script script = random_script(random, seed % 4 == 0, among_moving_solids);
    Episode episode(script);
    play_randomly(random, script, episode);
    played.steps += episode.player().ticks_played();
    played.free_ways += episode.free_ways_taken();
    played.on_platforms += episode.ticks_on_platforms();
    if (folder != nullptr && !episode.is_clean()) {
      std::ofstream file(std::filesystem::path(folder) / (std::to_string(seed) + ".txt"));
      write_script(file, shrunk(script));
    }
  }
  return played;
}

TEST(AnyBody, InAnyGeometryNeverOverlapsCrossesOrStalls) {
  const Played played = play_seeds(100'000, false);
  std::cout << played.steps << " steps, " << played.free_ways << " along a way proven free\n";
  if (played.steps >= 50'000) {
    EXPECT_GT(played.free_ways, played.steps / 50) << "the check for stalls hardly ran";
  }
}

TEST(AnyBody, AmongMovingSolidsIsNeverPushedIntoStillOnesNorPassedThrough) {
  const Played played = play_seeds(30'000, true);
  if (played.steps >= 30'000) {
    EXPECT_GT(played.on_platforms, played.steps / 500) << "it hardly ever stood on a moving solid";
  }
}

TEST(AnyBody, KeepsEveryPromiseWhereOneWasOnceBroken) {
  int count = 0;
  for (const auto& entry : std::filesystem::directory_iterator(SAVED_SCENES)) {
    SCOPED_TRACE(entry.path().string());
    std::ifstream file(entry.path());
    const auto script = read_script(file);
    ASSERT_TRUE(script && !script->actions.empty());
    play(*script);
    ++count;
  }
  EXPECT_GT(count, 0);
}

TEST(SavedScenes, PlayAsTheEpisodesThatTheyWereSavedFrom) {
  for (const bool among_moving_solids : {false, true}) {
    Random random(1);
    Script script = random_script(random, false, among_moving_solids);
    Episode original(script);
    play_randomly(random, script, original);
    std::stringstream text;
    write_script(text, script);
    const auto saved = read_script(text);
    ASSERT_TRUE(saved);
    Episode again(*saved);
    for (const Action& action : saved->actions) again.play(action);
    again.finish();
    EXPECT_EQ(again.player().now().position, original.player().now().position);
  }
}

}  // namespace property_test
}  // namespace surefoot::tests
