#pragma once

#include "viewer/render/gl_object.hpp"

namespace surefoot::viewer::render {

/// A framebuffer of its own.
class RenderTarget {
 public:
  struct Format {
    int width = 0;
    int height = 0;
    /// 0 for no anti-aliasing.
    int samples = 0;
    bool has_depth = false;
    /// Laid out like a window: the top row first, and blue before red. Software then copies it to one, where it would
    /// otherwise draw it there. It must have no samples, and be drawn upside down.
    bool is_like_window = false;

    friend bool operator==(const Format&, const Format&) = default;
  };

  /// Binds it for drawing and reading. What it held is lost if the format is new.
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
