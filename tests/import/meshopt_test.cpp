#include <meshoptimizer.h>

#include "import/gltf_file.hpp"
#include "scenes/random.hpp"

namespace surefoot::import {
namespace meshopt_test {

std::string compression_of(std::size_t view) {
  return "/bufferViews/" + std::to_string(view) + "/extensions/EXT_meshopt_compression";
}

template <class Encode>
std::string encoded(const Encode& encode) {
  std::vector<unsigned char> bytes(65536);
  bytes.resize(encode(bytes.data(), bytes.size()));
  return bytes_of(bytes);
}

std::string packed_vertices(std::string_view bytes, std::size_t stride) {
  meshopt_encodeVertexVersion(0);
  return encoded([&](unsigned char* out, std::size_t room) {
    return meshopt_encodeVertexBuffer(out, room, bytes.data(), bytes.size() / stride, stride);
  });
}

struct Packing {
  std::string mode = "ATTRIBUTES";
  std::string filter = "NONE";
  std::size_t count = 0;
  std::size_t stride = 0;
};

// Gives a view a compressed form, and moves its plain form to a buffer that has no data.
void compress(GltfFile& file, std::size_t view, std::string_view packed, const Packing& packing) {
  const std::string at = compression_of(view);
  file.set(at, R"({"buffer": 0})").set(at + "/byteOffset", file.binary().size()).set(at + "/byteLength", packed.size());
  file.set(at + "/mode", '"' + packing.mode + '"').set(at + "/filter", '"' + packing.filter + '"');
  file.set(at + "/count", packing.count).set(at + "/byteStride", packing.stride);
  file.add_view(packed);
  file.set("/buffers/1", R"({"byteLength": 65536})").set("/bufferViews/" + std::to_string(view) + "/buffer", 1);
}

void compress_triangle(GltfFile& file) {
  compress(file, 0, packed_vertices(file.binary(), 12), {.count = 3, .stride = 12});
}

std::vector<float> unit_vectors(std::size_t count, bool in_four_dimensions) {
  scenes::Random random(5);
  std::vector<float> numbers;
  for (std::size_t element = 0; element < count; ++element) {
    const Vec3 direction = random.direction();
    const double angle = in_four_dimensions ? random.between(0, 360) : 180;
    const auto [x, y, z, w] = Rotation::about(direction, angle);
    for (const double number : {x, y, z, w}) numbers.push_back(static_cast<float>(number));
  }
  return numbers;
}

void expect_near(const Corners& found, const Corners& wanted, double tolerance) {
  ASSERT_EQ(found.size(), wanted.size());
  for (std::size_t triangle = 0; triangle < found.size(); ++triangle) {
    for (std::size_t at = 0; at < 9; ++at) ASSERT_NEAR(found[triangle][at], wanted[triangle][at], tolerance);
  }
}

TEST(Meshopt, DecodesVerticesWithOrWithoutAFallbackFile) {
  GltfFile file;
  compress_triangle(file);
  EXPECT_EQ(corners_of(file.read()), unit_triangle);
  EXPECT_EQ(corners_of(file.set("/buffers/1/uri", R"("gone.bin")").read()), unit_triangle);
}

TEST(Meshopt, DecodesUnderItsKhronosName) {
  GltfFile file;
  compress_triangle(file);
  std::string bytes = file.glb();
  bytes.replace(bytes.find("EXT_meshopt"), 3, "KHR");
  EXPECT_EQ(corners_of(read_model(bytes, ModelFormat::gltf)), unit_triangle);
}

TEST(Meshopt, ThatCannotBeDecodedIsReadFromItsPlainCopyOrNamesTheRemedy) {
  for (const bool has_decoders : {true, false}) {
    GltfFile file;
    std::string packed = packed_vertices(file.binary(), 12);
    // The low bits of the first byte are the codec's version.
    if (has_decoders) packed[0] = '\xaf';
    compress(file, 0, packed, {.count = 3, .stride = 12});
    const auto read = [&] { return read_model(file.glb(), ModelFormat::gltf, {.has_decoders = has_decoders}); };
    EXPECT_TRUE(fails_with(read(), {"bufferViews[0].extensions.EXT_meshopt_compression: ", "gltfpack -c"}));
    file.set("/buffers/1", R"({"uri": "data:;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"})");
    EXPECT_EQ(corners_of(read()), unit_triangle);
  }
}

TEST(Meshopt, DecodesBothKindsOfIndices) {
  const std::vector<std::uint32_t> indices{0, 1, 2, 2, 1, 3};
  meshopt_encodeIndexVersion(1);
  for (const std::string mode : {"TRIANGLES", "INDICES"}) {
    const std::string packed = encoded([&](unsigned char* out, std::size_t room) {
      if (mode == "TRIANGLES") return meshopt_encodeIndexBuffer(out, room, indices.data(), indices.size());
      return meshopt_encodeIndexSequence(out, room, indices.data(), indices.size());
    });
    for (const std::size_t stride : {2, 4}) {
      GltfFile file;
      file.set_positions({0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0}).set_indices(indices);
      const Corners plain = corners_of(file.read());
      compress(file, 2, packed, {.mode = mode, .count = 6, .stride = stride});
      EXPECT_EQ(corners_of(file.set("/accessors/2/componentType", stride == 2 ? 5123 : 5125).read()), plain) << mode;
    }
  }
}

TEST(Meshopt, UndoesTheExponentialFilter) {
  // Each word is a signed power of two in its top byte, and a signed 24-bit number to multiply it by.
  const std::string filtered =
      bytes_of<std::uint32_t>({0xff000001, 0x00fffffd, 0x02000019, 0xfe000001, 0x03000001, 0x06ffffff, 1, 2, 3});
  GltfFile file;
  compress(file, 0, packed_vertices(filtered, 12), {.filter = "EXPONENTIAL", .count = 3, .stride = 12});
  EXPECT_EQ(corners_of(file.read()), (Corners{{0.5, -3, 100, 0.25, 8, -64, 1, 2, 3}}));
}

TEST(Meshopt, UndoesTheOctahedralFilter) {
  const std::vector<float> directions = unit_vectors(90, false);
  for (const std::size_t stride : {4, 8}) {
    GltfFile file;
    file.set_positions(directions).set("/accessors/1/count", 90).set("/bufferViews/1/byteStride", 16);
    const Corners plain = corners_of(file.read());
    std::string filtered(90 * stride, '\0');
    meshopt_encodeFilterOct(filtered.data(), 90, stride, stride == 4 ? 8 : 14, directions.data());
    compress(file, 1, packed_vertices(filtered, stride), {.filter = "OCTAHEDRAL", .count = 90, .stride = stride});
    file.set("/accessors/1/componentType", stride == 4 ? 5120 : 5122).set("/accessors/1/normalized", "true");
    expect_near(corners_of(file.set("/bufferViews/1/byteStride", stride).read()), plain, stride == 4 ? 0.03 : 0.0005);
  }
}

TEST(Meshopt, UndoesTheQuaternionFilter) {
  const std::vector<float> rotations = unit_vectors(50, true);
  GltfFile file;
  file.set("/nodes/0/extensions/EXT_mesh_gpu_instancing/attributes/ROTATION",
           file.add_accessor(bytes_of(rotations), 5126, "VEC4", 50));
  const Corners plain = corners_of(file.read());
  std::string filtered(400, '\0');
  meshopt_encodeFilterQuat(filtered.data(), 50, 8, 14, rotations.data());
  compress(file, 1, packed_vertices(filtered, 8), {.filter = "QUATERNION", .count = 50, .stride = 8});
  file.set("/accessors/1/componentType", 5122).set("/accessors/1/normalized", "true");
  expect_near(corners_of(file.read()), plain, 0.0005);
}

TEST(Meshopt, RefusesWhatWouldTripTheDecoder) {
  const auto with = [](const std::string& field, std::string_view value, const ImportLimits& limits = {}) {
    GltfFile file;
    compress_triangle(file);
    return file.set(compression_of(0) + field, value).read(limits);
  };
  EXPECT_TRUE(fails_with(with("/byteStride", "0"), {"bufferViews[0].extensions.EXT_meshopt_compression.byteStride"}));
  EXPECT_TRUE(fails_with(with("/byteStride", "260"), {"byteStride: must be a multiple of 4, from 4 to 256"}));
  EXPECT_TRUE(fails_with(with("/mode", R"("TRIANGLES")"), {"byteStride: must be 2 or 4"}));
  EXPECT_TRUE(fails_with(with("/mode", R"("QUADS")"), {"is not a known mode"}));
  EXPECT_TRUE(fails_with(with("/filter", R"("QUATERNION")"), {"byteStride: must be 8"}));
  EXPECT_TRUE(fails_with(with("/filter", R"("BLUR")"), {"is not a supported filter"}));
  EXPECT_TRUE(fails_with(with("/count", "1e8"), {"count: 100000000 elements cannot come from"}));
  EXPECT_TRUE(fails_with(with("/count", "3", {.unpacked_bytes = 35}), {"more than the limit of 35 bytes"}));
  EXPECT_TRUE(fails_with(with("/byteLength", "20"), {"damaged or cut off"}));
}

}  // namespace meshopt_test
}  // namespace surefoot::import
