#pragma once

#include <bitset>

#include "editor/screen/layout.hpp"
#include "editor/tools/workbench.hpp"
#include "viewer/window/sdl.hpp"

namespace surefoot::editor {

/// Follows the mouse and the keys that steer, for the workbench.
class Hands {
 public:
  /// `may_fly` is false while letters are for something else.
  void take(const SDL_Event& event, float density, bool may_fly);
  /// Forgets what is held.
  void let_go();

  /// `is_free` is false while a panel or a menu has the pointer. Each turn of the wheel is given once.
  [[nodiscard]] Hand take_hand(const Box& view, bool is_free);
  /// Whether a button or a key is held.
  [[nodiscard]] bool is_busy() const { return hand_.left || hand_.middle || hand_.right || keys_.any(); }

 private:
  void take_key(const SDL_KeyboardEvent& key, bool may_fly);

  Hand hand_;
  bool is_in_window_ = false;
  std::bitset<SDL_NUM_SCANCODES> keys_;
};

}  // namespace surefoot::editor
