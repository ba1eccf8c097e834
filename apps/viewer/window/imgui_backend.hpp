#pragma once

#include <array>
#include <cfloat>

#include "surefoot/clock.hpp"
#include "viewer/window/display.hpp"

struct ImFont;
struct ImGuiContext;
union SDL_Event;

namespace surefoot::viewer {

struct Fonts {
  /// The pixels in one unit of layout. The window is at least 1,120 by 720 of those.
  float unit = 0;
  ImFont* small = nullptr;
  ImFont* medium = nullptr;
  ImFont* large = nullptr;
};

/// Gives Dear ImGui the mouse, the keys and the clipboard from SDL, and draws what it makes with OpenGL. Each backend
/// has a context of its own, which all its functions make current. `imgui::texture_id` wraps a texture for it.
class ImGuiBackend {
 public:
  ImGuiBackend();
  ImGuiBackend(const ImGuiBackend&) = delete;
  ImGuiBackend& operator=(const ImGuiBackend&) = delete;
  ~ImGuiBackend();

  /// True if the event is for a widget, and so not for the game.
  bool handle_event(const SDL_Event& event, float density);
  /// The fonts last until the next call.
  const Fonts& begin_frame(Size size, double seconds);
  /// For ImGui's own widgets, with one font that is so many pixels tall.
  void begin_plain_frame(Size size, double seconds, float font_size);
  /// Draws over the framebuffer that is bound.
  void end_frame() const;
  /// Forgets the keys and buttons that are held.
  void release_inputs();
  void make_current() const;

 private:
  void make_fonts(float unit);
  void upload_fonts() const;
  void prepare_frame(Size size, double seconds);

  ImGuiContext* context_ = nullptr;
  Fonts fonts_;
  float plain_font_size_ = 0;
  /// In pixels. It starts at the value that Dear ImGui takes for no mouse.
  std::array<float, 2> pointer_{-FLT_MAX, -FLT_MAX};
  std::array<ButtonLatch, 3> buttons_;
  unsigned program_ = 0;
  unsigned texture_ = 0;
  unsigned layout_ = 0;
  unsigned vertices_ = 0;
  unsigned indices_ = 0;
};

}  // namespace surefoot::viewer
