#pragma once

#include <array>
#include <cstdint>

#include "viewer/render/mesh_renderer.hpp"

namespace surefoot::viewer::render {

/// The square of the world that one shadow map shows to the sun.
struct Cascade {
  /// Across, along and towards the sun.
  std::array<Vec3, 3> axes;
  /// From the world's origin, along those axes.
  Vec3 center;
  double radius = 0;
};

/// Shadow maps of growing size about the hero.
class ShadowCascades {
 public:
  /// Redraws the maps that need it, binds them, and fills in their part of `uniforms`. It changes the framebuffer.
  void update(const FrameContext& frame, MeshRenderer& mesh_renderer, FrameUniforms& uniforms);

 private:
  void allocate(int texels);
  void draw(const FrameContext& frame, const Cascade& cascade, int layer, const Frustum& frustum,
            MeshRenderer& mesh_renderer) const;
  /// At low quality the far map holds only batches, so it lasts until they change or the hero has gone some way.
  [[nodiscard]] Cascade update_static_map(const FrameContext& frame, double radius, MeshRenderer& mesh_renderer);
  /// Draws one more part of the next still map, and puts it to use when it is whole.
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
