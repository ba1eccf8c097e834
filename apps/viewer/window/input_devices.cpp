#include "viewer/window/input_devices.hpp"

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <optional>

namespace surefoot::viewer {
namespace {

constexpr double mouse_degrees_per_count = 0.15;
constexpr double stick_degrees_per_second = 150;
constexpr double stick_dead_zone = 0.2;
constexpr double trigger_threshold = 0.6;

using Bindings = std::initializer_list<std::pair<int, Action>>;

// Bindings use scancodes, so that the movement keys are in the same place on any keyboard layout.
constexpr Bindings keys_everywhere{{SDL_SCANCODE_ESCAPE, Action::back},     {SDL_SCANCODE_F1, Action::help},
                                   {SDL_SCANCODE_H, Action::help},          {SDL_SCANCODE_F2, Action::quality},
                                   {SDL_SCANCODE_F11, Action::full_screen}, {SDL_SCANCODE_F12, Action::screenshot}};
constexpr Bindings keys_in_menus{{SDL_SCANCODE_UP, Action::up},          {SDL_SCANCODE_W, Action::up},
                                 {SDL_SCANCODE_DOWN, Action::down},      {SDL_SCANCODE_S, Action::down},
                                 {SDL_SCANCODE_RETURN, Action::confirm}, {SDL_SCANCODE_KP_ENTER, Action::confirm},
                                 {SDL_SCANCODE_SPACE, Action::confirm}};
constexpr Bindings keys_in_games{
    {SDL_SCANCODE_P, Action::pause},    {SDL_SCANCODE_N, Action::step},   {SDL_SCANCODE_B, Action::step_back},
    {SDL_SCANCODE_R, Action::restart},  {SDL_SCANCODE_G, Action::watch},  {SDL_SCANCODE_T, Action::replay},
    {SDL_SCANCODE_Y, Action::race},     {SDL_SCANCODE_F5, Action::save},  {SDL_SCANCODE_1, Action::hit_shapes},
    {SDL_SCANCODE_2, Action::contacts}, {SDL_SCANCODE_3, Action::probes}, {SDL_SCANCODE_4, Action::path},
    {SDL_SCANCODE_5, Action::slopes}};
constexpr Bindings keys_in_replays{{SDL_SCANCODE_LEFT, Action::skip_back},
                                   {SDL_SCANCODE_RIGHT, Action::skip_ahead},
                                   {SDL_SCANCODE_HOME, Action::go_to_start},
                                   {SDL_SCANCODE_END, Action::go_to_end},
                                   {SDL_SCANCODE_SPACE, Action::pause}};

constexpr Bindings buttons_in_menus{{SDL_CONTROLLER_BUTTON_DPAD_UP, Action::up},
                                    {SDL_CONTROLLER_BUTTON_DPAD_DOWN, Action::down},
                                    {SDL_CONTROLLER_BUTTON_A, Action::confirm},
                                    {SDL_CONTROLLER_BUTTON_B, Action::back},
                                    {SDL_CONTROLLER_BUTTON_START, Action::back}};
constexpr Bindings buttons_in_games{{SDL_CONTROLLER_BUTTON_START, Action::back},
                                    {SDL_CONTROLLER_BUTTON_BACK, Action::restart},
                                    {SDL_CONTROLLER_BUTTON_Y, Action::watch}};
constexpr Bindings buttons_in_replays{{SDL_CONTROLLER_BUTTON_DPAD_LEFT, Action::skip_back},
                                      {SDL_CONTROLLER_BUTTON_DPAD_RIGHT, Action::skip_ahead},
                                      {SDL_CONTROLLER_BUTTON_A, Action::pause}};

std::optional<Action> bound_to(int code, Bindings bindings) {
  for (const auto& [bound, action] : bindings) {
    if (bound == code) return action;
  }
  return std::nullopt;
}

std::optional<Action> action_of(int code, const Session& session, Bindings menus, Bindings games, Bindings replays) {
  if (session.screen() != Screen::playing) return bound_to(code, menus);
  const auto action = bound_to(code, games);
  return action || !session.can_seek() ? action : bound_to(code, replays);
}

bool repeats_while_held(Action action) {
  return action == Action::up || action == Action::down || action == Action::step || action == Action::step_back ||
         action == Action::skip_back || action == Action::skip_ahead;
}

/// The pointer is needed for menus and for the seek bar.
bool may_hide_pointer(const Session& session) {
  return session.screen() == Screen::playing && !session.is_paused() && session.input_source() == InputSource::player;
}

}  // namespace

void InputDevices::handle_event(const SDL_Event& event, Session& session) {
  switch (event.type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
      handle_key(event.key, session);
      break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
      handle_button(event.cbutton, session);
      break;
    case SDL_CONTROLLERAXISMOTION:
      handle_axis(event.caxis, session);
      break;
    case SDL_CONTROLLERDEVICEADDED:
    case SDL_CONTROLLERDEVICEREMOVED:
      handle_hotplug(event.cdevice, session);
      break;
    default:
      handle_mouse(event, session);
      return;
  }
  session.gather(controls());
}

void InputDevices::handle_key(const SDL_KeyboardEvent& key, Session& session) {
  const SDL_Scancode code = key.keysym.scancode;
  if (key.type == SDL_KEYUP) {
    keys_[code] = false;
    return;
  }
  prefers_gamepad_ = false;
  auto action = bound_to(code, keys_everywhere);
  if (!action) action = action_of(code, session, keys_in_menus, keys_in_games, keys_in_replays);
  if (key.keysym.sym == SDLK_q && (key.keysym.mod & KMOD_CTRL) != 0) action = Action::quit;
  if (!action) {
    keys_[code] = key.repeat != 0 ? keys_[code] : session.screen() == Screen::playing;
  } else if (key.repeat == 0 || repeats_while_held(*action)) {
    session.act(*action);
  }
}

void InputDevices::handle_button(const SDL_ControllerButtonEvent& button, Session& session) {
  if (button.button >= buttons_.size()) return;
  if (button.type == SDL_CONTROLLERBUTTONUP) {
    buttons_[button.button] = false;
    return;
  }
  prefers_gamepad_ = true;
  if (const auto action = action_of(button.button, session, buttons_in_menus, buttons_in_games, buttons_in_replays)) {
    session.act(*action);
  } else {
    buttons_[button.button] = session.screen() == Screen::playing;
  }
}

void InputDevices::handle_axis(const SDL_ControllerAxisEvent& axis, Session& session) {
  if (axis.axis >= axes_.size()) return;
  const double value = std::max(axis.value / double{SDL_JOYSTICK_AXIS_MAX}, -1.0);
  axes_[axis.axis] = value;
  if (std::abs(value) > 0.6) prefers_gamepad_ = true;
  if (axis.axis != SDL_CONTROLLER_AXIS_LEFTY) return;
  // Hysteresis: the stick must return near its center before it moves the selection again.
  if (std::abs(value) < 0.3) menu_direction_ = 0;
  const int deflection = value < 0 ? -1 : 1;
  if (std::abs(value) <= 0.6 || deflection == menu_direction_) return;
  menu_direction_ = deflection;
  if (session.screen() != Screen::playing) session.act(deflection < 0 ? Action::up : Action::down);
}

void InputDevices::handle_hotplug(const SDL_ControllerDeviceEvent& change, Session& session) {
  if (change.type == SDL_CONTROLLERDEVICEADDED) {
    if (SDL(GameControllerOpen)(change.which) != nullptr) session.notify("a gamepad is connected");
    return;
  }
  SDL(GameControllerClose)(SDL(GameControllerFromInstanceID)(change.which));
  buttons_.reset();
  axes_ = {};
  session.notify("a gamepad was unplugged");
  if (prefers_gamepad_ && may_hide_pointer(session)) session.act(Action::back);
  prefers_gamepad_ = false;
}

void InputDevices::handle_mouse(const SDL_Event& event, const Session& session) {
  if (event.type == SDL_MOUSEBUTTONUP) is_dragging_ = false;
  if (session.screen() != Screen::playing) return;
  if (event.type == SDL_MOUSEBUTTONDOWN) {
    is_dragging_ = true;
    if (event.button.button == SDL_BUTTON_LEFT && may_hide_pointer(session)) SDL(SetRelativeMouseMode)(SDL_TRUE);
  }
  if (event.type == SDL_MOUSEMOTION && (is_dragging_ || SDL(GetRelativeMouseMode)() == SDL_TRUE)) {
    turn_.yaw -= event.motion.xrel * mouse_degrees_per_count;
    turn_.pitch += event.motion.yrel * mouse_degrees_per_count;
  }
}

double InputDevices::key_axis(SDL_Scancode less, SDL_Scancode more) const {
  return (keys_[more] ? 1 : 0) - (keys_[less] ? 1 : 0);
}

std::pair<double, double> InputDevices::stick(SDL_GameControllerAxis across) const {
  const double right = axes_[across];
  const double up = -axes_[across + 1];
  const double deflection = std::hypot(right, up);
  if (deflection <= stick_dead_zone) return {0, 0};
  const double scale = std::min((deflection - stick_dead_zone) / (1 - stick_dead_zone), 1.0) / deflection;
  return {right * scale, up * scale};
}

Controls InputDevices::controls() const {
  const auto pad = [&](SDL_GameControllerButton button) { return buttons_[button] ? 1 : 0; };
  auto [right, forward] = stick(SDL_CONTROLLER_AXIS_LEFTX);
  right += key_axis(SDL_SCANCODE_A, SDL_SCANCODE_D) + key_axis(SDL_SCANCODE_LEFT, SDL_SCANCODE_RIGHT) +
           pad(SDL_CONTROLLER_BUTTON_DPAD_RIGHT) - pad(SDL_CONTROLLER_BUTTON_DPAD_LEFT);
  forward += key_axis(SDL_SCANCODE_S, SDL_SCANCODE_W) + key_axis(SDL_SCANCODE_DOWN, SDL_SCANCODE_UP) +
             pad(SDL_CONTROLLER_BUTTON_DPAD_UP) - pad(SDL_CONTROLLER_BUTTON_DPAD_DOWN);
  const double excess = std::max(std::hypot(right, forward), 1.0);
  return {
      .right = right / excess,
      .forward = forward / excess,
      .jump = keys_[SDL_SCANCODE_SPACE] || buttons_[SDL_CONTROLLER_BUTTON_A],
      .crouch = keys_[SDL_SCANCODE_C] || buttons_[SDL_CONTROLLER_BUTTON_B],
      .walk = keys_[SDL_SCANCODE_LSHIFT] || keys_[SDL_SCANCODE_RSHIFT] || buttons_[SDL_CONTROLLER_BUTTON_LEFTSHOULDER],
      .use = keys_[SDL_SCANCODE_E] || buttons_[SDL_CONTROLLER_BUTTON_X],
      .sprint = keys_[SDL_SCANCODE_LSHIFT] || axes_[SDL_CONTROLLER_AXIS_TRIGGERRIGHT] > trigger_threshold,
      .dash = keys_[SDL_SCANCODE_F] || buttons_[SDL_CONTROLLER_BUTTON_RIGHTSHOULDER]};
}

CameraInput InputDevices::finish_frame(double seconds, Session& session) {
  // A game that has just been opened does not yet know which controls are held.
  session.gather(controls());
  if (!may_hide_pointer(session) && SDL(GetRelativeMouseMode)() == SDL_TRUE) SDL(SetRelativeMouseMode)(SDL_FALSE);
  CameraInput turn = std::exchange(turn_, {});
  if (session.screen() != Screen::playing) return {};
  const auto [right, up] = stick(SDL_CONTROLLER_AXIS_RIGHTX);
  const double degrees = stick_degrees_per_second * std::min(seconds, 0.25);
  turn.yaw -= (right + key_axis(SDL_SCANCODE_J, SDL_SCANCODE_L)) * degrees;
  turn.pitch -= (up + key_axis(SDL_SCANCODE_K, SDL_SCANCODE_I)) * degrees / 2;
  return turn;
}

}  // namespace surefoot::viewer
