#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "import/gltf/context.hpp"
#include "import/gltf/geometry.hpp"
#include "import/gltf/material_names.hpp"
#include "import/gltf/materials.hpp"

namespace surefoot::import {

/// How strongly one joint of a skin moves a vertex.
struct Influence {
  /// An index into the skin's joints, which is not yet checked.
  double joint = 0;
  double weight = 0;
};

struct GltfPrimitive {
  JsonField field;
  Geometry geometry;
  /// For each vertex, its element in the morph targets. It is empty if there are none.
  std::vector<std::uint32_t> stored_vertices;
  /// Equally many for each vertex, in turn. It is empty unless the primitive is skinned.
  std::vector<Influence> influences;
};

/// A document's meshes, each counted once and read once, however many nodes use it.
class GltfMeshes {
 public:
  explicit GltfMeshes(GltfContext& gltf) : gltf_(gltf), list_(gltf.root["meshes"]) {
    if (gltf.options.look != nullptr) materials_.emplace(gltf);
  }

  [[nodiscard]] const JsonField& list() const { return list_; }

  /// By the declared sizes, with nothing decoded. It is within the limit.
  [[nodiscard]] std::uint64_t triangle_count(std::size_t mesh);

  /// The primitives that have triangles. Count them first. Joints and weights are read only for a skin.
  [[nodiscard]] const std::vector<GltfPrimitive>& primitives(std::size_t mesh, bool has_skin);

 private:
  [[nodiscard]] bool needs_draco(const JsonField& primitive) const;
  [[nodiscard]] std::uint64_t count_plain(const JsonField& primitive) const;
  [[nodiscard]] std::uint64_t count_draco(const JsonField& primitive);
  [[nodiscard]] GltfPrimitive read_plain(const JsonField& field, bool has_skin);
  [[nodiscard]] GltfPrimitive read_draco(const JsonField& field, bool has_skin);
  void read_attributes(const AttributeReader& read, bool has_skin, GltfPrimitive& primitive);

  GltfContext& gltf_;
  JsonField list_;
  MaterialNames material_names_{gltf_.root, gltf_.material_table};
  /// Without it, nothing is read for drawing.
  std::optional<Materials> materials_;
  std::map<std::size_t, std::uint64_t> counts_;
  std::map<std::pair<std::size_t, bool>, std::vector<GltfPrimitive>> primitives_;
};

}  // namespace surefoot::import
