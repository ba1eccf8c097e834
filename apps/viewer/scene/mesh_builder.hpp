#pragma once

#include <memory>
#include <vector>

#include "viewer/scene/mesh_geometry.hpp"

namespace surefoot::viewer {

/// Something to draw while it is still being put together.
struct MeshBuilder {
  struct Submesh {
    MeshGeometry geometry;
    Material material;
    /// Whether nobody gave it a color.
    bool is_uncolored = false;
  };

  /// What the layers' vertices are measured from.
  Vec3 origin;
  std::vector<Submesh> submeshes;
};

using MeshList = std::vector<std::shared_ptr<const RenderMesh>>;

[[nodiscard]] MeshBuilder transformed(MeshBuilder builder, const Transform& transform);
void append(MeshBuilder& builder, MeshBuilder other);
/// Makes the top `share` times as wide.
void taper(MeshBuilder& builder, double share);

/// What a layer's colors are multiplied by.
struct CheckerPalette {
  Color floor;
  Color wall{0.9F, 0.86F, 0.84F};
};

/// Gives a layer faint squares of side `checker_size`, and other walls than floors, so that its form and size can be
/// read.
void add_checker(MeshBuilder::Submesh& submesh, double checker_size, const CheckerPalette& palette,
                 const std::shared_ptr<const Image>& texture);
[[nodiscard]] std::shared_ptr<const Image> checker_texture();

[[nodiscard]] Bounds bounds_of(const MeshList& meshes);

/// A large one is cut into meshes that can be culled, unless it sways as a whole.
[[nodiscard]] MeshList meshes_of(const MeshBuilder& builder);

}  // namespace surefoot::viewer
