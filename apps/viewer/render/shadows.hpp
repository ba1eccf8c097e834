#pragma once

#include <array>
#include <cstdint>

#include "viewer/render/mesh_renderer.hpp"

namespace surefoot::viewer::render {

/// The square of the world that one shadow map covers, as seen from the sun.
struct Cascade {
  /// Across, along and towards the sun.
  std::array<Vec3, 3> axes;
  /// From the world's origin, along those axes.
  Vec3 center;
  double radius = 0;
};

/// Cascaded shadow maps around the scene's focus.
class ShadowCascades {
 public:
  /// Redraws the maps that need it, binds them, and fills in `uniforms.cascades`. It changes the bound framebuffer.
  void update(const FrameContext& frame, MeshRenderer& mesh_renderer, FrameUniforms& uniforms);

 private:
  void allocate(int texels);
  void draw(const FrameContext& frame, const Cascade& cascade, int layer, const Frustum& frustum,
            MeshRenderer& mesh_renderer) const;
  /// At low quality the far map holds only static batches, so it is kept until they change or the focus moves some way.
  [[nodiscard]] Cascade update_static_map(const FrameContext& frame, double radius, MeshRenderer& mesh_renderer);
  /// Draws one more part of the next static map, and swaps it in once it is complete.
  void continue_static_map(const FrameContext& frame, MeshRenderer& mesh_renderer);

  GlObject<GlKind::texture> maps_;
  GlObject<GlKind::framebuffer> framebuffer_;
  GlObject<GlKind::framebuffer> spare_framebuffer_;
  int texels_ = 0;
  Cascade static_cascade_;
  std::uint64_t static_casters_ = 0;
  Cascade next_static_cascade_;
  std::size_t parts_drawn_ = 0;
};

}  // namespace surefoot::viewer::render
