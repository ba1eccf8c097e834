#include <draco/compression/decode.h>
#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>

#include "import/gltf_file.hpp"

namespace surefoot::import {
namespace draco_test {

constexpr int triangle_count = 12;

// A strip of triangles that face +Z and have an area of a half each.
template <class Number>
std::unique_ptr<draco::Mesh> strip(draco::DataType type) {
  draco::TriangleSoupMeshBuilder builder;
  builder.Start(triangle_count);
  const int positions = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, type);
  const auto point = [](int x, int y) {
    return std::array<Number, 3>{static_cast<Number>(x), static_cast<Number>(y), 3};
  };
  for (int face = 0; face < triangle_count; ++face) {
    const int x = face / 2;
    const auto corners = face % 2 == 0 ? std::array{point(x, 0), point(x + 1, 0), point(x, 1)}
                                       : std::array{point(x + 1, 0), point(x + 1, 1), point(x, 1)};
    builder.SetAttributeValuesForFace(positions, draco::FaceIndex(face), corners[0].data(), corners[1].data(),
                                      corners[2].data());
  }
  return builder.Finalize();
}

std::string encoded(const draco::Mesh& mesh, int method, int quantization_bits = 0) {
  draco::Encoder encoder;
  encoder.SetEncodingMethod(method);
  if (quantization_bits > 0) encoder.SetAttributeQuantization(draco::GeometryAttribute::POSITION, quantization_bits);
  draco::EncoderBuffer buffer;
  EXPECT_TRUE(encoder.EncodeMeshToBuffer(mesh, &buffer).ok());
  return {buffer.data(), buffer.size()};
}

std::string encoded_strip(int method, int quantization_bits = 0) {
  return encoded(*strip<float>(draco::DT_FLOAT32), method, quantization_bits);
}

GltfFile& with_draco(GltfFile&& file, std::string_view packed) {
  const std::string extension = "/meshes/0/primitives/0/extensions/KHR_draco_mesh_compression";
  file.set("/accessors", R"([{"componentType": 5126, "type": "VEC3", "count": 14},
                             {"componentType": 5123, "type": "SCALAR", "count": 36}])");
  file.set("/meshes/0/primitives/0/indices", 1).set(extension, R"({"attributes": {"POSITION": 0}})");
  return file.set(extension + "/bufferView", file.add_view(packed));
}

void expect_strip(const Result<Model>& model, double unit, double tolerance) {
  const Corners triangles = corners_of(model);
  ASSERT_EQ(triangles.size(), triangle_count);
  for (const auto& triangle : triangles) EXPECT_NEAR(normal_of(triangle).z, unit * unit, tolerance);
  Bounds bounds;
  for (const Vec3& vertex : model->vertices) bounds = merged(bounds, vertex);
  EXPECT_LE(length(bounds.low - Vec3{0, 0, 3} * unit), tolerance);
  EXPECT_LE(length(bounds.high - Vec3{6, 1, 3} * unit), tolerance);
}

constexpr std::array methods{draco::MESH_SEQUENTIAL_ENCODING, draco::MESH_EDGEBREAKER_ENCODING};

TEST(Draco, DecodesBothMethodsWithAndWithoutQuantisation) {
  for (const int method : methods) {
    expect_strip(with_draco({}, encoded_strip(method)).read(), 1, 0);
    expect_strip(with_draco({}, encoded_strip(method, 14)).read(), 1, 0.001);
  }
}

TEST(Draco, GivesTheSamePositionsAsItsOwnLibrary) {
  const std::string packed = encoded_strip(draco::MESH_EDGEBREAKER_ENCODING, 7);
  draco::DecoderBuffer buffer;
  buffer.Init(packed.data(), packed.size());
  const std::unique_ptr<draco::Mesh> mesh = draco::Decoder().DecodeMeshFromBuffer(&buffer).value();
  const Model model = with_draco({}, packed).read().value();
  ASSERT_EQ(model.vertices.size(), mesh->num_points());
  for (std::uint32_t point = 0; point < mesh->num_points(); ++point) {
    std::array<float, 3> wanted{};
    mesh->attribute(0)->GetMappedValue(draco::PointIndex(point), wanted.data());
    EXPECT_LT(length(model.vertices[point] - Vec3{wanted[0], wanted[1], wanted[2]}), 1e-6);
  }
}

