#include "import/gltf_file.hpp"
#include "io/temporary_folder.hpp"

namespace surefoot::import {
namespace looks_test {

using Three = std::array<float, 3>;
using Two = std::array<float, 2>;

const std::string first_primitive = "/meshes/0/primitives/0";

GltfFile& textured(GltfFile& file) {
  file.set(first_primitive + "/material", 0).set("/textures", R"([{"source": 0}])");
  file.set("/materials", R"([{"alphaMode": "MASK", "pbrMetallicRoughness":
                              {"baseColorFactor": [0.5, 0.25, 1, 1], "baseColorTexture": {"index": 0}}}])");
  file.set("/images", R"([{"uri": "wall.png"}])");
  return file.set(first_primitive + "/attributes/TEXCOORD_0",
                  file.add_accessor(bytes_of<float>({0, 0, 1, 0, 0, 1}), 5126, "VEC2", 3));
}

ModelLook look_of(const GltfFile& file) {
  const TemporaryFolder folder;
  folder.write("wall.png", "beside");
  return load_model_look(folder.write("a.glb", file.glb())).value();
}

TEST(GltfLook, HasTheBaseColorAndItsImageFromAFileAViewOrAnAddress) {
  GltfFile file;
  const ModelLook look = look_of(textured(file));
  ASSERT_EQ(look.triangle_materials, std::vector<std::uint32_t>{1});
  EXPECT_EQ(look.materials[1].color, (std::array<float, 4>{0.5, 0.25, 1, 1}));
  EXPECT_EQ(look.materials[1].alpha_cut_off, 0.5);
  EXPECT_EQ(look.images.at(look.materials[1].image.value_or(9)).bytes, "beside");
  EXPECT_EQ(look.shades[1].uv, Two({1, 0}));
  EXPECT_TRUE(look.warnings.empty());

  EXPECT_EQ(look_of(file.set("/images/0/uri", R"("data:image/png;base64,aGk=")")).images.at(0).bytes, "hi");
  file.set("/textures/0", R"({"extensions": {"EXT_texture_webp": {"source": 0}}})").set("/images/0", "{}");
  EXPECT_EQ(look_of(file.set("/images/0/bufferView", file.add_view("inside"))).images.at(0).bytes, "inside");
}

TEST(GltfLook, ScalesThenTurnsThenMovesItsTexture) {
  GltfFile file;
  textured(file).set("/materials/0/pbrMetallicRoughness/baseColorTexture/extensions/KHR_texture_transform",
                     R"({"offset": [10, 20], "scale": [2, 3], "rotation": 1.5707963267948966})");
  const ModelLook look = look_of(file);
  EXPECT_EQ(look.shades[1].uv, Two({10, 18}));
  EXPECT_EQ(look.shades[2].uv, Two({13, 20}));
}

TEST(GltfLook, KeepsNormalsAtRightAnglesToAStretchedAndMirroredSurface) {
  GltfFile file;
  const std::size_t normals =
      file.add_accessor(bytes_of<std::int8_t>({90, 0, 90, 90, 0, 90, 90, 0, 90}), 5120, "VEC3", 3);
  file.set("/accessors/1/normalized", "true").set(first_primitive + "/attributes/NORMAL", normals);
  const Three normal = look_of(file.set("/nodes/0/scale", "[-4, 1, 3]")).shades[0].normal;
  EXPECT_NEAR(normal[0], -0.6, 1e-6);
  EXPECT_NEAR(normal[2], 0.8, 1e-6);
}

TEST(GltfLook, ReadsSparseQuantisedColorsOfTheVerticesThatAreUsed) {
  GltfFile file;
  file.set_positions({9, 9, 9, 0, 0, 0, 1, 0, 0, 0, 1, 0}).set_indices({1, 2, 3});
  file.set("/accessors/-", R"({"componentType": 5121, "normalized": true, "type": "VEC4", "count": 4,
                               "sparse": {"count": 1, "indices": {"componentType": 5121}}})");
  file.set("/accessors/3/sparse/indices/bufferView", file.add_view("\2"));
  file.set("/accessors/3/sparse/values/bufferView", file.add_view("\xff\x33\xff\xff"));
  const ModelLook look = look_of(file.set(first_primitive + "/attributes/COLOR_0", 3));
  EXPECT_EQ(look.shades.at(0).color, Three({0, 0, 0}));
  EXPECT_EQ(look.shades.at(1).color, Three({1, 0.2F, 1}));
}

