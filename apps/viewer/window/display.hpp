#pragma once

#include <memory>
#include <string>

#include "surefoot/result.hpp"

struct SDL_Window;

namespace surefoot::viewer {

struct Size {
  int width = 1280;
  int height = 720;
};

/// Owns SDL, its window and the OpenGL context, which is current for as long as this lives.
class Display {
 public:
  [[nodiscard]] static Result<std::unique_ptr<Display>> open(Size size);

  Display() = default;
  Display(const Display&) = delete;
  Display& operator=(const Display&) = delete;
  ~Display();

  /// In pixels, and at least 1 by 1.
  [[nodiscard]] Size size() const;
  /// Pixels per unit of mouse coordinates, which is above 1 on a high-DPI display.
  [[nodiscard]] float density() const;
  [[nodiscard]] bool is_minimized() const;

  void present();
  void set_title(const std::string& title);
  void toggle_full_screen();
  /// Brings the window back if it is minimized.
  void restore();
  void hide();

 private:
  SDL_Window* window_ = nullptr;
  void* context_ = nullptr;
  std::string title_;
};

}  // namespace surefoot::viewer
