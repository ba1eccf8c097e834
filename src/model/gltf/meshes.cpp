#include "model/gltf/meshes.hpp"

#include <algorithm>

#include "io/text.hpp"
#include "model/gltf/draco.hpp"
#include "model/vertices.hpp"

namespace surefoot::models {
namespace {

// The modes below these are points and lines.
constexpr std::uint64_t list_mode = 4;
constexpr std::uint64_t strip_mode = 5;
constexpr std::uint64_t fan_mode = 6;

std::uint64_t mode_of(const Field& primitive) {
  const std::uint64_t mode = primitive["mode"].whole_or(list_mode);
  if (mode > fan_mode) primitive["mode"].refuse(std::to_string(mode) + " is not a known mode");
  return mode;
}

Field positions_of(const Field& primitive) { return primitive["attributes"]["POSITION"]; }
Field draco_of(const Field& primitive) { return primitive["extensions"]["KHR_draco_mesh_compression"]; }
bool has_triangles(const Field& primitive) { return mode_of(primitive) >= list_mode && positions_of(primitive); }

// Where in the run of corners a triangle's three are.
std::array<std::size_t, 3> corners_of(std::size_t triangle, std::uint64_t mode) {
  if (mode == strip_mode) return {triangle, triangle + 1 + triangle % 2, triangle + 2 - triangle % 2};
  if (mode == fan_mode) return {triangle + 1, triangle + 2, 0};
  return {3 * triangle, 3 * triangle + 1, 3 * triangle + 2};
}

std::uint32_t vertex_at(const Accessor& indices, std::size_t corner, std::size_t vertex_count) {
  const double vertex = indices.number(corner);
  if (vertex < 0 || vertex >= static_cast<double>(vertex_count)) {
    indices.field().refuse("index " + io::format_number(vertex) + " at element " + std::to_string(corner) +
                           " is out of range: there are " + std::to_string(vertex_count) + " vertices");
  }
  return static_cast<std::uint32_t>(vertex);
}

// The format reads such an accessor as zeros, but in a mesh it means that the data is somewhere that we cannot see.
const Accessor& with_data(const Accessor& accessor) {
  const Field& field = accessor.field();
  if (!field["bufferView"] && !field["sparse"]) field.refuse("has no bufferView, so the mesh's data is missing");
  return accessor;
}

std::vector<Vec3> read_attribute(const Field& reference, std::span<const std::uint32_t> used, Accessors& accessors) {
  const std::string_view type = accessors.describe(reference)["type"].text();
  const std::size_t width = type == "VEC2" ? 2 : 3 + static_cast<std::size_t>(type == "VEC4");
  const Accessor& accessor = accessors.open(reference, width);
  if (!used.empty() && used.back() >= accessor.count())
    accessor.field().refuse("has fewer elements than there are vertices");
  std::vector<Vec3> values;
  values.reserve(used.size());
  for (const std::uint32_t vertex : used) {
    values.push_back(
        {accessor.number(vertex, 0), accessor.number(vertex, 1), width > 2 ? accessor.number(vertex, 2) : 0});
  }
  return values;
}

}  // namespace

std::uint64_t Meshes::triangle_count(std::size_t mesh) {
  if (const auto known = counts_.find(mesh); known != counts_.end()) return known->second;
  const Field primitives = list_.at(mesh)["primitives"];
  std::uint64_t count = 0;
  for (std::size_t index = 0; index < primitives.size(); ++index) {
    const Field primitive = primitives.at(index);
    if (!has_triangles(primitive)) continue;
    count += draco_of(primitive) ? count_draco(primitive) : count_plain(primitive);
    if (count > limits_.triangles) primitive.refuse(over_limit("triangles", limits_.triangles));
  }
  return counts_[mesh] = count;
}

const std::vector<Geometry>& Meshes::primitives(std::size_t mesh) {
  if (const auto known = primitives_.find(mesh); known != primitives_.end()) return known->second;
  const Field primitives = list_.at(mesh)["primitives"];
  std::vector<Geometry>& all = primitives_[mesh];
  for (std::size_t index = 0; index < primitives.size(); ++index) {
    const Field primitive = primitives.at(index);
    if (!has_triangles(primitive)) continue;
    Geometry geometry = draco_of(primitive) ? read_draco(primitive) : read_plain(primitive);
    if (!geometry.triangles.empty()) all.push_back(std::move(geometry));
  }
  return all;
}

std::uint64_t Meshes::count_plain(const Field& primitive) const {
  const Field indices = primitive["indices"];
  const std::uint64_t corners = accessors_.describe(indices ? indices : positions_of(primitive))["count"].whole();
  return mode_of(primitive) == list_mode ? corners / 3 : std::max<std::uint64_t>(corners, 2) - 2;
}

std::uint64_t Meshes::count_draco(const Field& primitive) {
  const Field compression = draco_of(primitive);
  const std::string_view packed = buffers_.view(compression["bufferView"]).bytes;
  budget_.spend(packed.size(), compression.path());
  const DracoCounts counts = draco_counts(compression, packed);
  if (counts.vertices > limits_.vertices()) compression.refuse(over_limit("vertices", limits_.vertices()));
  // Encoders drop degenerate triangles and split vertices, so the accessors give a bound and not the exact counts.
  const std::uint64_t vertices = accessors_.describe(positions_of(primitive))["count"].whole();
  const std::uint64_t most_triangles = 3 * (primitive["indices"] ? count_plain(primitive) : vertices);
  if (counts.triangles > most_triangles || counts.vertices > std::max(vertices, std::uint64_t{3} * counts.triangles)) {
    compression.refuse("the Draco data declares " + std::to_string(counts.triangles) + " triangles and " +
                       std::to_string(counts.vertices) + " vertices, more than the primitive's accessors");
  }
  budget_.spend(counts.vertices * sizeof(Vec3), compression.path());
  return counts.triangles;
}

Geometry Meshes::read_plain(const Field& primitive) {
  const Accessor& positions = with_data(accessors_.open(positions_of(primitive), 3));
  if (positions.count() > limits_.vertices()) positions.field().refuse(over_limit("vertices", limits_.vertices()));
  const Accessor* indices = primitive["indices"] ? &with_data(accessors_.open(primitive["indices"], 1)) : nullptr;
  if (indices != nullptr && !indices->encoding().holds_indices()) {
    indices->field()["componentType"].refuse("indices must be whole numbers");
  }
  const auto vertex_of = [&](std::size_t corner) {
    return indices != nullptr ? vertex_at(*indices, corner, positions.count()) : static_cast<std::uint32_t>(corner);
  };
  const std::uint64_t mode = mode_of(primitive);
  Geometry geometry;
  geometry.triangles.resize(count_plain(primitive));
  for (std::size_t triangle = 0; triangle < geometry.triangles.size(); ++triangle) {
    const auto [a, b, c] = corners_of(triangle, mode);
    geometry.triangles[triangle] = {vertex_of(a), vertex_of(b), vertex_of(c)};
  }
  const std::vector<std::uint32_t> used = keep_used_vertices(geometry.triangles, positions.count());
  geometry.vertices.reserve(used.size());
  for (const std::uint32_t vertex : used) geometry.vertices.push_back(positions.vector(vertex));
  const auto read = [&](const std::string& name) {
    return read_attribute(primitive["attributes"][name], used, accessors_);
  };
  if (materials_ != nullptr) materials_->dress(primitive, read, geometry);
  return geometry;
}

Geometry Meshes::read_draco(const Field& primitive) {
  const Field compression = draco_of(primitive);
  const Encoding encoding(accessors_.describe(positions_of(primitive)));
  const auto dress = [&](const DracoAttributes& packed, Geometry& geometry) {
    const auto read = [&](const std::string& name) {
      return packed(compression["attributes"][name], Encoding(accessors_.describe(primitive["attributes"][name])));
    };
    if (materials_ != nullptr) materials_->dress(primitive, read, geometry);
  };
  return decode_draco(compression, buffers_.view(compression["bufferView"]).bytes, encoding, dress);
}

}  // namespace surefoot::models
