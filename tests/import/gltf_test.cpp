#include <cmath>

#include "import/gltf_file.hpp"

namespace surefoot::import {
namespace gltf_test {

const std::string primitive = "/meshes/0/primitives/0";
const std::string instancing = "/nodes/0/extensions/EXT_mesh_gpu_instancing/attributes/";

TEST(Gltf, ReadsATriangleWithoutIndices) { EXPECT_EQ(corners_of(GltfFile().read()), unit_triangle); }

TEST(Gltf, ReadsIndicesOfEveryWidth) {
  const std::vector<std::pair<int, std::string>> forms{{5121, bytes_of<std::uint8_t>({1, 2, 0})},
                                                       {5123, bytes_of<std::uint16_t>({1, 2, 0})},
                                                       {5125, bytes_of<std::uint32_t>({1, 2, 0})}};
  for (const auto& [type, bytes] : forms) {
    GltfFile file;
    file.set(primitive + "/indices", file.add_accessor(bytes, type, "SCALAR", 3));
    EXPECT_EQ(corners_of(file.read()), (Corners{{1, 0, 0, 0, 1, 0, 0, 0, 0}})) << type;
  }
}

TEST(Gltf, StripsAndFansKeepOneWinding) {
  for (const int mode : {5, 6}) {
    GltfFile file;
    file.set_positions({0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0}).set(primitive + "/mode", mode);
    if (mode == 6) file.set_indices({0, 1, 3, 2});
    const Corners triangles = corners_of(file.read());
    ASSERT_EQ(triangles.size(), 2);
    EXPECT_NE(triangles[0], triangles[1]);
    for (const auto& triangle : triangles) EXPECT_EQ(normal_of(triangle), (Vec3{0, 0, 1})) << mode;
  }
}

TEST(Gltf, LeavesOutPointsLinesAndPrimitivesWithoutPositions) {
  GltfFile file;
  for (const char* other : {R"({"mode": 0, "attributes": {"POSITION": 0}})",
                            R"({"mode": 3, "attributes": {"POSITION": 0}})", R"({"attributes": {"NORMAL": 0}})"}) {
    file.set("/meshes/0/primitives/-", other);
  }
  EXPECT_EQ(corners_of(file.read()), unit_triangle);
}

TEST(Gltf, ReadsInterleavedPositions) {
  GltfFile file;
  const std::string bytes = bytes_of<float>({9, 0, 0, 0, 9, 1, 0, 0, 9, 0, 1, 0});
  file.set(primitive + "/attributes/POSITION", file.add_accessor(bytes, 5126, "VEC3", 3));
  file.set("/accessors/1/byteOffset", 4).set("/bufferViews/1/byteStride", 16);
  EXPECT_EQ(corners_of(file.read()), unit_triangle);
}

TEST(Gltf, ReadsQuantisedPositionsThatAreNotDeclared) {
  GltfFile file;
  const std::string bytes = bytes_of<std::int16_t>({0, 0, 0, 32767, 0, 0, 0, -32768, 0});
  file.set(primitive + "/attributes/POSITION", file.add_accessor(bytes, 5122, "VEC3", 3));
  EXPECT_EQ(corners_of(file.read()), (Corners{{0, 0, 0, 32767, 0, 0, 0, -32768, 0}}));
  EXPECT_EQ(corners_of(file.set("/accessors/1/normalized", "true").read()), (Corners{{0, 0, 0, 1, 0, 0, 0, -1, 0}}));
}

TEST(Gltf, AppliesSparseValuesOverDataOrOverZeros) {
  GltfFile file;
  file.set("/accessors/0/sparse", R"({"count": 1, "indices": {"componentType": 5121}})");
  file.set("/accessors/0/sparse/indices/bufferView", file.add_view("\x02"));
  file.set("/accessors/0/sparse/values/bufferView", file.add_view(bytes_of<float>({4, 5, 6})));
  EXPECT_EQ(corners_of(file.read()), (Corners{{0, 0, 0, 1, 0, 0, 4, 5, 6}}));
  EXPECT_EQ(corners_of(file.set("/accessors/0/bufferView", "null").read()), (Corners{{0, 0, 0, 0, 0, 0, 4, 5, 6}}));
}

TEST(Gltf, KeepsOnlyTheVerticesThatTrianglesUse) {
  std::vector<float> coordinates(300, NAN);
  std::fill_n(coordinates.begin() + 150, 9, 2.0F);
  const Result<Model> model = GltfFile().set_positions(coordinates).set_indices({52, 50, 51}).read();
  ASSERT_TRUE(model);
  EXPECT_EQ(model->vertices.size(), 3);
  EXPECT_EQ(model->triangles, (std::vector<IndexedTriangle>{{2, 0, 1}}));
}

TEST(GltfNode, ScalesThenTurnsThenMovesWithinItsParent) {
  GltfFile file;
  file.set("/nodes", R"([{"children": [1], "matrix": [1,0,0,0, 1,1,0,0, 0,0,1,0, 0,0,7,1]},
                         {"mesh": 0, "scale": [2, 3, 1], "rotation": [0, 0, 1, 1], "translation": [10, 0, 0]}])");
  EXPECT_EQ(corners_of(file.read()), (Corners{{10, 0, 7, 12, 2, 7, 7, 0, 7}}));
}

TEST(GltfNode, KeepsItsFrontWhenMirroredOnceOrTwice) {
  GltfFile file;
  file.set("/nodes", R"([{"children": [1]}, {"mesh": 0, "scale": [-1, 1, 1]}])");
  EXPECT_EQ(corners_of(file.read()), (Corners{{0, 0, 0, 0, 1, 0, -1, 0, 0}}));
  EXPECT_EQ(corners_of(file.set("/nodes/0/scale", "[-1, 1, 1]").read()), unit_triangle);
}

TEST(GltfNode, IsPlacedUnderEachOfItsParents) {
  GltfFile file;
  file.set("/nodes", R"([{"children": [1, 2]}, {"children": [2], "translation": [0, 0, 5]}, {"mesh": 0}])");
  EXPECT_EQ(corners_of(file.read()), (Corners{{0, 0, 5, 1, 0, 5, 0, 1, 5}, unit_triangle[0]}));
}

TEST(GltfNode, PlacesItsInstancesBeforeItsOwnTransform) {
  GltfFile file;
  file.set("/nodes/0/scale", "[2, 2, 2]");
  file.set(instancing + "TRANSLATION", file.add_accessor(bytes_of<float>({0, 0, 1, 0, 0, 2}), 5126, "VEC3", 2));
  file.set(instancing + "SCALE", file.add_accessor(bytes_of<float>({1, 1, 1, -3, 1, 1}), 5126, "VEC3", 2));
  file.set(instancing + "ROTATION",
           file.add_accessor(bytes_of<std::int8_t>({0, 0, 127, 0, 0, 0, 0, 127}), 5120, "VEC4", 2));
  file.set("/accessors/3/normalized", "true");
  EXPECT_EQ(corners_of(file.read()), (Corners{{0, 0, 2, -2, 0, 2, 0, -2, 2}, {0, 0, 4, 0, 2, 4, -6, 0, 4}}));
}

TEST(GltfScene, IsTheDefaultOrTheFirstOrElseEverything) {
  GltfFile file;
  const Corners raised{{0, 0, 5, 1, 0, 5, 0, 1, 5}};
  file.set("/nodes", R"([{"mesh": 0}, {"children": [2], "translation": [0, 0, 5]}, {"mesh": 0}])");
  EXPECT_EQ(corners_of(file.set("/scenes/-", R"({"nodes": [1]})").read()), unit_triangle);
  EXPECT_EQ(corners_of(file.set("/scene", 1).read()), raised);
  EXPECT_EQ(corners_of(file.set("/scene", "null").set("/scenes", "null").read()),
            (Corners{unit_triangle[0], raised[0]}));
  EXPECT_EQ(corners_of(file.set("/nodes", "null").read()), unit_triangle);
}

TEST(Gltf, NeedsNothingThatConcernsOnlyLooks) {
  GltfFile file;
  file.set("/extensionsRequired", R"(["EXT_texture_webp", "KHR_materials_unlit", "KHR_lights_punctual"])");
  file.set("/extensionsUsed", R"(["OTHER_optional_thing"])");
  file.set("/images", R"([{"uri": "gone.png"}])").set("/buffers/-", R"({"uri": "gone.bin", "byteLength": 9})");
  EXPECT_EQ(corners_of(file.read()), unit_triangle);
}

TEST(Gltf, MayRequireExtensionsThatChangeNoGeometry) {
  for (const std::string name : {"KHR_node_visibility", "KHR_animation_pointer", "KHR_interactivity", "KHR_xmp_json_ld",
                                 "KHR_audio_emitter", "GODOT_single_root", "MSFT_lod", "EXT_structural_metadata"}) {
    EXPECT_EQ(corners_of(GltfFile().set("/extensionsRequired", "[\"" + name + "\"]").read()), unit_triangle) << name;
  }
  EXPECT_TRUE(
      fails_with(GltfFile().set("/extensionsRequired", R"(["CESIUM_RTC"])").read(), {"export the model without"}));
}

TEST(Gltf, ReadsDataUrisInTextWithAByteOrderMark) {
  GltfFile file;
  file.set("/buffers/0/uri",
           R"("data:application/gltf-buffer;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA")");
  EXPECT_EQ(corners_of(read_model("\xef\xbb\xbf" + file.text() + "\r\n", ModelFormat::gltf)), unit_triangle);
  file.set("/buffers/0", R"({"uri": "data:,%00%00%00%01%00%00%00%01%00"})").set("/bufferViews/0/byteLength", 9);
  EXPECT_EQ(corners_of(file.set("/accessors/0/componentType", 5121).read()), unit_triangle);
}

}  // namespace gltf_test
}  // namespace surefoot::import
