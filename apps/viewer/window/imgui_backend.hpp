#pragma once

#include <array>
#include <cfloat>
#include <memory>

#include "surefoot/clock.hpp"
#include "viewer/render/gl_object.hpp"
#include "viewer/window/display.hpp"

struct ImFont;
struct ImGuiContext;
union SDL_Event;

namespace surefoot::viewer {

class FontAtlas;

struct Fonts {
  /// Pixels per layout unit. The window measures at least 1,120 by 720 units.
  float unit = 0;
  ImFont* small = nullptr;
  ImFont* medium = nullptr;
  ImFont* large = nullptr;
};

/// Dear ImGui's SDL input and OpenGL rendering backend. Each instance has its own ImGui context, which all its
/// functions make current. `imgui::texture_id` wraps a texture for it.
class ImGuiBackend {
 public:
  ImGuiBackend();
  ImGuiBackend(const ImGuiBackend&) = delete;
  ImGuiBackend& operator=(const ImGuiBackend&) = delete;
  ~ImGuiBackend();

  /// Returns true if a widget captures the event, so that the game should ignore it.
  bool handle_event(const SDL_Event& event, float density);
  /// Starts a frame for a `Canvas`. The fonts are valid until the next call.
  const Fonts& begin_frame(Size size, double seconds);
  /// Starts a frame for ImGui's own widgets, with one font of `font_size` pixels.
  void begin_plain_frame(Size size, double seconds, float font_size);
  /// Draws over the framebuffer that is bound.
  void end_frame() const;
  /// Releases all held keys and buttons.
  void release_inputs();
  void make_current() const;

 private:
  void upload_fonts() const;
  void prepare_frame(Size size, double seconds);

  ImGuiContext* context_ = nullptr;
  std::unique_ptr<FontAtlas> atlas_;
  Fonts fonts_;
  float plain_font_size_ = 0;
  /// In pixels. It starts at the value that Dear ImGui takes for no mouse.
  std::array<float, 2> pointer_{-FLT_MAX, -FLT_MAX};
  std::array<ButtonLatch, 3> buttons_;
  render::GlObject<render::GlKind::program> program_;
  render::GlObject<render::GlKind::texture> texture_;
  render::GlObject<render::GlKind::vertex_array> vertex_array_;
  render::GlObject<render::GlKind::buffer> vertices_;
  render::GlObject<render::GlKind::buffer> indices_;
};

}  // namespace surefoot::viewer
