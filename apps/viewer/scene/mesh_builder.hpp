#pragma once

#include <memory>
#include <vector>

#include "viewer/scene/mesh_geometry.hpp"

namespace surefoot::viewer {

/// Something to draw while it is still being put together.
struct MeshBuilder {
  struct Layer {
    MeshGeometry piece;
    Material material;
    /// Whether nobody gave it a color.
    bool is_bare = false;
  };

  /// What the layers' vertices are measured from.
  Vec3 origin;
  std::vector<Layer> layers;
};

using MeshList = std::vector<std::shared_ptr<const RenderMesh>>;

[[nodiscard]] MeshBuilder transformed(MeshBuilder sketch, const Transform& transform);
void add_sketch(MeshBuilder& sketch, MeshBuilder other);
/// Makes the top `share` times as wide.
void taper(MeshBuilder& sketch, double share);

/// What a layer's colors are multiplied by.
struct Palette {
  Color floor;
  Color wall{0.9F, 0.86F, 0.84F};
};

/// Gives a layer faint squares of side `square`, and other walls than floors, so that its form and size can be read.
void add_squares(MeshBuilder::Layer& layer, double square, const Palette& palette,
                 const std::shared_ptr<const Image>& texture);
[[nodiscard]] std::shared_ptr<const Image> squares_texture();

[[nodiscard]] Bounds bounds_of(const MeshList& meshes);

/// A large one is cut into meshes that can be culled, unless it sways as a whole.
[[nodiscard]] MeshList meshes_of(const MeshBuilder& sketch);

}  // namespace surefoot::viewer
