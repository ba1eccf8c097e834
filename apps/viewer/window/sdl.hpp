#pragma once

#define SDL_MAIN_HANDLED
#include <SDL.h>

#include <optional>

#include "surefoot/result.hpp"

// SDL depends on some fifty other libraries. Linking it would slow the start of every command, and break them all on a
// machine that lacks it, so it is loaded with `dlopen` only when a window is opened.

namespace surefoot::viewer {

[[nodiscard]] std::optional<Error> load_sdl();
[[nodiscard]] void* find_in_sdl(const char* name);

}  // namespace surefoot::viewer

/// `SDL(PollEvent)(&event)` calls `SDL_PollEvent`, once `load_sdl` has succeeded.
#define SDL(name)                                                                                                    \
  ([] {                                                                                                              \
    static auto* const found = reinterpret_cast<decltype(&SDL_##name)>(surefoot::viewer::find_in_sdl("SDL_" #name)); \
    return found;                                                                                                    \
  }())
