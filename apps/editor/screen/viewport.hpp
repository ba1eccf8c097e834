#pragma once

#include "editor/screen/layout.hpp"
#include "viewer/render/render_target.hpp"
#include "viewer/window/layer.hpp"

namespace surefoot::editor {

/// Has the game's renderer, which always fills a framebuffer, draw in the part of the window that the panels leave.
class Viewport {
 public:
  /// Clears the rest of the window.
  void draw(const viewer::RenderScene& render_scene, const ScreenRect& box, const viewer::AppContext& host);

 private:
  viewer::render::RenderTarget target_;
};

}  // namespace surefoot::editor