TEST(GltfLook, WarnsOfAFaultInWhatIsOnlyDrawn) {
  const std::vector<std::array<std::string, 3>> faults{
      {"/images/0/uri", R"("gone.png")", R"(a.glb: images[0].uri: there is no file "gone.png")"},
      {"/textures/0/source", "4", "textures[0].source"},
      {"/materials/0/alphaMode", "1", "materials[0].alphaMode"},
      {first_primitive + "/material", "3", "primitives[0].material"},
      {"/accessors/1/count", "2", "accessors[1]: has fewer elements"}};
  for (const auto& [place, value, words] : faults) {
    GltfFile file;
    const ModelLook look = look_of(textured(file).set(place, value));
    EXPECT_EQ(corners_of(look.model), unit_triangle);
    ASSERT_EQ(look.warnings.size(), 1U) << place;
    EXPECT_NE(look.warnings[0].find(words), std::string::npos) << look.warnings[0];
  }
}

TEST(ObjLook, HasItsLibrarysColorsAndTextures) {
  const TemporaryFolder folder;
  folder.write("art/my hut.mtl",
               "newmtl red\r\nKd 1 0 0\r\nnewmtl old wood\r\nmap_Kd -clamp off -s 2 2 1 maps\\oak bark.png\r\n");
  folder.write("art/maps/oak bark.png", "bark");
  const auto file =
      folder.write("hut.obj",
                   "mtllib art/my hut.mtl\nv 0 0 0 0 1 0\nv 1 0 0 1\nv 1 1 0\nv 0 1 0\nvt 1 0.25\nvn 0 0 2\n"
                   "f 1 2 3\nusemtl red\nf 1//1 2//1 3//1 4//1\nusemtl old wood\nf 1/-1 2/1 3/1\n");
  const ModelLook look = load_model_look(file).value();
  EXPECT_TRUE(look.warnings.empty());
  EXPECT_EQ(corners_of(look.model), corners_of(load_model(file)));
  ASSERT_EQ(look.triangle_materials, (std::vector<std::uint32_t>{0, 1, 1, 2}));
  EXPECT_EQ(look.materials[1].color, (std::array<float, 4>{1, 0, 0, 1}));
  EXPECT_EQ(look.images.at(look.materials[2].image.value_or(9)).bytes, "bark");
  EXPECT_EQ(look.shades[0].color, Three({0, 1, 0}));
  EXPECT_EQ(look.shades[1].color, Three({1, 1, 1}));
  EXPECT_EQ(look.shades[look.model.triangles[1][0]].normal, Three({0, 0, 1}));
  EXPECT_EQ(look.shades[look.model.triangles[3][0]].uv, Two({2, 0.5}));
}

TEST(ObjLook, TellsApartMaterialsThatAreNumberedAfterAHashOrNamedInLatin1) {
  const TemporaryFolder folder;
  folder.write("a.mtl", "newmtl Material #1\nKd 1 0 0\nnewmtl Material #2 # second\nKd 0 1 0\nnewmtl Gr\xfcn\n");
  const auto file = folder.write("hut.obj",
                                 "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl Material #2\nf 1 2 3\nf 1 2\n"
                                 "usemtl Material #1 #first\nf 1 2 3\nusemtl Gr\xfcn\nf 1 2 3\n");
  const ModelLook look = load_model_look(file).value();
  EXPECT_EQ(look.triangle_materials, (std::vector<std::uint32_t>{2, 1, 3}));
  EXPECT_EQ(look.materials.at(2).name, "Material #2");
}

TEST(ObjLook, WarnsOfAMissingLibraryTextureOrNormal) {
  const TemporaryFolder folder;
  folder.write("b.mtl", "newmtl wood\nmap_Kd gone.png\n");
  const auto file = folder.write("hut.obj", "mtllib a.mtl b.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvn 0 0 1\nf 1//7 2 3\n");
  const ModelLook look = load_model_look(file).value();
  EXPECT_EQ(corners_of(look.model), unit_triangle);
  ASSERT_EQ(look.warnings.size(), 3U);
  EXPECT_TRUE(look.warnings[0].ends_with(R"(hut.obj: line 1: there is no file "a.mtl" beside the model)"));
  EXPECT_TRUE(look.warnings[1].ends_with(R"("b.mtl", line 2: there is no file "gone.png" beside the model)"));
  EXPECT_TRUE(look.warnings[2].ends_with(R"(line 6: there is no normal or texture coordinate "7")"));
}

}  // namespace looks_test
}  // namespace surefoot::import
