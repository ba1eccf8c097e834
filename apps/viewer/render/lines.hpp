#pragma once

#include <vector>

#include "viewer/render/programs.hpp"

namespace surefoot::viewer::render {

/// Draws lines as strips of triangles, since core OpenGL promises no line wider than a pixel.
class Lines {
 public:
  Lines();

  /// Draws the frame's lines that are on top, or those that are not. `features` may keep them to a slice.
  void draw(const Frame& frame, bool on_top, Programs& programs, unsigned features = 0);

 private:
  struct Corner {
    Float4 position{};
    Color color;
  };

  void add(const Frame& frame, const Line& line);

  std::vector<Corner> corners_;
  GlObject<GlKind::vertex_array> layout_;
  GlObject<GlKind::buffer> buffer_;
};

}  // namespace surefoot::viewer::render
