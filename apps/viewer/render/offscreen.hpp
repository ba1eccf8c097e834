#pragma once

#include <memory>
#include <string>

#include "viewer/render/renderer.hpp"

namespace surefoot::viewer {

/// A renderer with a headless OpenGL context of its own, for drawing many images. The context is current only during
/// its calls.
class Offscreen {
 public:
  [[nodiscard]] static Result<Offscreen> create();

  Offscreen(Offscreen&& other) noexcept;
  Offscreen& operator=(Offscreen&& other) noexcept;
  ~Offscreen();

  /// Blocks until the image has been read back.
  [[nodiscard]] Result<Image> draw(const RenderScene& scene, int width, int height, Quality quality);
  [[nodiscard]] DrawCounts counts() const;
  /// The `GL_RENDERER` string.
  [[nodiscard]] const std::string& driver() const;

 private:
  struct Data;
  explicit Offscreen(std::unique_ptr<Data> data);

  std::unique_ptr<Data> data_;
};

}  // namespace surefoot::viewer
