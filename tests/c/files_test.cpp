#include <array>
#include <string>
#include <utility>

#include "c/archive.hpp"
#include "c/fixture.hpp"

namespace surefoot::tests {
namespace files_test {

using namespace samples;
using namespace std::string_literals;

struct CFiles : testing::Test {
  CFiles() {
    archive.contents["levels/a.level.json"] =
        level_of(model_object("../slab.obj") + ',' + model_object("caf\xc3\xa9.gltf"));
    archive.contents["levels/caf\xc3\xa9.gltf"] = triangle_gltf("corners.bin");
    archive.contents["levels/corners.bin"] = triangle_buffer;
    EXPECT_OK(surefoot_files_create(read_from_archive, release_to_archive, &archive, &files));
  }
  void TearDown() override {
    (void)surefoot_level_destroy(level);
    (void)surefoot_files_destroy(files);
    EXPECT_EQ(archive.releases, archive.reads);
  }

  Archive archive;
  surefoot_files files{};
  surefoot_level level{};
};

TEST_F(CFiles, SupplyAGameAfterTheirHandleIsDestroyed) {
  EXPECT_OK(surefoot_level_load_from(files, "levels/a.level.json", &level));
  EXPECT_OK(surefoot_files_destroy(files));
  surefoot_game game{};
  EXPECT_OK(surefoot_game_start(level, &game));
  EXPECT_EQ(archive.reads, 4);
  EXPECT_OK(surefoot_game_destroy(game));
}

TEST_F(CFiles, MayBeGivenToALevelFromMemory) {
  const std::string text = level_of(model_object("slab.obj"));
  EXPECT_OK(surefoot_level_parse(text.data(), text.size(), "a.level.json", &level));
  surefoot_world world{};
  EXPECT_EQ(surefoot_level_build_world(level, &world), SUREFOOT_ERROR_FILE);
  EXPECT_OK(surefoot_level_set_files(level, files));
  EXPECT_OK(surefoot_level_build_world(level, &world));
  EXPECT_OK(surefoot_world_destroy(world));
}

TEST_F(CFiles, AreListedAsFarAsTheyFit) {
  EXPECT_OK(surefoot_level_load_from(files, "levels/a.level.json", &level));
  std::array<char, 64> paths{};
  size_t length = 0;
  EXPECT_OK(surefoot_level_list_files(level, paths.data(), 3, &length));
  EXPECT_STREQ(paths.data(), "lev");
  EXPECT_OK(surefoot_level_list_files(level, paths.data(), length, &length));
  EXPECT_EQ(std::string(paths.data(), length), "levels/caf\xc3\xa9.gltf\0slab.obj\0"s);
  EXPECT_OK(surefoot_mesh_list_files(files, "levels/caf\xc3\xa9.gltf", paths.data(), paths.size(), &length));
  EXPECT_EQ(std::string(paths.data(), length), "levels/corners.bin\0"s);
}

TEST_F(CFiles, PassTheirFailuresOnAsErrorCodes) {
  const std::array<std::pair<uint32_t, uint32_t>, 4> cases{{{SUREFOOT_CODE_NOT_FOUND, SUREFOOT_CODE_NOT_FOUND},
                                                            {SUREFOOT_CODE_CANNOT_READ, SUREFOOT_CODE_CANNOT_READ},
                                                            {SUREFOOT_CODE_OVER_LIMIT, SUREFOOT_CODE_OVER_LIMIT},
                                                            {256, SUREFOOT_CODE_CANNOT_READ}}};
  for (const auto& [returned, reported] : cases) {
    archive.failure = returned;
    EXPECT_EQ(surefoot_level_load_from(files, "gone.json", &level), SUREFOOT_ERROR_FILE);
    EXPECT_EQ(surefoot_error_code(), reported) << surefoot_error_text();
  }
  archive.contents["broken.json"] = "{";
  EXPECT_EQ(surefoot_level_load_from(files, "broken.json", &level), SUREFOOT_ERROR_FILE);
  EXPECT_EQ(surefoot_error_code(), SUREFOOT_CODE_BAD_FORMAT);
  EXPECT_EQ(surefoot_level_load_from(files, nullptr, &level), SUREFOOT_ERROR_NULL);
  EXPECT_EQ(surefoot_error_code(), SUREFOOT_CODE_INVALID_VALUE);
}

}  // namespace files_test
}  // namespace surefoot::tests
