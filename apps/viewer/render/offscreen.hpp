#pragma once

#include <memory>
#include <string>

#include "viewer/render/renderer.hpp"

namespace surefoot::viewer {

/// A renderer with an OpenGL context of its own and no display, for drawing many pictures. Its context is current only
/// during its calls.
class Offscreen {
 public:
  [[nodiscard]] static Result<Offscreen> create();

  Offscreen(Offscreen&& other) noexcept;
  Offscreen& operator=(Offscreen&& other) noexcept;
  ~Offscreen();

  /// Returns when the picture is finished.
  [[nodiscard]] Result<Image> draw(const RenderScene& scene, int width, int height, Quality quality);
  [[nodiscard]] DrawCounts counts() const;
  /// What the driver calls itself.
  [[nodiscard]] const std::string& driver() const;

 private:
  struct Data;
  explicit Offscreen(std::unique_ptr<Data> data);

  std::unique_ptr<Data> data_;
};

}  // namespace surefoot::viewer
