#include <algorithm>
#include <set>
#include <string_view>

#include "cli/command.hpp"
#include "games/jungle.hpp"
#include "support/sanitized.hpp"
#include "surefoot/check.hpp"
#include "surefoot/route.hpp"

namespace surefoot::games {
namespace levels_test {

using tests::is_sanitized;

Level example(const std::string& name) { return load_level(EXAMPLES "/" + name + ".level.json").value(); }

Route route_through(const Level& level, const RouteOptions& options = {}) {
  return solve(Game::start(level).value(), options).value();
}

TEST(ThePlanner, FinishesJungleAndYard) {
  if (is_sanitized) GTEST_SKIP() << "it searches a whole level";
  for (const char* name : {"jungle", "yard"}) {
    const Route route = route_through(example(name));
    EXPECT_TRUE(route.found) << name << ": " << route.obstacle.description;
  }
}

TEST(ThePlanner, FinishesBeaconWithItsAbilities) {
  if (is_sanitized) GTEST_SKIP() << "it searches a whole level";
  const Level level = example("beacon");
  const Route route = route_through(level);
  ASSERT_TRUE(route.found) << route.obstacle.description;
  Game game = Game::start(level).value();
  std::set<std::string_view> modes;
  while (game.ticks() < route.inputs.back().tick) {
    game.tick(input_at(route.inputs, game.ticks() + 1));
    modes.insert(game.mode());
  }
  EXPECT_TRUE(game.has_reached_goal());
  for (const char* mode : {"ladder", "dash", "swim", "mantle"}) EXPECT_TRUE(modes.contains(mode)) << mode;
}

// The rules that search the whole level take half a minute here.
TEST(Beacon, PassesTheRulesThatNeedNoSearch) {
  const CheckReport report = check_level(example("beacon"), {.skip = {"goal", "pickup", "leak", "pit"}}).value();
  EXPECT_TRUE(passes(report)) << report.findings.front().cause;
}

TEST(Beacon, IsSavedInTheCanonicalForm) {
  EXPECT_TRUE(level_text(example("beacon")).value() == io::read_file(EXAMPLES "/beacon.level.json", 1 << 20).value());
}

TEST(ThePlanner, FinishesGeneratedCorridors) {
  if (is_sanitized) GTEST_SKIP() << "it plays millions of ticks, which takes minutes under the sanitizers";
  for (const std::uint64_t seed : {0, 2, 3}) {
    const Route route = route_through(generate_jungle(seed));
    EXPECT_TRUE(route.found) << seed << ": " << route.obstacle.description;
  }
}

TEST(TheChecker, FindsNothingInJungleOrYardAndTakesEveryPickup) {
  if (is_sanitized) GTEST_SKIP() << "it plays millions of ticks, which takes minutes under the sanitizers";
  for (const char* name : {"jungle", "yard"}) {
    const CheckReport report = check_level(example(name)).value();
    for (const Finding& finding : report.findings) ADD_FAILURE() << name << ": " << finding.cause;
    EXPECT_EQ(report.is_survey_complete, true) << name;
    EXPECT_EQ(report.pickups.reached, report.pickups.total) << name;
  }
}

/// Jungle from the flag before an object, with no way back, and a goal just beyond what the object leads over.
std::pair<Level, RouteOptions> stretch_with(const std::string& name) {
  Level level = example("jungle");
  Vec3 flag;
  for (const LevelObject& object : level.objects) {
    if (object.name.starts_with(name)) break;
    if (object.role == Role::checkpoint) flag = *object.position;
  }
  level.player.position = flag + Vec3{0, 0.1, 0};
  level.objects.push_back({.shape = BoxShape{{20, 20, 1}}, .position = flag - Vec3{0, 0, 1}});
  level.objects.push_back(
      {.name = "beyond", .shape = BoxShape{{20, 20, 1}}, .position = flag + Vec3{0, 0, 7}, .role = Role::trigger});
  return {level, {.goal = {.object = "beyond"}, .budget = 400'000}};
}

TEST(Jungle, IsNotCrossedWithoutItsStairsItsLiftOrItsTurntable) {
  if (is_sanitized) GTEST_SKIP() << "it searches a whole level";
  for (const std::string name : {"stairs", "lift", "turntable"}) {
    auto [level, options] = stretch_with(name);
    EXPECT_TRUE(route_through(level, options).found) << name;
    std::erase_if(level.objects, [&](const LevelObject& object) { return object.name == name; });
    EXPECT_FALSE(route_through(level, options).found) << name;
  }
}

TEST(Jungle, LeadsUnderACrusherThatSendsADawdlerBack) {
  auto [level, options] = stretch_with("crusher 1");
  EXPECT_TRUE(route_through(level, options).found);
  LevelObject& crusher = *std::ranges::find(level.objects, "crusher 1", &LevelObject::name);
  const Vec3 under{crusher.position->x, 0, crusher.position->z};

  Level dawdled = level;
  dawdled.player.position = under;
  Game game = Game::start(dawdled).value();
  bool has_respawned = false;
  while (game.ticks() < 3 * 64) {
    for (const GameEvent& event : game.tick({}).events) has_respawned |= event.type == GameEventType::respawn;
  }
  EXPECT_TRUE(has_respawned);

  crusher.position = under;
  crusher.motion.reset();
  EXPECT_FALSE(route_through(level, options).found);
}

TEST(Jungle, HasA30CentimetreHeroAmong1MetreCratesAnd12MetrePalms) {
  const Level level = example("jungle");
  const auto top_of = [&](const char* name) {
    const LevelWorld built = build_world(level).value();
    const auto index = std::ranges::find(level.objects, name, &LevelObject::name) - level.objects.begin();
    const Object& object = *built.world.find(built.ids.at(index));
    return bounds_of(object.shape, object.transform).high.y;
  };
  EXPECT_EQ(settings_of(player_character(level)).height, 0.3);
  EXPECT_NEAR(top_of("crate 1"), 1, 1e-9);
  EXPECT_NEAR(top_of("palm 1"), 12, 0.1);
}

using Generate = CommandTest;

// After a change to the generator: surefoot generate --seed 1 --output examples/jungle.level.json --force
TEST_F(Generate, GivesTheBytesOfTheBundledJungleForSeed1AndOthersForAnother) {
  const std::string bundled = io::read_file(EXAMPLES "/jungle.level.json", 1 << 20).value();
  EXPECT_TRUE(output_of("generate --seed 1") == bundled);
  EXPECT_FALSE(output_of("generate --seed 2") == bundled);
}

TEST_F(Generate, WritesALevelThatNeedsNoOtherFile) {
  EXPECT_EQ(output_of("generate --seed 9223372036854775807 --output mine.level.json"), "");
  EXPECT_TRUE(holds(output_of("sim mine.level.json --ticks 64"), "\n64,"));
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

}  // namespace levels_test
}  // namespace surefoot::games
