#pragma once

#include "editor/screen/layout.hpp"
#include "viewer/render/target.hpp"
#include "viewer/window/guest.hpp"

namespace surefoot::editor {

/// Has the game's renderer, which always fills a framebuffer, draw in the part of the window that the panels leave.
class Viewport {
 public:
  /// Clears the rest of the window.
  void draw(const viewer::Picture& picture, const Box& box, const viewer::Host& host);

 private:
  viewer::render::Target target_;
};

}  // namespace surefoot::editor
