#include <algorithm>

#include "cli/command.hpp"
#include "games/jungle.hpp"
#include "surefoot/check.hpp"
#include "surefoot/route.hpp"

namespace surefoot::game {
namespace {

Level example(const std::string& name) { return load_level(EXAMPLES "/" + name + ".level.json").value(); }

Route route_through(const Level& level, const RouteOptions& options = {}) {
  return solve(Game::start(level).value(), options).value();
}

TEST(ThePlanner, FinishesJungleAndYard) {
  for (const char* name : {"jungle", "yard"}) {
    const Route route = route_through(example(name));
    EXPECT_TRUE(route.found) << name << ": " << route.obstacle.description;
  }
}

TEST(ThePlanner, FinishesGeneratedCorridors) {
  for (const std::uint64_t seed : {0, 2, 3, 4}) {
    const Route route = route_through(generate_jungle(seed));
    EXPECT_TRUE(route.found) << seed << ": " << route.obstacle.description;
  }
}

using Generate = CommandTest;

// The example was written on another machine and by another build.
TEST_F(Generate, GivesTheBytesOfTheBundledJungleForSeed1AndOthersForAnother) {
  const std::string bundled = io::read_file(EXAMPLES "/jungle.level.json", 1 << 20).value();
  EXPECT_TRUE(output_of("generate --seed 1") == bundled);
  EXPECT_FALSE(output_of("generate --seed 2") == bundled);
}

TEST_F(Generate, WritesALevelThatNeedsNoOtherFile) {
  EXPECT_EQ(output_of("generate --seed 9223372036854775807 --output mine.level.json"), "");
  EXPECT_TRUE(holds(output_of("sim mine.level.json --ticks 2"), "valley"));
}

TEST_F(Generate, ReplacesAFileOnlyWhenForced) {
  folder.write("mine.level.json", "a week of work");
  expect_refused("generate --seed 1 --output mine.level.json", "--force");
  EXPECT_EQ(read("mine.level.json"), "a week of work");
  EXPECT_EQ(run("generate --seed 1 --output mine.level.json --force").status, 0);
  EXPECT_TRUE(holds(read("mine.level.json"), "turntable"));
}

TEST_F(Generate, RefusesABadSeedOrPlace) {
  expect_refused("generate", "--seed");
  for (const std::string seed : {"-1", "1.5", "moss", "9223372036854775808"}) {
    expect_refused("generate --seed=" + seed, "but is \"" + seed + '"');
  }
  expect_refused("generate --seed 1 --output nowhere/mine.level.json", "nowhere/mine.level.json");
}

}  // namespace
}  // namespace surefoot::game
