#pragma once

#define SDL_MAIN_HANDLED
#include <SDL.h>
#include <dlfcn.h>

// SDL depends on some fifty other libraries. Linking it would slow the start of every command, and break them all on a
// machine that lacks it, so it is loaded with `dlopen` only when a window is opened.

namespace surefoot::viewer {

/// Null if SDL2 cannot be loaded.
[[nodiscard]] inline void* sdl_library() {
  static void* const library = dlopen("libSDL2-2.0.so.0", RTLD_NOW);
  return library;
}

[[nodiscard]] inline void* find_in_sdl(const char* name) { return dlsym(sdl_library(), name); }

}  // namespace surefoot::viewer

/// `SDL(PollEvent)(&event)` calls `SDL_PollEvent`, provided that `sdl_library` is not null.
#define SDL(name)                                                                                                    \
  ([] {                                                                                                              \
    static auto* const found = reinterpret_cast<decltype(&SDL_##name)>(surefoot::viewer::find_in_sdl("SDL_" #name)); \
    return found;                                                                                                    \
  }())
