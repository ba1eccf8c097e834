#pragma once

#include <bitset>

#include "editor/screen/layout.hpp"
#include "editor/tools/tool_controller.hpp"
#include "viewer/window/sdl.hpp"

namespace surefoot::editor {

/// Turns SDL's mouse and key events into an `InputState` for the tools.
class InputTracker {
 public:
  /// `may_fly` is false while a text field or a popup has the keyboard, and for a key that a drag uses.
  void handle_event(const SDL_Event& event, float density, bool may_fly);
  void release_all();

  /// `is_free` is false while a panel or a menu has the pointer. Wheel movement is returned only once.
  [[nodiscard]] InputState take_state(const ScreenRect& view, bool is_free);
  /// Whether the key in that place is held, and flies the camera.
  [[nodiscard]] bool is_flying_with(SDL_Scancode place) const;
  /// Whether a button or a key is held.
  [[nodiscard]] bool is_busy() const { return input_.left || input_.middle || input_.right || keys_.any(); }

 private:
  void handle_key(const SDL_KeyboardEvent& key, bool may_fly);

  InputState input_;
  bool is_in_window_ = false;
  std::bitset<SDL_NUM_SCANCODES> keys_;
};

}  // namespace surefoot::editor
