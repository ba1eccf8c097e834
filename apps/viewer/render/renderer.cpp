#include "viewer/render/renderer.hpp"

#include <algorithm>
#include <numeric>
#include <string>
#include <string_view>

#include "viewer/render/depth_peeling.hpp"
#include "viewer/render/lines.hpp"
#include "viewer/render/mesh_renderer.hpp"
#include "viewer/render/occlusion.hpp"
#include "viewer/render/render_target.hpp"
#include "viewer/render/shadows.hpp"
#include "viewer/render/sky.hpp"

namespace surefoot::viewer {
namespace {

using namespace render;

std::string_view gl_string(GLenum name) {
  const auto* text = reinterpret_cast<const char*>(glGetString(name));
  return text != nullptr ? text : "";
}

bool runs_in_software() {
  const std::array<std::string_view, 5> names{"llvmpipe", "softpipe", "SwiftShader", "Software", "Basic Render"};
  return std::any_of(names.begin(), names.end(),
                     [](std::string_view name) { return gl_string(GL_RENDERER).find(name) != std::string_view::npos; });
}

/// Resets the GL state that UI drawn over the last frame may have changed.
void reset_state() {
  for (const GLenum capability : {GL_BLEND, GL_CULL_FACE, GL_SCISSOR_TEST, GL_STENCIL_TEST, GL_FRAMEBUFFER_SRGB}) {
    glDisable(capability);
  }
  glEnable(GL_DEPTH_TEST);
  glDepthMask(GL_TRUE);
  glActiveTexture(GL_TEXTURE0 + image_unit);
}

unsigned features_of(const FrameContext& frame) {
  unsigned features = frame.scene.slope_limit >= 0 ? feature::slopes : 0;
  if (frame.scene.atmosphere.has_shadows) features |= feature::shadowed;
  if (frame.quality == Quality::high) features |= feature::high_quality;
  return features;
}

}  // namespace

struct Renderer::Data {
  void draw_scene(const FrameContext& frame, GpuMat4 to_clip, bool is_upside_down);
  void draw_with_occlusion_culling(const FrameContext& frame, const DrawList& list, const GpuMat4& to_clip);

