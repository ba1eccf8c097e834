#include <gtest/gtest.h>

#include "io/loaders/samples.hpp"
#include "io/memory_files.hpp"
#include "io/temporary_folder.hpp"
#include "surefoot/diff.hpp"
#include "surefoot/model_looks.hpp"
#include "surefoot/recording.hpp"

namespace surefoot {
namespace file_source_test {

using namespace samples;
using Paths = std::vector<std::filesystem::path>;

/// A level with an OBJ that is named in two ways, a glTF with a buffer, a height map and a model that is only drawn.
std::shared_ptr<MemoryFiles> archive() {
  const std::string drawn = R"({"shape": {"type": "sphere", "radius": 1}, "position": [0, 9, 0],
                                "look": {"shape": {"type": "model", "file": "statue.glb"}}})";
  return memory_files({{"levels/a.level.json",
                        level_of(model_object("../art/slab.obj") + ',' + model_object("./../art/slab.obj") + ',' +
                                 model_object("keep/keep.gltf") + ',' + terrain_object("hill.raw") + ',' + drawn)},
                       {"art/slab.obj", slab_obj},
                       {"levels/keep/keep.gltf", triangle_gltf("corners%201.bin")},
                       {"levels/keep/corners 1.bin", triangle_buffer},
                       {"levels/hill.raw", std::string(8, '\0')}});
}

TEST(FileSource, SuppliesALevelAndAllThatItsGameReads) {
  const auto files = archive();
  const Result<Level> level = load_level("levels/a.level.json", files);
  ASSERT_EQ(level.error().message, "");
  auto game = Game::start(*level);
  ASSERT_EQ(game.error().message, "");
  for (int tick = 0; tick < 8; ++tick) (void)game->tick({});
  EXPECT_TRUE(game->player().grounded);
  std::set<std::string> all;
  for (const auto& [name, bytes] : files->contents) all.insert(name);
  EXPECT_EQ(files->asked, all);
}

TEST(FileSource, IsKeptAliveByTheLevel) {
  const Level level = load_level("art/slab.obj", archive()).value();
  EXPECT_EQ(build_world(level).error().message, "");
}

TEST(FileSource, IsTheOnlyPlaceThatIsLookedIn) {
  const TemporaryFolder folder;
  const auto model = folder.write("keep.gltf", triangle_gltf("keep.bin"));
  folder.write("keep.bin", triangle_buffer);
  ASSERT_TRUE(load_model(model));
  EXPECT_EQ(load_model(model, memory_files({})).error().message, model.string() + ": no such file");
  const auto without_buffer = memory_files({{model.string(), triangle_gltf("keep.bin")}});
  EXPECT_EQ(load_model(model, without_buffer).error().code, ErrorCode::not_found);
}

TEST(FileSource, SuppliesMaterialsAndTextures) {
  const auto files = memory_files({{"a/slab.obj", "mtllib m/slab.mtl\nusemtl stone\n" + slab_obj},
                                   {"a/m/slab.mtl", "newmtl stone\nmap_Kd ..\\stone.png\n"},
                                   {"a/stone.png", "pixels"}});
  const ModelLook look = load_model_look("a/slab.obj", files).value();
  EXPECT_EQ(look.warnings, std::vector<std::string>());
  ASSERT_EQ(look.images.size(), 1U);
  EXPECT_EQ(look.images[0].bytes, "pixels");
}

TEST(FileSource, SuppliesARecordingAndItsLevel) {
  const auto files = archive();
  files->contents["run.csv"] = "tick,move_x\n1,-1\n";
  Recording made =
      record(load_level("levels/a.level.json", files).value(), load_inputs("run.csv", files).value(), 20).value();
  made.level = "../levels/a.level.json";
  files->contents["runs/best.recording"] = recording_text(made).value();

  const Recording loaded = load_recording("runs/best.recording", files).value();
  EXPECT_EQ(replay(loaded, load_recorded_level(loaded).value()).value(), Verdict{});
  files->contents["levels/hill.raw"][0] = 1;
  EXPECT_TRUE(replay(loaded, load_recorded_level(loaded).value()).value().level_changed);
}

TEST(FileSource, SuppliesTracesAndLogs) {
  const auto files = memory_files({{"trace.csv", "tick,x\n1,2\n"}, {"hook.log", "tick,x\n1,3\n"}});
  EXPECT_EQ(compare_files("trace.csv", "hook.log", {}, files).value().differences.size(), 1U);
}

TEST(FileList, OfALevelHasWhatCollidesOnceEach) {
  const auto files = archive();
  EXPECT_EQ(list_level_files(load_level("levels/a.level.json", files).value()),
            (Paths{"art/slab.obj", "levels/hill.raw", "levels/keep/keep.gltf"}));
  EXPECT_EQ(files->asked.size(), 1U);
}

TEST(FileList, OfAModelHasItsBuffersUnderTheSpellingThatExists) {
  const auto files = archive();
  EXPECT_EQ(list_model_files("art/slab.obj", files).value(), Paths());
  EXPECT_EQ(list_model_files("levels/keep/keep.gltf", files).value(), Paths{"levels/keep/corners 1.bin"});
  files->contents.erase("levels/keep/corners 1.bin");
  EXPECT_EQ(list_model_files("levels/keep/keep.gltf", files).value(), Paths{"levels/keep/corners%201.bin"});
  for (const char* uri : {"data:,", "https://models.invalid/keep.bin"}) {
    EXPECT_EQ(list_model_files("a.gltf", memory_files({{"a.gltf", triangle_gltf(uri)}})).value(), Paths()) << uri;
  }
  EXPECT_EQ(list_model_files("a.gltf", memory_files({{"a.gltf", "{"}})).error().code, ErrorCode::bad_format);
}

}  // namespace file_source_test
}  // namespace surefoot