TEST(Draco, NormalisesWholeNumbersAsTheAccessorSays) {
  const std::string packed = encoded(*strip<std::uint8_t>(draco::DT_UINT8), draco::MESH_EDGEBREAKER_ENCODING);
  expect_strip(
      with_draco({}, packed).set("/accessors/0/componentType", 5121).set("/accessors/0/normalized", "true").read(),
      1.0 / 255, 1e-12);
}

TEST(Draco, KeepsItsMaterial) {
  const Model model = with_draco({}, encoded_strip(draco::MESH_EDGEBREAKER_ENCODING))
                          .set("/materials", R"([{"name": "Planks"}])")
                          .set("/meshes/0/primitives/0/material", 0)
                          .read()
                          .value();
  const Mesh mesh = collision_mesh(model).value();
  for (std::uint32_t i = 0; i < triangle_count; ++i) EXPECT_EQ(mesh.material(i), "Planks");
}

TEST(Draco, IsReadPastItsMetadata) {
  const std::unique_ptr<draco::Mesh> mesh = strip<float>(draco::DT_FLOAT32);
  mesh->AddMetadata(std::make_unique<draco::GeometryMetadata>());
  mesh->metadata()->AddEntryString("name", "strip");
  expect_strip(with_draco({}, encoded(*mesh, draco::MESH_EDGEBREAKER_ENCODING)).read(), 1, 0);
}

TEST(Draco, IsRefusedWhereverItIsCutOff) {
  for (const int method : methods) {
    const std::string packed = encoded_strip(method, 14);
    for (std::size_t size = 0; size < packed.size(); ++size) {
      EXPECT_TRUE(fails_with(with_draco({}, packed.substr(0, size)).read(), {"meshes[0].primitives[0]", "cut off"}))
          << size;
    }
  }
}

TEST(Draco, IsRefusedBeforeDecodingWhenItDeclaresTooMuch) {
  constexpr std::size_t first_count = 11;
  const std::string fifty_million = "\x80\xe1\xeb\x17";
  for (const int method : methods) {
    for (const std::size_t which : {0, 1}) {
      const std::size_t offset = first_count + which + (method == draco::MESH_EDGEBREAKER_ENCODING ? 1 : 0);
      const std::string packed = encoded_strip(method).replace(offset, 1, fifty_million);
      EXPECT_TRUE(fails_with(with_draco({}, packed).read(), {"declares", "50000000", "more than the primitive's"}));
    }
    EXPECT_TRUE(
        fails_with(with_draco({}, encoded_strip(method)).read({.triangles = 11}), {"more triangles than the limit"}));
  }
}

// Adds an attribute that has the same value at every point, and returns its id.
template <class Number>
int add_constant(draco::Mesh& mesh, draco::DataType type, const std::vector<Number>& value) {
  draco::GeometryAttribute attribute;
  attribute.Init(draco::GeometryAttribute::GENERIC, nullptr, static_cast<std::int8_t>(value.size()), type, false,
                 std::ssize(value) * sizeof(Number), 0);
  const int id = mesh.AddAttribute(attribute, true, mesh.num_points());
  for (draco::AttributeValueIndex point(0); point < mesh.num_points(); ++point) {
    mesh.attribute(id)->SetAttributeValue(point, value.data());
  }
  return id;
}

TEST(Draco, IsRefusedBeforeDecodingWhenItsOtherAttributesAreTooLarge) {
  for (const int method : methods) {
    const std::unique_ptr<draco::Mesh> mesh = strip<float>(draco::DT_FLOAT32);
    const ImportLimits limits{.unpacked_bytes = 8000};
    expect_strip(with_draco({}, encoded(*mesh, method)).read(limits), 1, 0);
    add_constant(*mesh, draco::DT_UINT8, std::vector<std::uint8_t>(100));
    expect_strip(with_draco({}, encoded(*mesh, method)).read(), 1, 0);
    EXPECT_TRUE(fails_with(with_draco({}, encoded(*mesh, method)).read(limits), {"KHR_draco", "more than the limit"}));
    add_constant(*mesh, draco::DT_UINT8, std::vector<std::uint8_t>(100));
    EXPECT_TRUE(
        fails_with(with_draco({}, encoded(*mesh, method)).read(), {"numbers in a vertex than the limit of 128"}));
  }
}

