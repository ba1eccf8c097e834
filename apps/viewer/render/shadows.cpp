#include "viewer/render/shadows.hpp"

#include <cmath>

#include "base/hash.hpp"

namespace surefoot::viewer::render {
namespace {

constexpr int static_layer = 1;
/// The next static map is drawn into this layer over several frames, since drawing it all in one would cause a hitch.
constexpr int spare_layer = 2;
constexpr std::size_t static_parts = 12;

/// A cascade moves by whole texels and never rotates with the camera, so that shadow edges do not shimmer.
Cascade snapped_cascade(const FrameContext& frame, const Vec3& point, double radius, int texels) {
  const double texel = 2 * radius / texels;
  const Vec3 steps = in_sun_axes(frame, point) / texel;
  return {frame.sun_axes, Vec3{std::round(steps.x), std::round(steps.y), std::round(steps.z)} * texel, radius};
}

Vec3 center_from_eye(const FrameContext& frame, const Cascade& cascade) {
  return cascade.center - in_sun_axes(frame, frame.scene.view.eye);
}

/// The frustum is open towards the sun, since a caster may be at any distance that way.
Frustum shadow_frustum(const FrameContext& frame, const Cascade& cascade, int texels, bool is_static_only) {
  const auto& [across, along, to_sun] = cascade.axes;
  const Vec3 center = center_from_eye(frame, cascade);
  const double radius = cascade.radius;
  return {.planes = {{{across, radius - center.x},
                      {-across, radius + center.x},
                      {along, radius - center.y},
                      {-along, radius + center.y},
                      {to_sun, shadow_depth * radius - center.z}}},
          .is_shadow_pass = true,
          .is_static_only = is_static_only,
          .min_radius = 2 * radius / texels};
}

GpuMat4 to_shadow_map(const FrameContext& frame, const Cascade& cascade) {
  const Vec3 center = center_from_eye(frame, cascade) / cascade.radius;
  const double scale = frame.unit / cascade.radius;
  return from_rows({floats_of({scale, 0, 0}, -center.x), floats_of({0, scale, 0}, -center.y),
                    floats_of({0, 0, -scale / shadow_depth}, center.z / shadow_depth), floats_of({}, 1)});
}

/// A hash of the batches that cast shadows, and of their indices in the scene.
std::uint64_t hash_casters(const RenderScene& scene, GpuCache& cache) {
  Digest digest;
  for (std::size_t index = 0; index < scene.batches.size(); ++index) {
    const auto& batch = scene.batches[index];
    if (!batch || !batch->mesh || batch->is_detail) continue;
    digest.word(cache.batch(batch).serial).word(index);
  }
  return digest.value();
}

void bind_for_depth(GLuint framebuffer) {
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  glDrawBuffer(GL_NONE);
  glReadBuffer(GL_NONE);
}

}  // namespace

void ShadowCascades::allocate(int texels) {
  glActiveTexture(GL_TEXTURE0 + shadow_unit);
  glBindTexture(GL_TEXTURE_2D_ARRAY, maps_.name());
  if (texels != texels_) {
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_DEPTH_COMPONENT32F, texels, texels, spare_layer + 1, 0, GL_DEPTH_COMPONENT,
                 GL_FLOAT, nullptr);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    texels_ = texels;
    static_cascade_ = {};
  }
  glActiveTexture(GL_TEXTURE0 + image_unit);
}

void ShadowCascades::draw(const FrameContext& frame, const Cascade& cascade, int layer, const Frustum& frustum,
                          MeshRenderer& mesh_renderer) const {
  glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, maps_.name(), 0, layer);
  if (frustum.part == 0) glClear(GL_DEPTH_BUFFER_BIT);
  mesh_renderer.shaders().set_uniforms({.to_clip = to_shadow_map(frame, cascade)});
  mesh_renderer.submit(mesh_renderer.prepare(frame, frustum).opaque, feature::depth_only);
}

void ShadowCascades::continue_static_map(const FrameContext& frame, MeshRenderer& mesh_renderer) {
  Frustum frustum = shadow_frustum(frame, next_static_cascade_, texels_, true);
  frustum.part = parts_drawn_;
  frustum.parts = static_parts;
  draw(frame, next_static_cascade_, spare_layer, frustum, mesh_renderer);
  if (++parts_drawn_ < static_parts) return;

  bind_for_depth(spare_framebuffer_.name());
  glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, maps_.name(), 0, static_layer);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_.name());
  glBlitFramebuffer(0, 0, texels_, texels_, 0, 0, texels_, texels_, GL_DEPTH_BUFFER_BIT, GL_NEAREST);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
  static_cascade_ = next_static_cascade_;
  parts_drawn_ = 0;
}

Cascade ShadowCascades::update_static_map(const FrameContext& frame, double radius, MeshRenderer& mesh_renderer) {
  const Cascade wanted = snapped_cascade(frame, frame.scene.focus, radius, texels_);
  const std::uint64_t casters = hash_casters(frame.scene, mesh_renderer.cache());
  const double drift = length(wanted.center - static_cascade_.center) / radius;
  if (casters != static_casters_ || wanted.axes != static_cascade_.axes || wanted.radius != static_cascade_.radius ||
      drift > 0.4) {
    static_cascade_ = wanted;
    static_casters_ = casters;
    parts_drawn_ = 0;
    draw(frame, static_cascade_, static_layer, shadow_frustum(frame, static_cascade_, texels_, true), mesh_renderer);
  } else if (parts_drawn_ > 0 || drift > 0.12) {
    if (parts_drawn_ == 0) next_static_cascade_ = wanted;
    continue_static_map(frame, mesh_renderer);
  }
  return static_cascade_;
}

void ShadowCascades::update(const FrameContext& frame, MeshRenderer& mesh_renderer, FrameUniforms& uniforms) {
  const QualityPreset& preset = preset_of(frame.quality);
  allocate(preset.shadow_texels);
  bind_for_depth(framebuffer_.name());
  glViewport(0, 0, texels_, texels_);
  glClearDepth(1);
  glDepthFunc(GL_LESS);
  // Casters nearer to the sun than the cascade's near plane are clamped onto it (shadow pancaking).
  glEnable(GL_DEPTH_CLAMP);
  glEnable(GL_POLYGON_OFFSET_FILL);
  glPolygonOffset(0.75F, 4);

  for (int layer = 0; layer < preset.shadow_maps; ++layer) {
    const double radius = preset.shadow_radii[layer] * frame.unit * frame.range_scale;
    Cascade cascade;
    if (frame.quality == Quality::low && layer == static_layer) {
      cascade = update_static_map(frame, radius, mesh_renderer);
    } else {
      cascade = snapped_cascade(frame, frame.scene.focus + frame.scene.view.forward * (radius / 2), radius, texels_);
      draw(frame, cascade, layer, shadow_frustum(frame, cascade, texels_, false), mesh_renderer);
    }
    const std::size_t slot = layer + 1 == preset.shadow_maps ? uniforms.cascades.size() - 1 : layer;
    uniforms.cascades[slot] = floats_of(center_from_eye(frame, cascade) / frame.unit, frame.unit / radius);
  }
  glDisable(GL_POLYGON_OFFSET_FILL);
  glDisable(GL_DEPTH_CLAMP);
}

}  // namespace surefoot::viewer::render
