#pragma once

#include <array>
#include <span>

#include "viewer/render/mesh_renderer.hpp"
#include "viewer/render/render_target.hpp"

namespace surefoot::viewer::render {

/// Depth peeling, for order-independent transparency.
///
/// It finds the depths of the nearest translucent layers. These cut each pixel's view ray into slices, with one layer
/// at the far end of each. Drawing everything once per slice, back to front, blends each fragment exactly once. The
/// depths are only slice boundaries, so they need no anti-aliasing, and what lies behind the last one is still drawn.
class DepthPeeling {
 public:
  /// Finds the layers of `draws` in front of the opaque scene, and returns the number of slices. It leaves
  /// `scene_target` bound.
  int peel(std::span<const DrawCall> draws, MeshRenderer& mesh_renderer, const RenderTarget& scene_target);
  /// Binds a slice's boundaries, and returns the shader features that clip fragments to it. Slice 0 is the nearest.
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
