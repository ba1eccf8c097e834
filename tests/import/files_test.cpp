#include <sys/stat.h>

#include "import/gltf_file.hpp"
#include "io/temporary_folder.hpp"

namespace surefoot::import {
namespace files_test {

// Loads a model from the folder "model", whose buffer is given by `uri` and saved as `saved_as`.
Result<Model> load_with_buffer(const TemporaryFolder& folder, const std::string& uri, const std::string& saved_as) {
  GltfFile file;
  folder.write("model/" + saved_as, file.binary());
  return load_model(folder.write("model/keep.gltf", file.set("/buffers/0/uri", '"' + uri + '"').text()));
}

TEST(ModelFile, IsKnownByItsEndingInAnyCase) {
  for (const char* name : {"a.glb", "b/C.GLTF", "a.b.Obj"}) EXPECT_TRUE(is_model_file(name)) << name;
  for (const char* name : {"", "glb", "a.level.json", "a.obj/b"}) EXPECT_FALSE(is_model_file(name)) << name;
}

TEST(ModelFile, IsLoadedEvenIfItIsAGlbNamedGltf) {
  const TemporaryFolder folder;
  EXPECT_EQ(corners_of(load_model(folder.write("Tür 1.GLTF", GltfFile().glb()))), unit_triangle);
}

TEST(ModelFile, IsNamedInEveryError) {
  const TemporaryFolder folder;
  EXPECT_TRUE(fails_with(load_model(folder.path() / "gone.glb"), {"gone.glb: no such file"}));
  EXPECT_TRUE(fails_with(load_model(folder.write("a.fbx", "x")), {"a.fbx: ", ".glb, .gltf or .obj"}));
  EXPECT_TRUE(fails_with(load_model(folder.write("a.obj", "\nv 1")), {"a.obj: line 2: "}));
  EXPECT_TRUE(fails_with(load_model(folder.write("a.gltf", "{\n]")), {"a.gltf: line 2, column 1: "}));
  EXPECT_TRUE(fails_with(load_model(folder.write("b.gltf", "{\n\"\xe9\"")), {"b.gltf: line 2, column 2: ", "UTF-8"}));
  EXPECT_TRUE(fails_with(load_model(folder.write("a.glb", "version https://git-lfs")), {"a.glb: ", "git lfs pull"}));
}

TEST(ModelFile, AboveTheSizeLimitIsRefusedUnread) {
  const TemporaryFolder folder;
  const std::filesystem::path file = folder.write("huge.obj", "");
  std::filesystem::resize_file(file, ImportLimits().file_bytes + 1);
  EXPECT_TRUE(fails_with(load_model(file), {"huge.obj: is larger than the limit of 4 GiB"}));
}

TEST(BufferFile, IsFoundAsExportersNameIt) {
  const std::vector<std::pair<std::string, std::string>> names{
      {"old mill.bin", "old mill.bin"},
      {"old%20mill%E2%9D%A4♻.bin", "old mill❤♻.bin"},
      {"100%.bin", "100%.bin"},
      {"a%20b.bin", "a%20b.bin"},
      {"Data/Keep.BIN", "data/keep.bin"},
      {R"(.\\data\\keep.bin)", "data/keep.bin"},
      {"../shared%2Fkeep.bin", "../shared/keep.bin"},
      {R"(C:\\Users\\Ana\\Keep.bin)", "keep.bin"},
      {"file:///C:/Users/Ana/keep.bin", "keep.bin"},
  };
  for (const auto& [uri, saved_as] : names) {
    EXPECT_EQ(corners_of(load_with_buffer(TemporaryFolder(), uri, saved_as)), unit_triangle) << uri;
  }
}

TEST(BufferFile, WithTheExactNameIsPreferred) {
  const TemporaryFolder folder;
  folder.write("model/KEEP.bin", "other");
  EXPECT_EQ(corners_of(load_with_buffer(folder, "keep.bin", "keep.bin")), unit_triangle);
}

TEST(BufferFile, ThatIsMissingOrCutOffIsRefused) {
  const TemporaryFolder folder;
  folder.write("model/short.bin", "1234");
  EXPECT_TRUE(fails_with(load_with_buffer(folder, "gone.bin", "keep.bin"), {"keep.gltf: buffers[0].uri", "gone.bin"}));
  EXPECT_TRUE(fails_with(load_with_buffer(folder, "short.bin", "keep.bin"), {"buffers[0]", "cut off: 4 bytes of 36"}));
}

TEST(BufferFile, IsNeverAnAddressOrAPipe) {
  const TemporaryFolder folder;
  for (const char* uri : {"https://models.invalid/keep.bin", R"(\\\\models.invalid\\keep.bin)", "keep.bin%00"}) {
    EXPECT_TRUE(fails_with(load_with_buffer(folder, uri, "keep.bin"), {"is not a local file"})) << uri;
  }
  ASSERT_EQ(::mkfifo((folder.path() / "model/pipe").c_str(), 0600), 0);
  EXPECT_TRUE(fails_with(load_with_buffer(folder, "pipe", "keep.bin"), {"is not a regular file"}));
}

}  // namespace files_test
}  // namespace surefoot::import
