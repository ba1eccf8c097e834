#pragma once

#include "viewer/render/programs.hpp"

namespace surefoot::viewer::render {

class SkyRenderer {
 public:
  SkyRenderer();

  /// Fills the pixels that still have the clear depth.
  void draw(ShaderCache& shaders) const;

 private:
  GlObject<GlKind::texture> clouds_;
  GlObject<GlKind::vertex_array> no_vertices_;
};

}  // namespace surefoot::viewer::render
