#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>

#include "surefoot/result.hpp"
#include "viewer/scene/render_scene.hpp"

namespace surefoot::viewer {

enum class Quality : std::uint8_t { low, high };

/// The last frame's draw calls and triangles, shadow passes included, and the meshes and textures on the GPU.
struct DrawCounts {
  std::size_t calls = 0;
  std::size_t triangles = 0;
  std::size_t meshes = 0;
  std::size_t textures = 0;
};

/// Draws scenes with OpenGL 3.3. The context in which it was created must be current whenever it is used or destroyed.
class Renderer {
 public:
  [[nodiscard]] static Result<Renderer> create();

  Renderer(Renderer&& other) noexcept;
  Renderer& operator=(Renderer&& other) noexcept;
  ~Renderer();

  /// Fills the bound framebuffer, which needs no depth buffer or multisampling, and leaves it bound.
  void draw(const RenderScene& scene, int width, int height, Quality quality);
  /// Low where OpenGL runs in software.
  [[nodiscard]] Quality suggested_quality() const;
  [[nodiscard]] DrawCounts counts() const;

 private:
  struct Data;
  explicit Renderer(std::unique_ptr<Data> data);

  std::unique_ptr<Data> data_;
};

/// Reads back the bound framebuffer.
[[nodiscard]] Image read_framebuffer(int width, int height);
/// Draws one image with no display, through EGL.
[[nodiscard]] Result<Image> render_offscreen(const RenderScene& scene, int width, int height, Quality quality);
/// Replaces `file` atomically.
[[nodiscard]] std::optional<Error> save_png(const Image& image, const std::filesystem::path& file);

}  // namespace surefoot::viewer
