#include "import/gltf/draco.hpp"

#include <cmath>
#include <map>
#include <memory>
#include <optional>

#include <draco/attributes/attribute_quantization_transform.h>
#include <draco/compression/mesh/mesh_edgebreaker_decoder.h>
#include <draco/compression/mesh/mesh_sequential_decoder.h>
#include <draco/compression/point_cloud/point_cloud_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>

#include "import/compact_vertices.hpp"
#include "import/parse_error.hpp"
#include "io/errors.hpp"

namespace surefoot::import {
namespace {

// A position, a normal, a tangent, a color, eight joints with their weights and eight sets of texture coordinates
// are 46.
constexpr std::uint64_t most_numbers_in_a_vertex = 128;

[[noreturn]] void fail_damaged(const JsonField& compression) {
  compression.fail("the Draco data is damaged or cut off");
}

draco::DecoderBuffer buffer_over(std::string_view packed) {
  draco::DecoderBuffer buffer;
  buffer.Init(packed.data(), packed.size());
  return buffer;
}

bool skip_metadata(const draco::DracoHeader& header, draco::DecoderBuffer& buffer) {
  if ((header.flags & METADATA_FLAG_MASK) == 0) return true;
  draco::GeometryMetadata metadata;
  return draco::MetadataDecoder().DecodeGeometryMetadata(&buffer, &metadata);
}

bool read_counts(const draco::DracoHeader& header, draco::DecoderBuffer& buffer, DracoCounts& counts) {
  const auto read_varint = [&](std::uint32_t& number) { return draco::DecodeVarint(&number, &buffer); };
  const bool is_old = header.version_minor < 2;
  if (header.encoder_method == draco::MESH_SEQUENTIAL_ENCODING) {
    if (is_old) return buffer.Decode(&counts.triangles) && buffer.Decode(&counts.vertices);
    return read_varint(counts.triangles) && read_varint(counts.vertices);
  }
  std::uint8_t traversal = 0;
  std::uint32_t added_vertices = 0;
  return buffer.Decode(&traversal) && (!is_old || read_varint(added_vertices)) && read_varint(counts.vertices) &&
         read_varint(counts.triangles) && buffer.Decode(&counts.seamed_attributes);
}

struct DecodedDraco {
  draco::Mesh mesh;
  // The index of each attribute, by the id that the glTF uses. The library forgets the ids of those left quantised.
  std::map<std::uint64_t, int> indices;
  std::vector<std::uint32_t> used_points;
};

// The library allocates whatever the attributes declare. This steps in when it has read their sizes, but no values.
template <class Method>
class BoundedDecoder final : public Method {
 public:
  BoundedDecoder(const JsonField& compression, ByteBudget& budget, DecodedDraco& decoded)
      : compression_(compression), budget_(budget), decoded_(decoded) {}

  void decode(std::string_view packed) {
    draco::DecoderBuffer data = buffer_over(packed);
    draco::DecoderOptions settings;
    // Joints and weights are generic.
    for (const auto type : {draco::GeometryAttribute::POSITION, draco::GeometryAttribute::GENERIC}) {
      settings.SetAttributeBool(type, "skip_attribute_transform", true);
    }
    const bool is_read = this->Decode(settings, &data, &decoded_.mesh).ok();
    if (error_) throw ParseError(*error_);
    if (!is_read) fail_damaged(compression_);
  }

 private:
  // The library may be built without exceptions, so none is thrown through it.
  bool DecodeAllAttributes() override {  // NOLINT(readability-identifier-naming): the library's name.
    try {
      charge_attributes();
    } catch (const ParseError& thrown) {
      error_ = thrown.error;
      return false;
    }
    return Method::DecodeAllAttributes();
  }

  void charge_attributes() {
    std::uint64_t numbers = 0;
    for (int index = 0; index < decoded_.mesh.num_attributes(); ++index) {
      const draco::PointAttribute& attribute = *decoded_.mesh.attribute(index);
      numbers += std::max<std::uint64_t>(static_cast<std::uint8_t>(attribute.num_components()), 1);
      decoded_.indices.try_emplace(attribute.unique_id(), index);
    }
    if (numbers > most_numbers_in_a_vertex) {
      compression_.fail(io::over_limit("the Draco data declares " +
                                       too_many("numbers in a vertex", most_numbers_in_a_vertex).message));
    }
    // Each is held both quantised and as its own type.
    budget_.spend(numbers * decoded_.mesh.num_points() * (sizeof(std::int32_t) + sizeof(double)), compression_.path());
  }

  const JsonField& compression_;
  ByteBudget& budget_;
  DecodedDraco& decoded_;
  std::optional<Error> error_;
};

// Reads one attribute. If it is still quantised it is scaled here, since the library may be built to fuse the multiply
// and the add, which would give other bits.
class DracoAttribute {
 public:
  DracoAttribute(const JsonField& field, draco::PointAttribute& attribute, const ComponentEncoding& encoding)
      : field_(field), attribute_(attribute), encoding_(encoding) {
    attribute.set_normalized(false);
    is_quantized_ = quantization_.InitFromAttribute(attribute);
  }

