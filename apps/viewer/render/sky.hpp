#pragma once

#include "viewer/render/programs.hpp"

namespace surefoot::viewer::render {

class Sky {
 public:
  Sky();

  /// Fills the pixels whose depth is still that of the clearing.
  void draw(Programs& programs) const;

 private:
  GlObject<GlKind::texture> clouds_;
  GlObject<GlKind::vertex_array> no_vertices_;
};

}  // namespace surefoot::viewer::render
