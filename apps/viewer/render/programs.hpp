#pragma once

#include <map>
#include <optional>
#include <string>

#include "viewer/render/frame.hpp"
#include "viewer/render/gl_object.hpp"

namespace surefoot::viewer::render {

/// Bit flags that select a shader and its variant. With none set, it is the plain surface shader.
namespace feature {
inline constexpr unsigned sky = 1U << 0U;
inline constexpr unsigned line = 1U << 1U;
inline constexpr unsigned depth_only = 1U << 2U;
inline constexpr unsigned textured = 1U << 3U;
inline constexpr unsigned cut_out = 1U << 4U;
inline constexpr unsigned shadowed = 1U << 5U;
inline constexpr unsigned high_quality = 1U << 6U;
inline constexpr unsigned detail = 1U << 7U;
inline constexpr unsigned slopes = 1U << 8U;
inline constexpr unsigned lit_by_vertex = 1U << 9U;
inline constexpr unsigned fogged_by_vertex = 1U << 10U;
// For depth_peeling.hpp: writing a layer's depths, and clipping to a slice's near and far boundaries.
inline constexpr unsigned peeling = 1U << 11U;
inline constexpr unsigned near_end = 1U << 12U;
inline constexpr unsigned far_end = 1U << 13U;
}  // namespace feature

inline constexpr GLuint image_unit = 0;
inline constexpr GLuint shadow_unit = 1;
inline constexpr GLuint near_end_unit = 2;
inline constexpr GLuint far_end_unit = 3;

struct ShaderProgram {
  GlObject<GlKind::program> handle;
  GLint material_color = -1;
  GLint sway = -1;
  GLint material_params = -1;
};

/// Compiles each shader variant when it is first used.
class ShaderCache {
 public:
  const ShaderProgram& use(unsigned features);
  /// Uploads the uniform block that all programs share.
  void set_uniforms(const FrameUniforms& uniforms) const;
  /// The driver's log for the first program that failed to compile or link.
  [[nodiscard]] const std::optional<Error>& error() const { return error_; }

 private:
  std::map<unsigned, ShaderProgram> programs_;
  GlObject<GlKind::buffer> uniforms_;
  std::optional<Error> error_;
};

}  // namespace surefoot::viewer::render
