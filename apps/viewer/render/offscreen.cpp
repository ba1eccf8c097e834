#include "viewer/render/offscreen.hpp"

#include <epoxy/egl.h>

#include <algorithm>
#include <array>

#include "viewer/render/render_target.hpp"

namespace surefoot::viewer {
namespace {

/// At high quality, a square of this side already takes over 2 GB.
constexpr int max_side = 8192;

Error no_offscreen(const std::string& cause) {
  return {"cannot draw without a display: " + cause +
          ". Mesa's drivers can (on Debian, libegl-mesa0 and libgl1-mesa-dri)"};
}

/// Makes a context current, and restores the previous one on destruction.
class ScopedEglContext {
 public:
  ScopedEglContext(EGLDisplay display, EGLContext context)
      : display_(eglGetCurrentContext() != EGL_NO_CONTEXT ? eglGetCurrentDisplay() : display),
        is_made_(eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context) == EGL_TRUE) {}
  ScopedEglContext(const ScopedEglContext&) = delete;
  ScopedEglContext& operator=(const ScopedEglContext&) = delete;
  ~ScopedEglContext() {
    if (is_made_) eglMakeCurrent(display_, draw_, read_, context_);
  }

  explicit operator bool() const { return is_made_; }

 private:
  EGLContext context_ = eglGetCurrentContext();
  EGLSurface draw_ = eglGetCurrentSurface(EGL_DRAW);
  EGLSurface read_ = eglGetCurrentSurface(EGL_READ);
  EGLDisplay display_;
  bool is_made_;
};

/// The display is never terminated, since all the contexts of a process share it.
Result<EGLDisplay> open_surfaceless_display() {
  if (!epoxy_has_egl()) return no_offscreen("EGL is not installed");
  if (!epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_MESA_platform_surfaceless")) {
    return no_offscreen("no EGL driver has the surfaceless platform");
  }
  EGLDisplay display = eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
  if (display == EGL_NO_DISPLAY || eglInitialize(display, nullptr, nullptr) != EGL_TRUE) {
    return no_offscreen("the EGL driver does not start");
  }
  return display;
}

}  // namespace

Result<std::unique_ptr<Offscreen>> Offscreen::create() {
  const auto display = open_surfaceless_display();
  if (!display) return display.error();
  auto offscreen = std::make_unique<Offscreen>();
  offscreen->display_ = *display;
  constexpr std::array<EGLint, 7> attributes{
      EGL_CONTEXT_MAJOR_VERSION,           3,       EGL_CONTEXT_MINOR_VERSION, 3, EGL_CONTEXT_OPENGL_PROFILE_MASK,
      EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT, EGL_NONE};
  eglBindAPI(EGL_OPENGL_API);
  offscreen->context_ = eglCreateContext(*display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes.data());
  if (offscreen->context_ == EGL_NO_CONTEXT) return no_offscreen("the EGL driver has no OpenGL 3.3");
  const ScopedEglContext current(offscreen->display_, offscreen->context_);
  if (!current) return no_offscreen("the EGL driver does not let its context be used");
  auto renderer = Renderer::create();
  if (!renderer) return renderer.error();
  offscreen->renderer_ = std::move(*renderer);
  offscreen->target_ = std::make_unique<render::RenderTarget>();
  offscreen->driver_ = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
  return offscreen;
}

Offscreen::~Offscreen() {
  if (context_ == EGL_NO_CONTEXT) return;
  {
    const ScopedEglContext current(display_, context_);
    target_.reset();
    renderer_.reset();
  }
  eglDestroyContext(display_, context_);
}

Result<Image> Offscreen::draw(const RenderScene& scene, int width, int height, Quality quality) {
  const auto failure = [&](const std::string& cause) {
    return Error{"cannot draw a picture of " + std::to_string(width) + " by " + std::to_string(height) + ": " + cause};
  };
  if (std::min(width, height) < 1 || std::max(width, height) > max_side) {
    return failure("each side must be from 1 to " + std::to_string(max_side) + " pixels");
  }
  const ScopedEglContext current(display_, context_);
  if (!current) return failure("the EGL driver does not let its context be used");
  target_->bind({width, height});
  renderer_->draw(scene, width, height, quality);
  Image image = read_framebuffer(width, height);
  if (const GLenum fault = glGetError(); fault != GL_NO_ERROR) {
    return failure(fault == GL_OUT_OF_MEMORY ? "out of graphics memory" : "OpenGL error " + std::to_string(fault));
  }
  return image;
}

Result<Image> render_offscreen(const RenderScene& scene, int width, int height, Quality quality) {
  auto offscreen = Offscreen::create();
  if (!offscreen) return offscreen.error();
  return (*offscreen)->draw(scene, width, height, quality);
}

}  // namespace surefoot::viewer
