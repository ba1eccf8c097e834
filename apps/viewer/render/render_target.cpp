#include "viewer/render/render_target.hpp"

namespace surefoot::viewer::render {

void RenderTarget::bind(const Format& format) {
  glBindFramebuffer(GL_FRAMEBUFFER, name());
  if (format == format_) return;
  format_ = format;
  const auto attach = [&](GLuint buffer, GLenum kind, GLenum attachment) {
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, format.samples, kind, format.width, format.height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
  };
  if (format.is_like_window) {
    glBindTexture(GL_TEXTURE_2D, window_color_.name());
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, format.width, format.height, 0, GL_BGRA, GL_UNSIGNED_BYTE, nullptr);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glBindTexture(GL_TEXTURE_2D, 0);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, window_color_.name(), 0);
  } else {
    attach(color_.name(), GL_RGBA8, GL_COLOR_ATTACHMENT0);
  }
  if (format.has_depth) {
    attach(depth_.name(), GL_DEPTH_COMPONENT32F, GL_DEPTH_ATTACHMENT);
  } else {
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, 0);
  }
}

void RenderTarget::copy_to(GLuint framebuffer) const {
  glBindFramebuffer(GL_READ_FRAMEBUFFER, name());
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
  const int bottom = format_.is_like_window ? format_.height : 0;
  glBlitFramebuffer(0, bottom, format_.width, format_.height - bottom, 0, 0, format_.width, format_.height,
                    GL_COLOR_BUFFER_BIT, GL_NEAREST);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
}

}  // namespace surefoot::viewer::render
