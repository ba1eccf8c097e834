#include "model/gltf/draco.hpp"

#include <array>

#include <draco/attributes/attribute_quantization_transform.h>
#include <draco/compression/decode.h>
#include <draco/compression/point_cloud/point_cloud_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>

#include "model/vertices.hpp"

namespace surefoot::models {
namespace {

[[noreturn]] void refuse_damaged(const Field& compression) {
  compression.refuse("the Draco data is damaged or cut off");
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
         read_varint(counts.triangles);
}

// Reads positions. Quantised ones are scaled here, not by the library, which may be built to fuse the multiply and add.
class Positions {
 public:
  Positions(const Field& compression, draco::Mesh& mesh, const Encoding& encoding)
      : compression_(compression), attribute_(find(compression, mesh)), encoding_(encoding) {
    attribute_.set_normalized(false);
    is_quantized_ = quantization_.InitFromAttribute(attribute_);
  }

  [[nodiscard]] Vec3 at(std::uint32_t point) const {
    if (!attribute_.is_mapping_identity() && point >= attribute_.indices_map_size()) refuse_damaged(compression_);
    const draco::AttributeValueIndex value = attribute_.mapped_index(draco::PointIndex(point));
    std::array<double, 3> stored{};
    if (value.value() >= attribute_.size() || !attribute_.ConvertValue<double, 3>(value, stored.data())) {
      refuse_damaged(compression_);
    }
    const Vec3 position{meaning_of(stored[0], 0), meaning_of(stored[1], 1), meaning_of(stored[2], 2)};
    if (!is_finite(position)) compression_.refuse("vertex " + std::to_string(point) + " is NaN or infinite");
    return position;
  }

 private:
  static draco::PointAttribute& find(const Field& compression, draco::Mesh& mesh) {
    const Field unique_id = compression["attributes"]["POSITION"];
    int id = mesh.GetNamedAttributeId(draco::GeometryAttribute::POSITION);
    if (id < 0) id = mesh.GetAttributeIdByUniqueId(static_cast<std::uint32_t>(unique_id.whole()));
    if (id < 0 || mesh.attribute(id)->num_components() != 3) unique_id.refuse("the Draco data holds no 3D positions");
    return *mesh.attribute(id);
  }

  [[nodiscard]] double meaning_of(double stored, int axis) const {
    if (!is_quantized_) return encoding_.meaning_of(stored);
    const auto steps = static_cast<float>((std::uint64_t{1} << quantization_.quantization_bits()) - 1);
    return static_cast<float>(stored) * (quantization_.range() / steps) + quantization_.min_value(axis);
  }

  const Field& compression_;
  draco::PointAttribute& attribute_;
  Encoding encoding_;
  draco::AttributeQuantizationTransform quantization_;
  bool is_quantized_ = false;
};

std::vector<IndexedTriangle> triangles_of(const Field& compression, const draco::Mesh& mesh) {
  std::vector<IndexedTriangle> triangles(mesh.num_faces());
  for (std::uint32_t face = 0; face < mesh.num_faces(); ++face) {
    for (std::size_t corner = 0; corner < 3; ++corner) {
      triangles[face][corner] = mesh.face(draco::FaceIndex(face))[corner].value();
      if (triangles[face][corner] >= mesh.num_points()) refuse_damaged(compression);
    }
  }
  return triangles;
}

std::vector<Vec3> values_of(draco::Mesh& mesh, const Field& id, const Encoding& encoding,
                            std::span<const std::uint32_t> points) {
  const int index = mesh.GetAttributeIdByUniqueId(static_cast<std::uint32_t>(id.whole()));
  if (index < 0) id.refuse("the Draco data holds no such attribute");
  draco::PointAttribute& attribute = *mesh.attribute(index);
  attribute.set_normalized(false);
  std::vector<Vec3> values;
  values.reserve(points.size());
  for (const std::uint32_t point : points) {
    if (!attribute.is_mapping_identity() && point >= attribute.indices_map_size()) refuse_damaged(id);
    const draco::AttributeValueIndex value = attribute.mapped_index(draco::PointIndex(point));
    std::array<double, 3> stored{};
    if (value.value() >= attribute.size() || !attribute.ConvertValue<double, 3>(value, stored.data()))
      refuse_damaged(id);
    values.push_back({encoding.meaning_of(stored[0]), encoding.meaning_of(stored[1]), encoding.meaning_of(stored[2])});
    if (!is_finite(values.back())) refuse_damaged(id);
  }
  return values;
}

}  // namespace

DracoCounts draco_counts(const Field& compression, std::string_view packed) {
  draco::DecoderBuffer buffer = buffer_over(packed);
  draco::DracoHeader header{};
  if (!draco::PointCloudDecoder::DecodeHeader(&buffer, &header).ok()) refuse_damaged(compression);
  if (header.encoder_type != draco::TRIANGULAR_MESH) compression.refuse("the Draco data holds no triangles");
  if (header.version_major != 2) {
    compression.refuse("Draco format " + std::to_string(header.version_major) + " is not supported, only 2");
  }
  DracoCounts counts;
  if (!skip_metadata(header, buffer) || !read_counts(header, buffer, counts)) refuse_damaged(compression);
  return counts;
}

Geometry decode_draco(const Field& compression, std::string_view packed, const Encoding& encoding,
                      const std::function<void(const DracoAttributes&, Geometry&)>& dress) {
  draco::DecoderBuffer buffer = buffer_over(packed);
  draco::Decoder decoder;
  decoder.SetSkipAttributeTransform(draco::GeometryAttribute::POSITION);
  draco::Mesh mesh;
  if (!decoder.DecodeBufferToGeometry(&buffer, &mesh).ok()) refuse_damaged(compression);
  const Positions positions(compression, mesh, encoding);
  Geometry geometry{.triangles = triangles_of(compression, mesh)};
  const std::vector<std::uint32_t> points = keep_used_vertices(geometry.triangles, mesh.num_points());
  for (const std::uint32_t point : points) geometry.vertices.push_back(positions.at(point));
  dress([&](const Field& id, const Encoding& stored_as) { return values_of(mesh, id, stored_as, points); }, geometry);
  return geometry;
}

}  // namespace surefoot::models
