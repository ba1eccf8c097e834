#include "viewer/window/sdl.hpp"

#include <dlfcn.h>

namespace surefoot::viewer {
namespace {

void* sdl_library() {
  static void* const library = dlopen("libSDL2-2.0.so.0", RTLD_NOW);
  return library;
}

}  // namespace

std::optional<Error> load_sdl() {
  if (sdl_library() != nullptr) return std::nullopt;
  return Error{"SDL2 could not be loaded; on Debian, install libsdl2-2.0-0"};
}

void* find_in_sdl(const char* name) { return dlsym(sdl_library(), name); }

}  // namespace surefoot::viewer
