#pragma once

#include "viewer/render/gl_object.hpp"

namespace surefoot::viewer::render {

/// An offscreen framebuffer with its attachments.
class RenderTarget {
 public:
  struct Format {
    int width = 0;
    int height = 0;
    /// The MSAA sample count, or 0 for none.
    int samples = 0;
    bool has_depth = false;
    /// Uses a window's pixel layout: BGRA, with the top row first. A software driver can then blit it to the window
    /// with a plain copy. It must not be multisampled, and must be drawn upside down.
    bool is_like_window = false;

    friend bool operator==(const Format&, const Format&) = default;
  };

  /// Binds it for drawing and reading. Its contents are lost if the format changes.
  void bind(const Format& format);
  /// Copies its colors to another framebuffer, and leaves that one bound.
  void copy_to(GLuint framebuffer) const;
  [[nodiscard]] GLuint name() const { return framebuffer_.name(); }
  [[nodiscard]] const Format& format() const { return format_; }

 private:
  Format format_;
  GlObject<GlKind::framebuffer> framebuffer_;
  GlObject<GlKind::renderbuffer> color_;
  GlObject<GlKind::texture> window_color_;
  GlObject<GlKind::renderbuffer> depth_;
};

}  // namespace surefoot::viewer::render
