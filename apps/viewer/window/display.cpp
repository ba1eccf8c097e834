#include "viewer/window/display.hpp"

#include <algorithm>
#include <cstdlib>

#include "viewer/window/sdl.hpp"

namespace surefoot::viewer {
namespace {

bool is_set(const char* variable) {
  const char* value = std::getenv(variable);
  return value != nullptr && *value != '\0';
}

Error sdl_failure(const std::string& what) { return {what + ": " + SDL(GetError)()}; }

}  // namespace

Result<std::unique_ptr<Display>> Display::open(Size size) {
  if (!is_set("DISPLAY") && !is_set("WAYLAND_DISPLAY") && !is_set("SDL_VIDEODRIVER")) {
    return Error{"there is no display"};
  }
  if (sdl_library() == nullptr) return Error{"SDL2 could not be loaded; on Debian, install libsdl2-2.0-0"};
  // By default SDL would fall back to an offscreen driver. The environment variable of this name overrides the hint.
  SDL(SetHint)("SDL_VIDEODRIVER", is_set("WAYLAND_DISPLAY") ? "x11,wayland" : "x11");
  SDL(SetHint)("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1");
  SDL(SetHint)("SDL_NO_SIGNAL_HANDLERS", "1");
  auto display = std::make_unique<Display>();
  if (SDL(Init)(SDL_INIT_VIDEO) != 0) return sdl_failure("the display could not be opened");
  // A failure is ignored, since the keyboard still works.
  SDL(InitSubSystem)(SDL_INIT_GAMECONTROLLER);

  SDL(GL_SetAttribute)(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL(GL_SetAttribute)(SDL_GL_CONTEXT_MINOR_VERSION, 3);
  SDL(GL_SetAttribute)(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
  SDL(GL_SetAttribute)(SDL_GL_DEPTH_SIZE, 0);
  for (const SDL_GLattr channel : {SDL_GL_RED_SIZE, SDL_GL_GREEN_SIZE, SDL_GL_BLUE_SIZE}) {
    SDL(GL_SetAttribute)(channel, 8);
  }
  constexpr int middle = SDL_WINDOWPOS_CENTERED;
  constexpr Uint32 flags = SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI;
  display->window_ = SDL(CreateWindow)("", middle, middle, size.width, size.height, flags);
  if (display->window_ == nullptr) return sdl_failure("a window could not be opened");
  display->context_ = SDL(GL_CreateContext)(display->window_);
  if (display->context_ == nullptr) return sdl_failure("OpenGL 3.3 could not be started");
  SDL(GL_SetSwapInterval)(1);
  // An input method would swallow the movement keys.
  SDL(StopTextInput)();
  return display;
}

Display::~Display() {
  if (context_ != nullptr) SDL(GL_DeleteContext)(context_);
  if (window_ != nullptr) SDL(DestroyWindow)(window_);
  SDL(Quit)();
}

Size Display::size() const {
  Size size;
  SDL(GL_GetDrawableSize)(window_, &size.width, &size.height);
  return {std::max(size.width, 1), std::max(size.height, 1)};
}

float Display::density() const {
  int width = 0;
  SDL(GetWindowSize)(window_, &width, nullptr);
  return static_cast<float>(size().width) / static_cast<float>(std::max(width, 1));
}

bool Display::is_minimized() const { return (SDL(GetWindowFlags)(window_) & SDL_WINDOW_MINIMIZED) != 0; }

void Display::present() { SDL(GL_SwapWindow)(window_); }

void Display::set_title(const std::string& title) {
  if (title == title_) return;
  title_ = title;
  SDL(SetWindowTitle)(window_, title.c_str());
}

void Display::restore() {
  if (is_minimized()) SDL(RestoreWindow)(window_);
}

void Display::hide() { SDL(HideWindow)(window_); }

void Display::toggle_full_screen() {
  const bool is_full = (SDL(GetWindowFlags)(window_) & SDL_WINDOW_FULLSCREEN) != 0;
  SDL(SetWindowFullscreen)(window_, is_full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
}

}  // namespace surefoot::viewer
