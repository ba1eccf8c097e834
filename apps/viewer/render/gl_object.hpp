#pragma once

#include <epoxy/gl.h>

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace surefoot::viewer::render {

enum class GlKind : std::uint8_t { buffer, framebuffer, program, query, renderbuffer, sampler, texture, vertex_array };

/// Owns one OpenGL object, which it creates in the current context.
template <GlKind Kind>
class GlObject {
 public:
  GlObject() {
    if constexpr (Kind == GlKind::buffer) glGenBuffers(1, &name_);
    if constexpr (Kind == GlKind::framebuffer) glGenFramebuffers(1, &name_);
    if constexpr (Kind == GlKind::program) name_ = glCreateProgram();
    if constexpr (Kind == GlKind::query) glGenQueries(1, &name_);
    if constexpr (Kind == GlKind::renderbuffer) glGenRenderbuffers(1, &name_);
    if constexpr (Kind == GlKind::sampler) glGenSamplers(1, &name_);
    if constexpr (Kind == GlKind::texture) glGenTextures(1, &name_);
    if constexpr (Kind == GlKind::vertex_array) glGenVertexArrays(1, &name_);
  }
  GlObject(GlObject&& other) noexcept : name_(std::exchange(other.name_, 0)) {}
  GlObject& operator=(GlObject&& other) noexcept {
    std::swap(name_, other.name_);
    return *this;
  }
  ~GlObject() {
    if (name_ == 0) return;
    if constexpr (Kind == GlKind::buffer) glDeleteBuffers(1, &name_);
    if constexpr (Kind == GlKind::framebuffer) glDeleteFramebuffers(1, &name_);
    if constexpr (Kind == GlKind::program) glDeleteProgram(name_);
    if constexpr (Kind == GlKind::query) glDeleteQueries(1, &name_);
    if constexpr (Kind == GlKind::renderbuffer) glDeleteRenderbuffers(1, &name_);
    if constexpr (Kind == GlKind::sampler) glDeleteSamplers(1, &name_);
    if constexpr (Kind == GlKind::texture) glDeleteTextures(1, &name_);
    if constexpr (Kind == GlKind::vertex_array) glDeleteVertexArrays(1, &name_);
  }

  [[nodiscard]] GLuint name() const { return name_; }

 private:
  GLuint name_ = 0;
};

/// Compiles a shader into a program. The returned name is valid for as long as the program is.
inline GLuint attach_shader(GLuint program, GLenum stage, const char* source) {
  const GLuint shader = glCreateShader(stage);
  glShaderSource(shader, 1, &source, nullptr);
  glCompileShader(shader);
  glAttachShader(program, shader);
  glDeleteShader(shader);
  return shader;
}

/// Binds a buffer and replaces its contents.
template <class Item>
void upload(GLenum target, const GlObject<GlKind::buffer>& buffer, const std::vector<Item>& items, GLenum usage) {
  glBindBuffer(target, buffer.name());
  glBufferData(target, static_cast<GLsizeiptr>(items.size() * sizeof(Item)), items.data(), usage);
}

/// OpenGL takes a buffer offset as a pointer.
[[nodiscard]] inline const void* buffer_offset(std::size_t bytes) {
  return reinterpret_cast<const void*>(bytes);  // NOLINT(performance-no-int-to-ptr)
}

/// Sets an attribute of the bound vertex array to read `count` floats from the bound buffer.
inline void set_float_attribute(GLuint location, GLint count, std::size_t stride, std::size_t offset) {
  glVertexAttribPointer(location, count, GL_FLOAT, GL_FALSE, static_cast<GLsizei>(stride), buffer_offset(offset));
}

}  // namespace surefoot::viewer::render
