#include <gtest/gtest.h>

#include <bit>
#include <cmath>
#include <random>

#include "io/file.hpp"
#include "io/temporary_folder.hpp"
#include "surefoot/level.hpp"

namespace surefoot {
namespace save_test {

std::string contents_of(const std::filesystem::path& file) { return io::read_file(file, 1 << 20).value(); }
Level sample() { return load_level(SAMPLES "/format_1.level.json").value(); }
const std::string& model_of(const Level& level) { return std::get<ModelShape>(level.objects.back().shape).file; }

TEST(Saving, GivesBackTheSampleByteForByte) {
  EXPECT_EQ(level_text(sample()).value(), contents_of(SAMPLES "/format_1.level.json"));
}

TEST(Saving, GivesBackTheSampleOfEverythingThatMovesOrSensesByteForByte) {
  const std::filesystem::path file = SAMPLES "/format_1_world.level.json";
  EXPECT_EQ(level_text(load_level(file).value()).value(), contents_of(file));
}

TEST(Saving, InAnotherFolderKeepsThePathsOfImagesAndLooksRight) {
  const TemporaryFolder folder;
  folder.write("b/old.txt", "");
  const TerrainShape terrain{.columns = 2, .rows = 2, .spacing = 1, .image = LevelHeightImage{"hills.png", {}, 1}};
  const Level level{.file = folder.path() / "a.level.json",
                    .objects = {{.shape = terrain, .look = LevelLook{.shape = ModelShape{"hills.glb"}}}}};
  ASSERT_FALSE(save_level(level, folder.path() / "b/a.level.json"));
  const std::string text = contents_of(folder.path() / "b/a.level.json");
  EXPECT_NE(text.find(R"("../hills.png")"), std::string::npos);
  EXPECT_NE(text.find(R"("../hills.glb")"), std::string::npos);
}

TEST(Saving, LeavesDefaultsOutAndKeepsStatedValuesThatEqualThem) {
  EXPECT_EQ(level_text({}).value(), "{\n  \"format\": 1\n}\n");
  EXPECT_EQ(level_text({.tick_rate = default_tick_rate}).value(), "{\n  \"format\": 1,\n  \"tick_rate\": 64\n}\n");
}

TEST(Saving, KeepsEveryBitOfANumber) {
  std::mt19937_64 random(7);
  for (int round = 0; round < 2000; ++round) {
    const double number = round == 0 ? -0.0 : std::bit_cast<double>(random());
    if (!std::isfinite(number)) continue;
    const Level again = parse_level(level_text({.kill_y = number}).value()).value();
    ASSERT_EQ(std::bit_cast<std::uint64_t>(again.kill_y.value_or(1)), std::bit_cast<std::uint64_t>(number));
  }
}

TEST(Saving, KeepsEmptyListsAndOddText) {
  const Level level{.characters = {{.name = "a\\b", .collides_with = 0}},
                    .objects = {{.shape = MeshShape{}, .layers = 0}, {.shape = ModelShape{"tab\there.obj"}}}};
  EXPECT_EQ(parse_level(level_text(level).value()).value(), level);
}

TEST(Saving, ChangesOnlyTheLineOfAMovedObject) {
  Level level = sample();
  std::string wanted = level_text(level).value();
  wanted.replace(wanted.find("[-8, 0, 0]"), 10, "[-7.5, 0, 1]");
  level.objects[1].position = {-7.5, 0, 1};
  EXPECT_EQ(level_text(level).value(), wanted);
}

TEST(Saving, InAnotherFolderKeepsModelPathsRelativeAndRight) {
  const TemporaryFolder folder;
  folder.write("a/art/deck.obj", "v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 3\n");
  folder.write("b/old.txt", "");
  const Level level{.file = folder.path() / "a/one.level.json", .objects = {{.shape = ModelShape{"art/deck.obj"}}}};
  ASSERT_FALSE(save_level(level, folder.path() / "a/two.level.json"));
  ASSERT_FALSE(save_level(level, folder.path() / "b/three.level.json"));
  EXPECT_EQ(model_of(load_level(folder.path() / "a/two.level.json").value()), "art/deck.obj");
  const Level moved = load_level(folder.path() / "b/three.level.json").value();
  EXPECT_EQ(model_of(moved), "../a/art/deck.obj");
  EXPECT_TRUE(build_world(moved));
}

TEST(Saving, ALevelThatWouldNotOpenAgainLeavesTheOldFile) {
  const TemporaryFolder folder;
  folder.write("a.level.json", "old");
  const Level level{.objects = {{.name = "lost", .shape = BoxShape{}, .position = Vec3{0, NAN, 0}}}};
  const Error error = save_level(level, folder.path() / "a.level.json").value_or(Error{});
  EXPECT_TRUE(error.message.starts_with("objects[0] (\"lost\").position: ")) << error.message;
  EXPECT_EQ(contents_of(folder.path() / "a.level.json"), "old");
}

TEST(Saving, NeverReplacesTheModelThatALevelWasMadeFrom) {
  const TemporaryFolder folder;
  folder.write("deck.obj", "the model");
  const Level level = load_level(folder.path() / "deck.obj").value();
  EXPECT_TRUE(save_level(level, level.file));
  EXPECT_EQ(contents_of(folder.path() / "deck.obj"), "the model");
}

TEST(Saving, GivesBackTheSampleOfEveryLookByteForByte) {
  const std::filesystem::path file = SAMPLES "/format_1_looks.level.json";
  EXPECT_EQ(level_text(load_level(file).value()).value(), contents_of(file));
}

TEST(Saving, InAnotherFolderKeepsThePathsOfScatterAndPartsRight) {
  const TemporaryFolder folder;
  folder.write("b/old.txt", "");
  const LevelLook look{.shape = ModelShape{"palm.glb"}, .parts = {{ModelShape{"nut.glb"}}}};
  const Level level{.file = folder.path() / "a.level.json", .scatter = {{.density = 1, .look = look}}};
  ASSERT_FALSE(save_level(level, folder.path() / "b/a.level.json"));
  const std::string text = contents_of(folder.path() / "b/a.level.json");
  EXPECT_NE(text.find(R"("../palm.glb")"), std::string::npos);
  EXPECT_NE(text.find(R"("../nut.glb")"), std::string::npos);
}

}  // namespace save_test
}  // namespace surefoot
