#include <gtest/gtest.h>

#include "io/loaders/samples.hpp"
#include "io/memory_files.hpp"
#include "io/temporary_folder.hpp"
#include "surefoot/diff.hpp"
#include "surefoot/height_map.hpp"
#include "surefoot/model.hpp"
#include "surefoot/recording.hpp"

namespace surefoot {
namespace error_codes_test {

using namespace samples;
using enum ErrorCode;

/// Loads a file as far as it can be loaded, by its extension.
Error error_from(const std::string& name, const FileSourcePtr& files) {
  if (name.ends_with(".csv")) return load_inputs(name, files).error();
  if (name.ends_with(".log")) return compare_files(name, name, {}, files).error();
  if (name.ends_with(".raw") || name.ends_with(".png")) return load_height_map(name, 0, 1, {}, files).error();
  if (name.ends_with(".recording")) {
    const auto recording = load_recording(name, files);
    return recording ? load_recorded_level(*recording).error() : recording.error();
  }
  if (!name.ends_with(".json")) return load_model(name, files).error();
  const auto level = load_level(name, files);
  return level ? Game::start(*level).error() : level.error();
}

struct BadFile {
  std::string name;
  std::string contents;
  ErrorCode code;
};

std::vector<BadFile> bad_files() {
  const std::string too_deep = std::string(300, '[') + std::string(300, ']');
  const std::string recording =
      "surefoot recording 1\nlevel gone.level.json\nlevel_hash 0000000000000000\nsimulation 1\nticks "
      "0\n[inputs]\ntick\n"
      "[hashes]\ntick,player,progress,movers\n0,00000000,00000000,00000000\n";
  return {
      {"a.fbx", "x", unsupported},
      {"a.obj", "", bad_format},
      {"a.obj", "v 1 2", bad_format},
      {"a.obj", "\xff\xfev", bad_format},
      {"a.obj", "surf 0 1 0 1", unsupported},
      {"a.obj", "v 1 2 3", invalid_value},
      {"a.glb", "version https://git-lfs", bad_format},
      {"a.glb", std::string("glTF\1\0\0\0\14\0\0\0", 12), unsupported},
      {"a.gltf", "{", bad_format},
      {"a.gltf", too_deep, over_limit},
      {"a.gltf", R"({"asset": {"version": "1.0"}})", unsupported},
      {"a.gltf", triangle_gltf("gone.bin"), not_found},
      {"a.gltf", triangle_gltf("data:,short"), bad_format},
      {"a.gltf", triangle_gltf("https://models.invalid/a.bin"), unsupported},
      {"a.gltf", triangle_gltf("a.bin", R"("extensionsRequired": ["EXT_new_geometry"],)"), unsupported},
      {"a.gltf", R"({"asset": {"version": "2.0"}, "accessors": [{"count": 3e12}],
                     "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}]})",
       over_limit},
      {"a.raw", "odd", bad_format},
      {"a.png", "\x89PNG", bad_format},
      {"a.csv", "", bad_format},
      {"a.csv", "tick,jump\n1,\"0", bad_format},
      {"a.csv", "tick,jump\n1,maybe", bad_format},
      {"a.csv", "tick\n1" + std::string(20'000, ','), over_limit},
      {"a.log", "no header", bad_format},
      {"a.log", "tick,x\nsoon,1\n", bad_format},
      {"a.recording", "hello", bad_format},
      {"a.recording", "surefoot recording 99", unsupported},
      {"a.recording", recording, bad_format},
      {"a.recording", recording + "[end]", not_found},
      {"a.json", "\xe9", bad_format},
      {"a.json", "{", bad_format},
      {"a.json", "[]", bad_format},
      {"a.json", too_deep, over_limit},
      {"a.json", R"({"format": 99})", unsupported},
      {"a.json", R"({"format": 1, "tick_rate": "fast"})", bad_format},
      {"a.json", R"({"format": 1, "tick_rat": 60})", bad_format},
      {"a.json", R"({"format": 1, "tick_rate": 0.25})", invalid_value},
      {"a.json", level_of(R"({"shape": {"type": "box"}})"), bad_format},
      {"a.json", level_of(R"({"shape": {"type": "sphere", "radius": 1}, "motion": {"velocity": [1e9, 0, 0]}})"),
       over_limit},
      {"a.json", level_of(R"({"shape": {"type": "terrain", "columns": 99999, "rows": 99999, "spacing": 1}})"),
       over_limit},
      {"a.json", level_of(model_object("gone.obj")), not_found},
      {"a.json", level_of(model_object("broken.obj")), bad_format},
      {"a.json", level_of(terrain_object("gone.raw")), not_found},
  };
}

TEST(ErrorCode, SaysWhatIsWrongWithAFileAndSurvivesBeingGivenItsName) {
  for (const auto& [name, contents, code] : bad_files()) {
    const Error error = error_from(name, memory_files({{name, contents}, {"broken.obj", "v 1"}}));
    EXPECT_EQ(error.code, code) << contents.substr(0, 80) << ": " << error.message;
    EXPECT_TRUE(error.message.starts_with(name + ": ")) << error.message;
  }
}

TEST(ErrorCode, TellsAMissingFileFromOneThatCannotBeRead) {
  const TemporaryFolder folder;
  for (const char* name : {"a.glb", "a.raw", "a.csv", "a.log", "a.recording", "a.json"}) {
    const std::string file = (folder.path() / name).string();
    EXPECT_EQ(error_from(file, nullptr).code, not_found) << name;
    std::filesystem::create_directory(file);
    EXPECT_EQ(error_from(file, nullptr).code, cannot_read) << name;
  }
}

TEST(ErrorCode, IsCannotWriteForASaveIntoAMissingFolder) {
  const TemporaryFolder folder;
  EXPECT_EQ(save_level({}, folder.path() / "gone/a.level.json").value().code, cannot_write);
}

TEST(ErrorCode, TellsTheLimitsOfTheCoreFromBadValues) {
  EXPECT_EQ(validate(TerrainGrid{1, 2}).value().code, invalid_value);
  EXPECT_EQ(validate(TerrainGrid{TerrainGrid::max_side + 1, 2}).value().code, over_limit);
  EXPECT_EQ(validate(TerrainGrid{TerrainGrid::max_side, TerrainGrid::max_side}).value().code, over_limit);
  EXPECT_EQ(record({}, {}, max_recorded_ticks + 1).error().code, over_limit);
}

}  // namespace error_codes_test
}  // namespace surefoot
