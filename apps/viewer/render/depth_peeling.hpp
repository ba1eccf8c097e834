#pragma once

#include <array>
#include <span>

#include "viewer/render/mesh_renderer.hpp"
#include "viewer/render/render_target.hpp"

namespace surefoot::viewer::render {

/// Depth peeling, which lets translucent surfaces be blended in the right order at each pixel.
///
/// It finds the depths of the nearest translucent layers. These cut each pixel's line of sight into slices, with one
/// layer at the far end of each. Painting everything once for each slice, from the farthest, blends each fragment once.
/// The depths are only boundaries, so they need no anti-aliasing, and what lies behind the last one is still drawn.
class DepthPeeling {
 public:
  /// Finds the layers that the draws make in front of the scene's depths, and returns the number of slices. It leaves
  /// the scene bound.
  int peel(std::span<const DrawCall> draws, MeshRenderer& mesh_renderer, const RenderTarget& scene_target);
  /// Returns the features with which a shader keeps only the fragments of that slice. Slice 0 is the nearest.
  [[nodiscard]] unsigned select_slice(int slice) const;

 private:
  /// Each layer costs two passes over the draws.
  static constexpr int max_layers = 8;

  struct Layer {
    GlObject<GlKind::texture> depths;
    std::array<int, 2> size{};
  };

  void start_layer(Layer& layer, const RenderTarget& scene_target) const;

  std::array<Layer, max_layers> layers_;
  int layer_count_ = 0;
  GlObject<GlKind::framebuffer> framebuffer_;
  GlObject<GlKind::query> query_;
};

}  // namespace surefoot::viewer::render