  bool is_software = runs_in_software();
  /// Without it, reversed Z is squeezed into the range from 0.5 to 1, and has only the precision of a 23-bit buffer.
  bool has_clip_control = epoxy_gl_version() >= 45 || epoxy_has_gl_extension("GL_ARB_clip_control");
  MeshRenderer mesh_renderer{is_software};
  OcclusionCuller occlusion;
  DepthPeeling peeling;
  ShadowCascades shadows;
  SkyRenderer sky;
  LineRenderer lines;
  RenderTarget scene_target;
  RenderTarget resolved;
};

/// Draws the nearest triangles as occluders, and then only those of the rest that they do not hide.
void Renderer::Data::draw_with_occlusion_culling(const FrameContext& frame, const DrawList& list,
                                                 const GpuMat4& to_clip) {
  constexpr int max_readbacks = 2;
  constexpr std::size_t min_triangles_for_readback = 16000;
  constexpr std::size_t triangles_between_readbacks = 12000;
  std::vector<DrawCall> left = list.opaque;
  for (int readback = 0; readback < max_readbacks; ++readback) {
    auto end = left.begin();
    for (std::size_t count = 0; end != left.end() && count < triangles_between_readbacks; ++end)
      count += triangles_of(*end);
    const auto add = [](std::size_t sum, const DrawCall& draw) { return sum + triangles_of(draw); };
    if (std::accumulate(end, left.end(), std::size_t{0}, add) < min_triangles_for_readback) break;
    mesh_renderer.submit({left.begin(), end}, features_of(frame));
    occlusion.read_depth(frame.width, frame.height, to_clip);
    left = occlusion.visible({end, left.end()}, list.instances);
  }
  mesh_renderer.submit(left, features_of(frame));
}

void Renderer::Data::draw_scene(const FrameContext& frame, GpuMat4 to_clip, bool is_upside_down) {
  if (has_clip_control) glClipControl(is_upside_down ? GL_UPPER_LEFT : GL_LOWER_LEFT, GL_ZERO_TO_ONE);
  glViewport(0, 0, frame.width, frame.height);
  glClearDepth(0);
  glClear(GL_DEPTH_BUFFER_BIT);
  glDepthFunc(GL_GEQUAL);
  const DrawList& list = mesh_renderer.prepare(frame, camera_frustum(frame));
  if (is_software && has_clip_control && frame.quality == Quality::low && !frame.scene.orthographic) {
    for (GpuVec4& column : to_clip) column[1] *= is_upside_down ? -1 : 1;
    draw_with_occlusion_culling(frame, list, to_clip);
  } else {
    mesh_renderer.submit(list.opaque, features_of(frame));
  }
  const int slices = peeling.peel(list.translucent, mesh_renderer, scene_target);

  glDepthMask(GL_FALSE);
  sky.draw(mesh_renderer.shaders());
  glEnable(GL_BLEND);
  glBlendEquation(GL_FUNC_ADD);
  glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
  for (int slice = slices - 1; slice >= 0; --slice) {
    const unsigned ends = peeling.select_slice(slice);
    mesh_renderer.submit(list.translucent, (features_of(frame) & ~feature::slopes) | ends);
    lines.draw(frame, false, mesh_renderer.shaders(), ends);
  }
  glDisable(GL_DEPTH_TEST);
  lines.draw(frame, true, mesh_renderer.shaders());

  glDisable(GL_BLEND);
  glDepthMask(GL_TRUE);
  glBindVertexArray(0);
  glUseProgram(0);
  if (has_clip_control) glClipControl(GL_LOWER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
}

Result<Renderer> Renderer::create() {
  if (!epoxy_is_desktop_gl() || epoxy_gl_version() < 33) {
    return Error{"drawing needs OpenGL 3.3, and this driver has " + std::string(gl_string(GL_VERSION))};
  }
  auto data = std::make_unique<Data>();
  // These variants cover nearly every line of the shaders, so a driver that rejects one is found at startup.
  ShaderCache& shaders = data->mesh_renderer.shaders();
  for (const unsigned features :
       {feature::sky, feature::line, feature::depth_only, feature::shadowed,
        feature::shadowed | feature::high_quality | feature::textured | feature::cut_out | feature::slopes}) {
    shaders.use(features);
  }
  glUseProgram(0);
  if (const auto& error = shaders.error()) return *error;
  return Renderer(std::move(data));
}

Renderer::Renderer(std::unique_ptr<Data> data) : data_(std::move(data)) {}
Renderer::Renderer(Renderer&& other) noexcept = default;
Renderer& Renderer::operator=(Renderer&& other) noexcept = default;
Renderer::~Renderer() = default;

void Renderer::draw(const RenderScene& scene, int width, int height, Quality quality) {
  if (width <= 0 || height <= 0) return;
  GLint destination = 0;
  glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &destination);
  reset_state();
  const FrameContext frame = make_frame(scene, width, height, quality);
  FrameUniforms uniforms = make_uniforms(frame);
  data_->mesh_renderer.begin(quality);
  if (scene.atmosphere.has_shadows) data_->shadows.update(frame, data_->mesh_renderer, uniforms);

  data_->mesh_renderer.shaders().set_uniforms(uniforms);
  const bool is_like_window =
      destination == 0 && quality == Quality::low && data_->is_software && data_->has_clip_control;
  data_->scene_target.bind({width, height, preset_of(quality).samples, true, is_like_window});
  data_->draw_scene(frame, uniforms.to_clip, is_like_window);
  if (quality == Quality::high) {
    // MSAA can be resolved only into a buffer of the same format, which the window's need not be.
    data_->resolved.bind({width, height});
    data_->scene_target.copy_to(data_->resolved.name());
  }
  (quality == Quality::high ? data_->resolved : data_->scene_target).copy_to(destination);
}

Quality Renderer::suggested_quality() const { return data_->is_software ? Quality::low : Quality::high; }

DrawCounts Renderer::counts() const { return data_->mesh_renderer.counts(); }

Image read_framebuffer(int width, int height) {
  if (width <= 0 || height <= 0) return {};
  const std::ptrdiff_t row = std::ptrdiff_t{4} * width;
  Image image{width, height, std::vector<std::uint8_t>(row * height)};
  glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());
  std::vector<std::uint8_t> spare(row);
  for (int y = 0; y < height / 2; ++y) {
    const auto top = image.pixels.begin() + y * row;
    const auto bottom = image.pixels.end() - (y + 1) * row;
    std::copy_n(top, row, spare.begin());
    std::copy_n(bottom, row, top);
    std::copy_n(spare.begin(), row, bottom);
  }
  const std::span bytes(image.pixels);
  for (std::size_t alpha = 3; alpha < bytes.size(); alpha += 4) bytes[alpha] = 255;
  return image;
}

}  // namespace surefoot::viewer
