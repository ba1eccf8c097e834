#include <cmath>

#include "import/gltf_file.hpp"

namespace surefoot::import {
namespace gltf_errors_test {

struct Fault {
  const char* pointer;
  const char* value;
  const char* message;
};

TEST(BadGltf, IsRefusedWithThePlaceAndTheCause) {
  const std::vector<Fault> faults{
      {"", "[]", "the document: must be an object, not a list"},
      {"/asset", "null", "asset.version: is missing"},
      {"/asset/version", R"("1.0")", R"(asset.version: glTF "1.0" is not supported)"},
      {"/asset/minVersion", R"("2.7")", R"(asset.minVersion: glTF "2.7" is not supported)"},
      {"/extensionsRequired", R"(["OUR_shapes"])", R"(extensionsRequired[0]: the extension "OUR_shapes" is required)"},
      {"/scene", "3", "scene: 3 is out of range: there are 1 scenes"},
      {"/scenes/0/nodes", "[]", "has no triangles"},
      {"/nodes", "{}", "nodes: must be a list, not an object"},
      {"/nodes/0/mesh", "-1", "nodes[0].mesh: must be a whole number from 0, not -1"},
      {"/nodes/0/mesh", "0.5", "nodes[0].mesh: must be a whole number from 0, not 0.5"},
      {"/nodes/0/children", "[0]", "nodes[0].children[0]: node 0 is its own ancestor"},
      {"/nodes/0/children", "[1]", "nodes[0].children[0]: 1 is out of range"},
      {"/nodes/0/name", "7", "nodes[0].name: must be text, not 7"},
      {"/nodes/0/scale", "[1, 1]", "nodes[0].scale: must hold 3 numbers, not 2"},
      {"/nodes/0/scale", R"([1, "NaN", 1])", R"(nodes[0].scale[1]: must be a number, not "NaN")"},
      {"/nodes/0/rotation", "[0, 0, 0, 0]", "nodes[0].rotation: a rotation must not be all zeros"},
      {"/nodes/0/matrix", "[1,0,0,5, 0,1,0,0, 0,0,1,0, 0,0,0,1]", "nodes[0].matrix: must be listed column by column"},
      {"/nodes/0/matrix", "[1e308,0,0,0, 0,1,0,0, 0,0,1,0, 1e308,0,0,1]", "nodes[0]: its transform takes a vertex"},
      {"/meshes/0/primitives/0/mode", "7", "meshes[0].primitives[0].mode: 7 is not a known mode"},
      {"/meshes/0/primitives/0/indices", "0", "accessors[0].type: must be SCALAR for meshes[0].primitives[0].indices"},
      {"/accessors/0/componentType", "5000", "accessors[0].componentType: 5000 is not a known component type"},
      {"/accessors/0/normalized", "1", "accessors[0].normalized: must be true or false"},
      {"/accessors/0/bufferView", "null", "accessors[0]: has no bufferView"},
      {"/accessors/0/count", "4", "accessors[0]: 4 elements from byte 0 reach beyond the 36 bytes"},
      {"/accessors/0/byteOffset", "1", "accessors[0]: 3 elements from byte 1 reach beyond the 36 bytes"},
      {"/accessors/0/count", "4000000000", "meshes[0].primitives[0]: more triangles than the limit of 67108864"},
      {"/accessors/0/count", "18446744073709551615", "accessors[0].count: 18446744073709551616 is too large"},
      {"/bufferViews/0/byteStride", "8", "accessors[0]: its elements of 12 bytes do not fit"},
      {"/bufferViews/0/byteStride", "281474976710656", "accessors[0]: 3 elements from byte 0 reach beyond"},
      {"/bufferViews/0/byteOffset", "4", "bufferViews[0]: ends at byte 40, beyond the 36 bytes of its buffer"},
      {"/buffers/0/byteLength", "9000000000", "buffers[0]: its data is cut off: 36 bytes of 9000000000"},
      {"/buffers/0/uri", R"("data:;base64,AA*A")", R"(buffers[0].uri: "*" at 2 in the data is not base64)"},
      {"/buffers/0/uri", R"("data:")", "buffers[0].uri: a data: URI needs a comma"},
      {"/buffers/0/uri", R"("mesh.bin")", "buffers[0].uri: a model in memory cannot use the file"},
  };
  for (const Fault& fault : faults)
    EXPECT_TRUE(fails_with(GltfFile().set(fault.pointer, fault.value).read(), {fault.message}));
}

TEST(BadGltf, IsRefusedWhereverItIsCutOff) {
  const GltfFile file;
  for (const std::string& whole : {file.glb(), file.text()}) {
    for (std::size_t size = 4; size < whole.size(); ++size) {
      EXPECT_TRUE(fails_with(read_model(whole.substr(0, size), ModelFormat::gltf), {"cut off"})) << size;
    }
  }
}

TEST(BadGltf, WithAWrongHeaderOrChunkIsRefused) {
  const auto with_byte = [](std::size_t offset, char byte) {
    std::string bytes = GltfFile().glb();
    bytes[offset] = byte;
    return read_model(bytes, ModelFormat::gltf);
  };
  EXPECT_TRUE(fails_with(with_byte(4, 1), {"byte 4: GLB version 1"}));
  EXPECT_TRUE(fails_with(with_byte(15, 1), {"byte 12: a chunk of", "cut off"}));
  EXPECT_TRUE(fails_with(with_byte(16, 'X'), {"no JSON chunk"}));
}

TEST(BadGltf, WithABadVertexOrIndexNamesTheElement) {
  EXPECT_TRUE(fails_with(GltfFile().set_positions({0, 0, 0, 1, NAN, 0, 0, 1, 0}).read(),
                         {"accessors[1]: element 1 holds NaN"}));
  EXPECT_TRUE(
      fails_with(GltfFile().set_indices({0, 1, 3}).read(), {"accessors[1]: index 3 at element 2 is out of range"}));
  EXPECT_TRUE(fails_with(GltfFile().set_indices({0, 1, 2}).set("/accessors/1/componentType", 5126).read(),
                         {"accessors[1].componentType: indices must be whole numbers"}));
}

TEST(BadGltf, WithBadSparseIndicesIsRefused) {
  const auto with_indices = [](std::string_view indices) {
    GltfFile file;
    file.set("/accessors/0/sparse", R"({"count": 2, "indices": {"componentType": 5121}, "values": {"bufferView": 0}})");
    return file.set("/accessors/0/sparse/indices/bufferView", file.add_view(indices)).read();
  };
  EXPECT_TRUE(fails_with(with_indices("\x01\x03"), {"accessors[0].sparse.indices: index 3 is out of range"}));
  EXPECT_TRUE(fails_with(with_indices("\x02\x01"), {"accessors[0].sparse.indices: must rise"}));
  EXPECT_TRUE(fails_with(with_indices("\x01"), {"accessors[0].sparse.indices: 2 elements"}));
}

TEST(BadGltf, WithACycleAndNoSceneIsRefused) {
  GltfFile file;
  file.set("/scenes", "null").set("/nodes", R"([{"mesh": 0}, {"children": [2]}, {"children": [1]}])");
  EXPECT_TRUE(fails_with(file.read(), {"nodes[2].children[0]", "cycle"}));
}

// Node 0 is the top, and each has the next as its child `fan_out` times over. The last has the mesh.
void chain_nodes(GltfFile& file, std::size_t length, int fan_out) {
  file.set("/nodes", "[]");
  for (std::size_t node = 1; node < length; ++node) {
    const std::string children = "/nodes/" + std::to_string(node - 1) + "/children/";
    for (int child = 0; child < fan_out; ++child) file.set(children + std::to_string(child), node);
  }
  file.set("/nodes/-", R"({"mesh": 0})");
}

TEST(GltfLimit, OnDepthIsExactInWhateverOrderNodesAreMet) {
  GltfFile file;
  chain_nodes(file, 1024, 1);
  EXPECT_EQ(corners_of(file.read()), unit_triangle);
  chain_nodes(file, 1025, 1);
  EXPECT_TRUE(fails_with(file.read(), {"nested deeper than the limit of 1024"}));
  EXPECT_TRUE(fails_with(file.set("/scenes/0/nodes", "[500, 0]").read(), {"nested deeper than the limit of 1024"}));
}

TEST(GltfLimit, StopsSharedNodesThatMultiply) {
  GltfFile file;
  chain_nodes(file, 200, 2);
  EXPECT_TRUE(fails_with(file.read(), {"nodes[", "more placed nodes than the limit"}));
  // With nothing at the end of all those paths, they are not followed at all.
  file.set("/nodes/199", "{}").set("/nodes/0/mesh", "0");
  EXPECT_EQ(corners_of(file.read()), unit_triangle);
}

TEST(GltfLimit, OnTrianglesCountsInstancesBeforeReadingThem) {
  GltfFile file;
  const std::string attributes = "/nodes/0/extensions/EXT_mesh_gpu_instancing/attributes";
  file.set("/accessors/-", R"({"componentType": 5126, "type": "VEC3", "count": 10})");
  file.set(attributes, R"({"TRANSLATION": 1})");
  EXPECT_EQ(corners_of(file.read({.triangles = 10})).size(), 10);
  EXPECT_TRUE(
      fails_with(file.read({.triangles = 9}), {"nodes[0]: 10 instances make more triangles than the limit of 9"}));
  EXPECT_TRUE(fails_with(file.set("/scenes/0/nodes", "[0, 0]").read({.triangles = 19}), {"scenes[0]: more triangles"}));
  EXPECT_TRUE(fails_with(file.set("/accessors/1/count", "1e14").read(), {"more triangles than the limit"}));
  EXPECT_TRUE(fails_with(file.set(attributes + "/SCALE", "0").read(), {"SCALE: has 3 instances"}));
}

TEST(GltfLimit, StopsALongNameThatIsPlacedManyTimes) {
  GltfFile file;
  chain_nodes(file, 10, 2);
  file.set("/nodes/9/name", '"' + std::string(1000, 'a') + '"');
  EXPECT_TRUE(fails_with(file.read({.unpacked_bytes = 65536}), {"nodes[9]", "more than the limit of 64 KiB"}));
}

}  // namespace gltf_errors_test
}  // namespace surefoot::import
