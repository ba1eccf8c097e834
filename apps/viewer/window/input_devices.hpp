#pragma once

#include <array>
#include <bitset>
#include <utility>

#include "viewer/window/sdl.hpp"
#include "viewer/window/session.hpp"

namespace surefoot::viewer {

/// Turns the events of the keyboard, the mouse and any gamepads into a session's controls and actions.
class InputDevices {
 public:
  void handle_event(const SDL_Event& event, Session& session);
  /// Call it once a frame, after the events. Returns how far the camera has been turned.
  [[nodiscard]] CameraInput finish_frame(double seconds, Session& session);

  /// Whether the last press came from a gamepad.
  [[nodiscard]] bool prefers_gamepad() const { return prefers_gamepad_; }

 private:
  void handle_key(const SDL_KeyboardEvent& key, Session& session);
  void handle_button(const SDL_ControllerButtonEvent& button, Session& session);
  void handle_axis(const SDL_ControllerAxisEvent& axis, Session& session);
  void handle_hotplug(const SDL_ControllerDeviceEvent& change, Session& session);
  void handle_mouse(const SDL_Event& event, const Session& session);
  [[nodiscard]] double key_axis(SDL_Scancode less, SDL_Scancode more) const;
  /// The stick's (right, up) after the dead zone, with a length of at most 1.
  [[nodiscard]] std::pair<double, double> stick(SDL_GameControllerAxis across) const;
  [[nodiscard]] Controls controls() const;

  /// Only presses made during play count as held, so that confirming a menu item does not also make the player jump.
  std::bitset<SDL_NUM_SCANCODES> keys_;
  std::bitset<SDL_CONTROLLER_BUTTON_MAX> buttons_;
  std::array<double, SDL_CONTROLLER_AXIS_MAX> axes_{};
  /// The left stick's vertical direction, for menus: -1, 0 or 1.
  int menu_direction_ = 0;
  CameraInput turn_;
  bool is_dragging_ = false;
  bool prefers_gamepad_ = false;
};

}  // namespace surefoot::viewer
