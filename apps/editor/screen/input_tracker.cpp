#include "editor/screen/input_tracker.hpp"

#include <algorithm>
#include <array>

namespace surefoot::editor {

void InputTracker::handle_event(const SDL_Event& event, float density, bool may_fly) {
  const auto move_to = [&](int x, int y) {
    input_.pointer = {x * double{density}, y * double{density}};
    is_in_window_ = true;
  };
  if (event.type == SDL_MOUSEMOTION) move_to(event.motion.x, event.motion.y);
  if (event.type == SDL_MOUSEWHEEL) input_.wheel += event.wheel.y;
  if (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP) handle_key(event.key, may_fly);
  if (event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_LEAVE) is_in_window_ = false;
  if (event.type != SDL_MOUSEBUTTONDOWN && event.type != SDL_MOUSEBUTTONUP) return;
  const bool is_down = event.type == SDL_MOUSEBUTTONDOWN;
  move_to(event.button.x, event.button.y);
  if (event.button.button == SDL_BUTTON_LEFT) input_.left = is_down;
  if (event.button.button == SDL_BUTTON_MIDDLE) input_.middle = is_down;
  if (event.button.button == SDL_BUTTON_RIGHT) input_.right = is_down;
}

void InputTracker::handle_key(const SDL_KeyboardEvent& key, bool may_fly) {
  input_.shift = (key.keysym.mod & KMOD_SHIFT) != 0;
  input_.control = (key.keysym.mod & KMOD_CTRL) != 0;
  input_.alt = (key.keysym.mod & KMOD_ALT) != 0;
  // The S of Ctrl+S must not start flying when Ctrl is released first.
  if (key.repeat == 0) keys_[key.keysym.scancode] = key.type == SDL_KEYDOWN && may_fly && !input_.control;
}

bool InputTracker::is_flying_with(SDL_Scancode place) const {
  constexpr std::array fly_keys{SDL_SCANCODE_W, SDL_SCANCODE_A, SDL_SCANCODE_S,
                                SDL_SCANCODE_D, SDL_SCANCODE_Q, SDL_SCANCODE_E};
  return keys_[place] && std::ranges::find(fly_keys, place) != fly_keys.end();
}

void InputTracker::release_all() {
  input_ = {.pointer = input_.pointer};
  keys_.reset();
}

InputState InputTracker::take_state(const ScreenRect& view, bool is_free) {
  const auto along = [&](SDL_Scancode less, SDL_Scancode more) {
    return (keys_[more] ? 1. : 0) - (keys_[less] ? 1 : 0);
  };
  InputState input = input_;
  input_.wheel = 0;
  input.pointer = {input.pointer.x - view.x, input.pointer.y - view.y};
  input.is_over_view = is_in_window_ && is_free && input.pointer.x >= 0 && input.pointer.x < view.width &&
                       input.pointer.y >= 0 && input.pointer.y < view.height;
  if (!input.is_over_view) input.wheel = 0;
  input.fly = {along(SDL_SCANCODE_A, SDL_SCANCODE_D), along(SDL_SCANCODE_Q, SDL_SCANCODE_E),
               along(SDL_SCANCODE_S, SDL_SCANCODE_W)};
  return input;
}

}  // namespace surefoot::editor
