#pragma once

#include "editor/screen/layout.hpp"
#include "render/target.hpp"
#include "window/guest.hpp"

namespace surefoot::editor {

/// Has the game's renderer, which always fills a framebuffer, draw in the part of the window that the panels leave.
class Viewport {
 public:
  /// Clears the rest of the window.
  void draw(const game::Picture& picture, const Box& box, const game::Host& host);

 private:
  game::render::Target target_;
};

}  // namespace surefoot::editor