  [[nodiscard]] AttributeValue at(std::uint32_t point) const {
    if (!attribute_.is_mapping_identity() && point >= attribute_.indices_map_size()) fail_damaged(field_);
    const draco::AttributeValueIndex index = attribute_.mapped_index(draco::PointIndex(point));
    AttributeValue value{};
    if (index.value() >= attribute_.size() || !attribute_.ConvertValue<double, 4>(index, value.data())) {
      fail_damaged(field_);
    }
    for (int part = 0; part < std::min<int>(attribute_.num_components(), 4); ++part) {
      value[part] = dequantize(value[part], part);
      if (!std::isfinite(value[part])) field_.fail("vertex " + std::to_string(point) + " is NaN or infinite");
    }
    return value;
  }

 private:
  [[nodiscard]] double dequantize(double stored, int part) const {
    if (!is_quantized_) return encoding_.dequantize(stored);
    const auto steps = static_cast<float>((std::uint64_t{1} << quantization_.quantization_bits()) - 1);
    return static_cast<float>(stored) * (quantization_.range() / steps) + quantization_.min_value(part);
  }

  const JsonField& field_;
  const draco::PointAttribute& attribute_;
  ComponentEncoding encoding_;
  draco::AttributeQuantizationTransform quantization_;
  bool is_quantized_ = false;
};

draco::PointAttribute& attribute_of(DecodedDraco& decoded, const JsonField& id) {
  const auto found = decoded.indices.find(id.whole());
  if (found == decoded.indices.end()) id.fail("the Draco data holds no such attribute");
  return *decoded.mesh.attribute(found->second);
}

draco::PointAttribute& position_attribute(DecodedDraco& decoded, const JsonField& compression) {
  const JsonField id = compression["attributes"]["POSITION"];
  const int index = decoded.mesh.GetNamedAttributeId(draco::GeometryAttribute::POSITION);
  draco::PointAttribute& positions = index >= 0 ? *decoded.mesh.attribute(index) : attribute_of(decoded, id);
  if (positions.num_components() != 3) id.fail("the Draco data holds no 3D positions");
  return positions;
}

std::vector<IndexedTriangle> triangles_of(const JsonField& compression, const draco::Mesh& mesh) {
  std::vector<IndexedTriangle> triangles(mesh.num_faces());
  for (std::uint32_t face = 0; face < mesh.num_faces(); ++face) {
    for (std::size_t corner = 0; corner < 3; ++corner) {
      triangles[face][corner] = mesh.face(draco::FaceIndex(face))[corner].value();
      if (triangles[face][corner] >= mesh.num_points()) fail_damaged(compression);
    }
  }
  return triangles;
}

draco::DracoHeader read_header(const JsonField& compression, draco::DecoderBuffer& buffer) {
  draco::DracoHeader header{};
  if (!draco::PointCloudDecoder::DecodeHeader(&buffer, &header).ok()) fail_damaged(compression);
  if (header.encoder_type != draco::TRIANGULAR_MESH) compression.fail("the Draco data holds no triangles");
  if (header.version_major != 2) {
    compression.fail(io::unsupported("Draco format " + std::to_string(header.version_major) +
                                     " is not supported, only 2; export the model again, with or without Draco"));
  }
  if (header.encoder_method > draco::MESH_EDGEBREAKER_ENCODING) fail_damaged(compression);
  return header;
}

}  // namespace

bool is_built_with_decoders() { return true; }

DracoCounts draco_counts(const JsonField& compression, std::string_view packed) {
  draco::DecoderBuffer buffer = buffer_over(packed);
  const draco::DracoHeader header = read_header(compression, buffer);
  DracoCounts counts;
  if (!skip_metadata(header, buffer) || !read_counts(header, buffer, counts)) fail_damaged(compression);
  return counts;
}

DracoMesh decode_draco(const JsonField& compression, std::string_view packed, const ComponentEncoding& encoding,
                       ByteBudget& budget) {
  const auto decoded = std::make_shared<DecodedDraco>();
  if (auto buffer = buffer_over(packed);
      read_header(compression, buffer).encoder_method == draco::MESH_SEQUENTIAL_ENCODING) {
    BoundedDecoder<draco::MeshSequentialDecoder>(compression, budget, *decoded).decode(packed);
  } else {
    BoundedDecoder<draco::MeshEdgebreakerDecoder>(compression, budget, *decoded).decode(packed);
  }
  const DracoAttribute positions(compression, position_attribute(*decoded, compression), encoding);
  Geometry geometry{.triangles = triangles_of(compression, decoded->mesh)};
  decoded->used_points = compact_vertices(geometry.triangles, decoded->mesh.num_points());
  for (const std::uint32_t point : decoded->used_points) geometry.vertices.push_back(vector_of(positions.at(point)));
  const auto attribute = [decoded](const JsonField& id, const ComponentEncoding& stored_as) {
    const DracoAttribute values(id, attribute_of(*decoded, id), stored_as);
    std::vector<AttributeValue> all;
    all.reserve(decoded->used_points.size());
    for (const std::uint32_t point : decoded->used_points) all.push_back(values.at(point));
    return all;
  };
  return {std::move(geometry), decoded->used_points, attribute};
}

}  // namespace surefoot::import
