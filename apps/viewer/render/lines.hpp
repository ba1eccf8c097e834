#pragma once

#include <vector>

#include "viewer/render/programs.hpp"

namespace surefoot::viewer::render {

/// Draws lines as strips of triangles, since core OpenGL promises no line wider than a pixel.
class LineRenderer {
 public:
  LineRenderer();

  /// Draws the frame's lines that are on top, or those that are not. `features` may keep them to a slice.
  void draw(const FrameContext& frame, bool on_top, ShaderCache& shaders, unsigned features = 0);

 private:
  struct LineVertex {
    Vec4f position{};
    Color color;
  };

  void add(const FrameContext& frame, const Line& line);

  std::vector<LineVertex> vertices_;
  GlObject<GlKind::vertex_array> vertex_array_;
  GlObject<GlKind::buffer> buffer_;
};

}  // namespace surefoot::viewer::render
