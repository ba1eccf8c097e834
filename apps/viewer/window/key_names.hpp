#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

#include "viewer/window/sdl.hpp"

// Movement keys are bound by their place on the keyboard, so help must name them as the user's layout does.

namespace surefoot::viewer {

/// Such as "Z" for the place of W on a French keyboard. A key with no ASCII character has its QWERTY name.
[[nodiscard]] inline std::string key_name(SDL_Scancode place) {
  const SDL_Keycode key = SDL(GetKeyFromScancode)(place);
  return key > SDLK_SPACE && key < SDLK_DELETE ? SDL(GetKeyName)(key) : SDL(GetScancodeName)(place);
}

[[nodiscard]] inline std::string key_names(std::initializer_list<SDL_Scancode> places, std::string_view separator) {
  std::string names;
  for (const SDL_Scancode place : places) names.append(names.empty() ? "" : separator) += key_name(place);
  return names;
}

/// "WASD", or "ZQSD" on a French keyboard. The text lasts until the layout changes.
[[nodiscard]] inline std::string_view movement_key_names() {
  static std::string names;
  const std::string now = key_names({SDL_SCANCODE_W, SDL_SCANCODE_A, SDL_SCANCODE_S, SDL_SCANCODE_D}, "");
  if (names != now) names = now;
  return names;
}

}  // namespace surefoot::viewer
