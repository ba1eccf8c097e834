#pragma once

#include <memory>
#include <vector>

#include "viewer/scene/mesh_geometry.hpp"

namespace surefoot::viewer {

/// A mesh under construction, with a submesh for each material.
struct MeshBuilder {
  struct Submesh {
    MeshGeometry geometry;
    Material material;
    /// Whether the source specified no color, so that a default applies.
    bool is_uncolored = false;
  };

  /// The origin that the submeshes' vertices are relative to.
  Vec3 origin;
  std::vector<Submesh> submeshes;
};

using MeshList = std::vector<std::shared_ptr<const RenderMesh>>;

[[nodiscard]] MeshBuilder transformed(MeshBuilder builder, const Transform& transform);
void append(MeshBuilder& builder, MeshBuilder other);
/// Scales the width linearly with height, so that the top is `share` times as wide.
void taper(MeshBuilder& builder, double share);

/// Multipliers for the vertex colors of floors and of walls.
struct CheckerPalette {
  Color floor;
  Color wall{0.9F, 0.86F, 0.84F};
};

/// Gives a submesh a faint checker texture, and tints walls differently from floors, so that its shape and scale show.
void add_checker(MeshBuilder::Submesh& submesh, double checker_size, const CheckerPalette& palette,
                 const std::shared_ptr<const Image>& texture);
[[nodiscard]] std::shared_ptr<const Image> checker_texture();

[[nodiscard]] Bounds bounds_of(const MeshList& meshes);

/// Builds the render meshes. A large mesh is split into chunks for culling, unless it sways as a whole.
[[nodiscard]] MeshList meshes_of(const MeshBuilder& builder);

}  // namespace surefoot::viewer
