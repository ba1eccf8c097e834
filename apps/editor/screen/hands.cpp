#include "editor/screen/hands.hpp"

namespace surefoot::editor {

void Hands::take(const SDL_Event& event, float density, bool may_fly) {
  const auto move_to = [&](int x, int y) {
    hand_.place = {x * double{density}, y * double{density}};
    is_in_window_ = true;
  };
  switch (event.type) {
    case SDL_MOUSEMOTION:
      move_to(event.motion.x, event.motion.y);
      break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP: {
      const bool is_down = event.type == SDL_MOUSEBUTTONDOWN;
      move_to(event.button.x, event.button.y);
      if (event.button.button == SDL_BUTTON_LEFT) hand_.left = is_down;
      if (event.button.button == SDL_BUTTON_MIDDLE) hand_.middle = is_down;
      if (event.button.button == SDL_BUTTON_RIGHT) hand_.right = is_down;
      break;
    }
    case SDL_MOUSEWHEEL:
      hand_.wheel += event.wheel.y;
      break;
    case SDL_KEYDOWN:
    case SDL_KEYUP:
      take_key(event.key, may_fly);
      break;
    case SDL_WINDOWEVENT:
      if (event.window.event == SDL_WINDOWEVENT_LEAVE) is_in_window_ = false;
      break;
    default:
      break;
  }
}

void Hands::take_key(const SDL_KeyboardEvent& key, bool may_fly) {
  hand_.shift = (key.keysym.mod & KMOD_SHIFT) != 0;
  hand_.control = (key.keysym.mod & KMOD_CTRL) != 0;
  hand_.alt = (key.keysym.mod & KMOD_ALT) != 0;
  // The S of Ctrl+S must not start to fly when Ctrl comes up first.
  if (key.repeat == 0) keys_[key.keysym.scancode] = key.type == SDL_KEYDOWN && may_fly && !hand_.control;
}

void Hands::let_go() {
  hand_ = {.place = hand_.place};
  keys_.reset();
}

Hand Hands::take_hand(const Box& view, bool is_free) {
  const auto along = [&](SDL_Scancode less, SDL_Scancode more) {
    return (keys_[more] ? 1. : 0) - (keys_[less] ? 1 : 0);
  };
  Hand hand = hand_;
  hand_.wheel = 0;
  hand.place = {hand.place.x - view.x, hand.place.y - view.y};
  hand.is_over_view = is_in_window_ && is_free && hand.place.x >= 0 && hand.place.x < view.width && hand.place.y >= 0 &&
                      hand.place.y < view.height;
  if (!hand.is_over_view) hand.wheel = 0;
  hand.fly = {along(SDL_SCANCODE_A, SDL_SCANCODE_D), along(SDL_SCANCODE_Q, SDL_SCANCODE_E),
              along(SDL_SCANCODE_S, SDL_SCANCODE_W)};
  return hand;
}

}  // namespace surefoot::editor
