#pragma once

#include <array>
#include <cstdint>

#include "viewer/render/painter.hpp"

namespace surefoot::viewer::render {

/// The square of the world that one shadow map shows to the sun.
struct Cascade {
  /// Across, along and towards the sun.
  std::array<Vec3, 3> axes;
  /// From the world's origin, along those axes.
  Vec3 middle;
  double radius = 0;
};

/// Shadow maps of growing size about the hero.
class Shadows {
 public:
  /// Redraws the maps that need it, binds them, and fills in their part of `uniforms`. It changes the framebuffer.
  void update(const Frame& frame, Painter& painter, FrameUniforms& uniforms);

 private:
  void allocate(int texels);
  void draw(const Frame& frame, const Cascade& cascade, int layer, const Sight& sight, Painter& painter) const;
  /// At low quality the far map holds only batches, so it lasts until they change or the hero has gone some way.
  [[nodiscard]] Cascade keep_still_map(const Frame& frame, double radius, Painter& painter);
  /// Draws one more part of the next still map, and puts it to use when it is whole.
  void continue_still_map(const Frame& frame, Painter& painter);

  GlObject<GlKind::texture> maps_;
  GlObject<GlKind::framebuffer> framebuffer_;
  GlObject<GlKind::framebuffer> spare_framebuffer_;
  int texels_ = 0;
  Cascade still_;
  std::uint64_t still_casters_ = 0;
  Cascade next_still_;
  std::size_t parts_drawn_ = 0;
};

}  // namespace surefoot::viewer::render
