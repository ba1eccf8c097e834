#pragma once

#include <string>

#include "surefoot/game.hpp"
#include "viewer/window/screen.hpp"

namespace surefoot {

/// The editor with all its panels, in a window that is large enough to drag in.
class FullSizeEditor : public DrivenTest {
 protected:
  static constexpr const char* file = "edited.level.json";

  FullSizeEditor() { screen_size = "1280x720"; }

  void open() {
    const std::string name = file;
    start("edit " + name + " --size " + screen_size + " --quality low --max-fps 4", name + ", editing");
    press("mousemove 608 267");
  }

  /// Mouse moves within one frame are merged, unless a key comes between them.
  static std::string drag(const std::string& from, const std::string& to, const std::string& before_release = "") {
    return from + "mousedown 1 " + to + "key F9 " + before_release + "mouseup 1 ";
  }

  [[nodiscard]] Level saved() const { return load_level(folder.path() / file).value(); }

  Level save_and_quit() {
    press("key ctrl+s");
    quit();
    return saved();
  }
};

}  // namespace surefoot
