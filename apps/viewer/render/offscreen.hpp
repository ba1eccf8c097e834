#pragma once

#include <memory>
#include <optional>
#include <string>

#include "viewer/render/renderer.hpp"

namespace surefoot::viewer::render {
class RenderTarget;
}

namespace surefoot::viewer {

/// A renderer with a headless OpenGL context of its own, for drawing many images. The context is current only during
/// its calls.
class Offscreen {
 public:
  [[nodiscard]] static Result<std::unique_ptr<Offscreen>> create();

  Offscreen() = default;
  Offscreen(const Offscreen&) = delete;
  Offscreen& operator=(const Offscreen&) = delete;
  ~Offscreen();

  /// Blocks until the image has been read back.
  [[nodiscard]] Result<Image> draw(const RenderScene& scene, int width, int height, Quality quality);
  [[nodiscard]] DrawCounts counts() const { return renderer_->counts(); }
  /// The `GL_RENDERER` string.
  [[nodiscard]] const std::string& driver() const { return driver_; }

 private:
  /// An `EGLDisplay` and an `EGLContext`.
  void* display_ = nullptr;
  void* context_ = nullptr;
  /// These two are created and destroyed while the context is current.
  std::optional<Renderer> renderer_;
  std::unique_ptr<render::RenderTarget> target_;
  std::string driver_;
};

}  // namespace surefoot::viewer
