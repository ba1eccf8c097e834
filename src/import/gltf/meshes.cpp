#include "import/gltf/meshes.hpp"

#include <algorithm>

#include "import/compact_vertices.hpp"
#include "import/gltf/draco.hpp"
#include "io/errors.hpp"
#include "io/text.hpp"

namespace surefoot::import {
namespace {

// The modes below these are points and lines.
constexpr std::uint64_t list_mode = 4;
constexpr std::uint64_t strip_mode = 5;
constexpr std::uint64_t fan_mode = 6;

std::uint64_t mode_of(const JsonField& primitive) {
  const std::uint64_t mode = primitive["mode"].whole_or(list_mode);
  if (mode > fan_mode) primitive["mode"].fail(std::to_string(mode) + " is not a known mode");
  return mode;
}

JsonField positions_of(const JsonField& primitive) { return primitive["attributes"]["POSITION"]; }
JsonField draco_of(const JsonField& primitive) { return primitive["extensions"]["KHR_draco_mesh_compression"]; }
bool has_triangles(const JsonField& primitive) { return mode_of(primitive) >= list_mode && positions_of(primitive); }

// Where in the run of corners a triangle's three are.
std::array<std::size_t, 3> corners_of(std::size_t triangle, std::uint64_t mode) {
  if (mode == strip_mode) return {triangle, triangle + 1 + triangle % 2, triangle + 2 - triangle % 2};
  if (mode == fan_mode) return {triangle + 1, triangle + 2, 0};
  return {3 * triangle, 3 * triangle + 1, 3 * triangle + 2};
}

std::uint32_t vertex_at(const Accessor& indices, std::size_t corner, std::size_t vertex_count) {
  const double vertex = indices.number(corner);
  if (vertex < 0 || vertex >= static_cast<double>(vertex_count)) {
    indices.field().fail("index " + io::format_number(vertex) + " at element " + std::to_string(corner) +
                         " is out of range: there are " + std::to_string(vertex_count) + " vertices");
  }
  return static_cast<std::uint32_t>(vertex);
}

// The format reads such an accessor as zeros, but in a mesh it means that the data is somewhere that we cannot see.
const Accessor& with_data(const Accessor& accessor) {
  const JsonField& field = accessor.field();
  if (!field["bufferView"] && !field["sparse"]) field.fail("has no bufferView, so the mesh's data is missing");
  return accessor;
}

std::vector<Influence> read_influences(const JsonField& attributes, const AttributeReader& read, std::size_t vertices,
                                       ByteBudget& budget) {
  std::size_t sets = 0;
  while (attributes["JOINTS_" + std::to_string(sets)]) ++sets;
  budget.spend(std::uint64_t{4} * sets * vertices * sizeof(Influence), attributes.path());
  std::vector<Influence> influences(4 * sets * vertices);
  for (std::size_t set = 0; set < sets; ++set) {
    const std::vector<AttributeValue> joints = read("JOINTS_" + std::to_string(set));
    const std::vector<AttributeValue> weights = read("WEIGHTS_" + std::to_string(set));
    for (std::size_t vertex = 0; vertex < vertices; ++vertex) {
      for (std::size_t part = 0; part < 4; ++part) {
        influences[4 * (vertex * sets + set) + part] = {joints[vertex][part], weights[vertex][part]};
      }
    }
  }
  return influences;
}

}  // namespace

std::uint64_t GltfMeshes::triangle_count(std::size_t mesh) {
  if (const auto known = counts_.find(mesh); known != counts_.end()) return known->second;
  const JsonField primitives = list_.at(mesh)["primitives"];
  std::uint64_t count = 0;
  for (std::size_t index = 0; index < primitives.size(); ++index) {
    const JsonField primitive = primitives.at(index);
    if (!has_triangles(primitive)) continue;
    count += needs_draco(primitive) ? count_draco(primitive) : count_plain(primitive);
    if (count > gltf_.limits.triangles) primitive.fail(too_many("triangles", gltf_.limits.triangles));
  }
  return counts_[mesh] = count;
}

const std::vector<GltfPrimitive>& GltfMeshes::primitives(std::size_t mesh, bool has_skin) {
  const auto [entry, is_new] = primitives_.try_emplace({mesh, has_skin});
  std::vector<GltfPrimitive>& all = entry->second;
  if (!is_new) return all;
  const JsonField fields = list_.at(mesh)["primitives"];
  for (std::size_t index = 0; index < fields.size(); ++index) {
    const JsonField field = fields.at(index);
    if (!has_triangles(field)) continue;
    GltfPrimitive primitive = needs_draco(field) ? read_draco(field, has_skin) : read_plain(field, has_skin);
    if (!primitive.geometry.triangles.empty()) all.push_back(std::move(primitive));
  }
  return all;
}

bool GltfMeshes::needs_draco(const JsonField& primitive) const {
  const JsonField compression = draco_of(primitive);
  if (!compression || gltf_.options.has_decoders) return static_cast<bool>(compression);
  const auto has_plain_copy = [&](const JsonField& reference) {
    return !reference || gltf_.accessors.describe(reference)["bufferView"];
  };
  if (has_plain_copy(positions_of(primitive)) && has_plain_copy(primitive["indices"])) return false;
  compression.fail(io::unsupported(
      "this build of Surefoot cannot read Draco compression; export the model without it, or unpack it with "
      "\"gltf-transform copy IN.glb OUT.glb\""));
}

std::uint64_t GltfMeshes::count_plain(const JsonField& primitive) const {
  const JsonField indices = primitive["indices"];
  const std::uint64_t corners = gltf_.accessors.describe(indices ? indices : positions_of(primitive))["count"].whole();
  return mode_of(primitive) == list_mode ? corners / 3 : std::max<std::uint64_t>(corners, 2) - 2;
}

std::uint64_t GltfMeshes::count_draco(const JsonField& primitive) {
  const JsonField compression = draco_of(primitive);
  const std::string_view packed = gltf_.buffers.view(compression["bufferView"]).bytes;
  gltf_.budget.spend(packed.size(), compression.path());
  const DracoCounts counts = draco_counts(compression, packed);
  if (counts.vertices > gltf_.limits.vertices()) compression.fail(too_many("vertices", gltf_.limits.vertices()));
  // Encoders drop degenerate triangles and split vertices, so the accessors give a bound and not the exact counts.
  const std::uint64_t vertices = gltf_.accessors.describe(positions_of(primitive))["count"].whole();
  const std::uint64_t most_triangles = 3 * (primitive["indices"] ? count_plain(primitive) : vertices);
  if (counts.triangles > most_triangles || counts.vertices > std::max(vertices, std::uint64_t{3} * counts.triangles)) {
    compression.fail("the Draco data declares " + std::to_string(counts.triangles) + " triangles and " +
                     std::to_string(counts.vertices) + " vertices, more than the primitive's accessors");
  }
  constexpr std::uint64_t corner_table_bytes = 64;
  gltf_.budget.spend(counts.vertices * sizeof(Vec3) + corner_table_bytes * counts.triangles * counts.seamed_attributes,
                     compression.path());
  return counts.triangles;
}

GltfPrimitive GltfMeshes::read_plain(const JsonField& field, bool has_skin) {
  const Accessor& positions = with_data(gltf_.accessors.open(positions_of(field), 3));
  if (positions.count() > gltf_.limits.vertices())
    positions.field().fail(too_many("vertices", gltf_.limits.vertices()));
  const Accessor* indices = field["indices"] ? &with_data(gltf_.accessors.open(field["indices"], 1)) : nullptr;
  if (indices != nullptr && !indices->encoding().holds_indices()) {
    indices->field()["componentType"].fail("indices must be whole numbers");
  }
  const auto vertex_of = [&](std::size_t corner) {
    return indices != nullptr ? vertex_at(*indices, corner, positions.count()) : static_cast<std::uint32_t>(corner);
  };
  const std::uint64_t mode = mode_of(field);
  GltfPrimitive primitive{field};
  Geometry& geometry = primitive.geometry;
  geometry.triangles.resize(count_plain(field));
  for (std::size_t triangle = 0; triangle < geometry.triangles.size(); ++triangle) {
    const auto [a, b, c] = corners_of(triangle, mode);
    geometry.triangles[triangle] = {vertex_of(a), vertex_of(b), vertex_of(c)};
  }
  primitive.stored_vertices = compact_vertices(geometry.triangles, positions.count());
  geometry.vertices.reserve(primitive.stored_vertices.size());
  for (const std::uint32_t vertex : primitive.stored_vertices) geometry.vertices.push_back(positions.vector(vertex));
  const auto read = [&](const std::string& name) {
    return gltf_.accessors.read(field["attributes"][name], primitive.stored_vertices);
  };
  read_attributes(read, has_skin, primitive);
  return primitive;
}

GltfPrimitive GltfMeshes::read_draco(const JsonField& field, bool has_skin) {
  const JsonField compression = draco_of(field);
  const ComponentEncoding encoding(gltf_.accessors.describe(positions_of(field)));
  DracoMesh mesh =
      decode_draco(compression, gltf_.buffers.view(compression["bufferView"]).bytes, encoding, gltf_.budget);
  GltfPrimitive primitive{field, std::move(mesh.geometry), std::move(mesh.stored_vertices)};
  const auto read = [&](const std::string& name) {
    const JsonField reference = field["attributes"][name];
    const JsonField id = compression["attributes"][name];
    if (id) return mesh.attribute(id, ComponentEncoding(gltf_.accessors.describe(reference)));
    if (!gltf_.accessors.describe(reference)["bufferView"]) id.fail("is missing, and its accessor has no bufferView");
    return gltf_.accessors.read(reference, primitive.stored_vertices);
  };
  read_attributes(read, has_skin, primitive);
  return primitive;
}

void GltfMeshes::read_attributes(const AttributeReader& read, bool has_skin, GltfPrimitive& primitive) {
  const std::size_t vertices = primitive.geometry.vertices.size();
  primitive.geometry.material_name = material_names_.number_of(primitive.field);
  if (materials_) materials_->apply(primitive.field, read, primitive.geometry);
  if (has_skin) primitive.influences = read_influences(primitive.field["attributes"], read, vertices, gltf_.budget);
  if (!primitive.field["targets"]) primitive.stored_vertices = std::vector<std::uint32_t>();
}

}  // namespace surefoot::import
