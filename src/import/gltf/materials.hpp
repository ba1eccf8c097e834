#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>

#include "import/gltf/context.hpp"
#include "import/gltf/geometry.hpp"

namespace surefoot::import {

/// Adds a document's materials and images to a look as they are first used. Every fault in them is a warning.
class Materials {
 public:
  explicit Materials(GltfContext& gltf) : gltf_(gltf), look_(*gltf.options.look) {}

  /// Gives a primitive's geometry its material, normals, texture coordinates and colors.
  void apply(const JsonField& primitive, const AttributeReader& read, Geometry& geometry);

 private:
  struct MaterialBinding {
    std::uint32_t material = 0;
    std::string uv_attribute = "TEXCOORD_0";
    /// The two rows of the texture's transform.
    Vec3 u{1, 0, 0};
    Vec3 v{0, 1, 0};
  };

  [[nodiscard]] MaterialBinding binding_of(const JsonField& reference);
  void read_material(const JsonField& field, ModelMaterial& material, MaterialBinding& binding);
  [[nodiscard]] std::optional<std::size_t> image_of(const JsonField& reference);

  GltfContext& gltf_;
  ModelLook& look_;
  std::map<std::size_t, MaterialBinding> bindings_;
  std::map<std::size_t, std::optional<std::size_t>> images_;
};

}  // namespace surefoot::import