TEST(Draco, IsSkinnedByTheJointsAndWeightsThatItHolds) {
  const std::unique_ptr<draco::Mesh> mesh = strip<float>(draco::DT_FLOAT32);
  const int joints = add_constant<std::uint8_t>(*mesh, draco::DT_UINT8, {0, 1, 0, 0});
  const int weights = add_constant<float>(*mesh, draco::DT_FLOAT32, {0.5, 0.5, 0, 0});
  const std::string compressed = "/meshes/0/primitives/0/extensions/KHR_draco_mesh_compression/attributes/";
  for (const int method : methods) {
    expect_strip(with_draco({}, encoded(*mesh, method))
                     .set("/nodes", R"([{"mesh": 0, "skin": 0}, {}, {"scale": [3, 3, 3]}])")
                     .set("/skins", R"([{"joints": [1, 2]}])")
                     .set("/accessors/-", R"({"componentType": 5121, "type": "VEC4", "count": 14})")
                     .set("/accessors/-", R"({"componentType": 5126, "type": "VEC4", "count": 14})")
                     .set("/meshes/0/primitives/0/attributes", R"({"POSITION": 0, "JOINTS_0": 2, "WEIGHTS_0": 3})")
                     .set(compressed + "JOINTS_0", joints)
                     .set(compressed + "WEIGHTS_0", weights)
                     .read(),
                 2, 0);
  }
}

TEST(Draco, WithNoDecoderIsReadFromItsPlainCopyOrNamesTheRemedy) {
  const auto read = [](const GltfFile& file) {
    return read_model(file.glb(), ModelFormat::gltf, {.has_decoders = false});
  };
  const std::string packed = encoded_strip(draco::MESH_EDGEBREAKER_ENCODING);
  EXPECT_TRUE(fails_with(read(with_draco({}, packed)), {"cannot read Draco compression; export the model without it"}));
  GltfFile file;
  file.set("/meshes/0/primitives/0/extensions/KHR_draco_mesh_compression/bufferView", file.add_view(packed));
  EXPECT_EQ(corners_of(read(file)), unit_triangle);
}

TEST(Draco, GivesEachVertexOfALookItsOwnColor) {
  const std::unique_ptr<draco::Mesh> mesh = strip<float>(draco::DT_FLOAT32);
  draco::GeometryAttribute colors;
  colors.Init(draco::GeometryAttribute::COLOR, nullptr, 4, draco::DT_UINT8, true, 4, 0);
  const int id = mesh->AddAttribute(colors, true, mesh->num_points());
  for (draco::PointIndex point(0); point < mesh->num_points(); ++point) {
    std::array<float, 3> position{};
    mesh->attribute(0)->GetMappedValue(point, position.data());
    const std::array<std::uint8_t, 4> color{static_cast<std::uint8_t>(40 * position[0]), 0, 255, 255};
    mesh->attribute(id)->SetAttributeValue(draco::AttributeValueIndex(point.value()), color.data());
  }
  for (const int method : methods) {
    ModelLook look;
    const std::string bytes =
        with_draco({}, encoded(*mesh, method))
            .set("/accessors/-", R"({"componentType": 5121, "normalized": true, "type": "VEC4", "count": 14})")
            .set("/meshes/0/primitives/0/attributes/COLOR_0", 2)
            .set("/meshes/0/primitives/0/extensions/KHR_draco_mesh_compression/attributes/COLOR_0", id)
            .glb();
    const Model model = read_model(bytes, ModelFormat::gltf, {.look = &look}).value();
    ASSERT_EQ(look.shades.size(), 14U);
    for (std::size_t i = 0; i < 14; ++i) EXPECT_NEAR(look.shades[i].color[0], 40 * model.vertices[i].x / 255, 1e-6);
  }
}

}  // namespace draco_test
}  // namespace surefoot::import
