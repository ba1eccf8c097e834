#pragma once

#include <vector>

#include "viewer/render/programs.hpp"

namespace surefoot::viewer::render {

/// Draws lines as quads, since core OpenGL does not guarantee lines wider than a pixel.
class LineRenderer {
 public:
  LineRenderer();

  /// Draws the scene's lines whose `is_on_top` equals `on_top`. `features` may clip them to a depth-peeling slice.
  void draw(const FrameContext& frame, bool on_top, ShaderCache& shaders, unsigned features = 0);

 private:
  struct LineVertex {
    GpuVec4 position{};
    Color color;
  };

  void add(const FrameContext& frame, const Line& line);

  std::vector<LineVertex> vertices_;
  GlObject<GlKind::vertex_array> vertex_array_;
  GlObject<GlKind::buffer> buffer_;
};

}  // namespace surefoot::viewer::render
