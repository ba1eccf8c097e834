#pragma once

#include "editor/screen/layout.hpp"
#include "viewer/render/render_target.hpp"
#include "viewer/window/layer.hpp"

namespace surefoot::editor {

/// Renders the level to an offscreen target, and copies that to the part of the window between the panels.
class Viewport {
 public:
  /// Also clears the rest of the window.
  void draw(const viewer::RenderScene& render_scene, const ScreenRect& box, const viewer::AppContext& host);

 private:
  viewer::render::RenderTarget target_;
};

}  // namespace surefoot::editor
