#include "render/shadows.hpp"

#include <cmath>

namespace surefoot::game::render {
namespace {

/// It moves by whole texels and never turns with the view, so the edges of shadows do not crawl.
Cascade cascade_about(const Frame& frame, const Vec3& point, double radius, int texels) {
  const double texel = 2 * radius / texels;
  const Vec3 steps = in_sun_axes(frame, point) / texel;
  return {frame.sun_axes, Vec3{std::round(steps.x), std::round(steps.y), std::round(steps.z)} * texel, radius};
}

Vec3 middle_from_eye(const Frame& frame, const Cascade& cascade) {
  return cascade.middle - in_sun_axes(frame, frame.picture.view.eye);
}

/// It is open towards the sun, since a caster may be any distance that way.
Sight sight_of_sun(const Frame& frame, const Cascade& cascade, int texels, bool is_still) {
  const auto& [across, along, to_sun] = cascade.axes;
  const Vec3 middle = middle_from_eye(frame, cascade);
  const double radius = cascade.radius;
  return {.sides = {{{across, radius - middle.x},
                     {-across, radius + middle.x},
                     {along, radius - middle.y},
                     {-along, radius + middle.y},
                     {to_sun, shadow_depth * radius - middle.z}}},
          .is_sun = true,
          .is_still = is_still,
          .least_radius = 2 * radius / texels};
}

Matrix to_shadow_map(const Frame& frame, const Cascade& cascade) {
  const Vec3 middle = middle_from_eye(frame, cascade) / cascade.radius;
  const double scale = frame.unit / cascade.radius;
  return from_rows({to_floats({scale, 0, 0}, -middle.x), to_floats({0, scale, 0}, -middle.y),
                    to_floats({0, 0, -scale / shadow_depth}, middle.z / shadow_depth), to_floats({}, 1)});
}

/// A digest of the batches that cast shadows.
std::uint64_t casters_of(const Picture& picture, Store& store) {
  std::uint64_t digest = 0;
  for (const auto& batch : picture.batches) {
    if (batch && batch->mesh && !batch->is_detail) digest = (digest ^ store.batch(batch).serial) * 0x100000001b3U;
  }
  return digest;
}

}  // namespace

void Shadows::allocate(int texels, int layers) {
  glActiveTexture(GL_TEXTURE0 + shadow_unit);
  glBindTexture(GL_TEXTURE_2D_ARRAY, maps_.name());
  if (texels != texels_) {
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_DEPTH_COMPONENT32F, texels, texels, layers, 0, GL_DEPTH_COMPONENT, GL_FLOAT,
                 nullptr);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    texels_ = texels;
    still_ = {};
  }
  glActiveTexture(GL_TEXTURE0 + image_unit);
}

void Shadows::draw(const Frame& frame, const Cascade& cascade, int layer, bool is_still, Painter& painter) const {
  glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, maps_.name(), 0, layer);
  glClear(GL_DEPTH_BUFFER_BIT);
  painter.programs().share({.to_clip = to_shadow_map(frame, cascade)});
  painter.paint(painter.prepare(frame, sight_of_sun(frame, cascade, texels_, is_still)).opaque, feature::depth_only);
}

Cascade Shadows::keep_still_map(const Frame& frame, double radius, int layer, Painter& painter) {
  const Cascade wanted = cascade_about(frame, frame.picture.focus, radius, texels_);
  const std::uint64_t casters = casters_of(frame.picture, painter.store());
  if (casters != still_casters_ || wanted.axes != still_.axes || wanted.radius != still_.radius ||
      length(wanted.middle - still_.middle) > radius / 6) {
    still_ = wanted;
    still_casters_ = casters;
    draw(frame, still_, layer, true, painter);
  }
  return still_;
}

void Shadows::update(const Frame& frame, Painter& painter, FrameUniforms& uniforms) {
  const Plan& plan = plan_of(frame.quality);
  allocate(plan.shadow_texels, plan.shadow_maps);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
  glDrawBuffer(GL_NONE);
  glReadBuffer(GL_NONE);
  glViewport(0, 0, texels_, texels_);
  glClearDepth(1);
  glDepthFunc(GL_LESS);
  // Casters nearer to the sun than the map reaches are pressed flat on it.
  glEnable(GL_DEPTH_CLAMP);
  glEnable(GL_POLYGON_OFFSET_FILL);
  glPolygonOffset(0.75F, 4);

  for (int layer = 0; layer < plan.shadow_maps; ++layer) {
    const double radius = plan.shadow_radii[layer] * frame.unit * frame.reach;
    Cascade cascade;
    if (frame.quality == Quality::low && layer > 0) {
      cascade = keep_still_map(frame, radius, layer, painter);
    } else {
      cascade = cascade_about(frame, frame.picture.focus + frame.picture.view.forward * (radius / 2), radius, texels_);
      draw(frame, cascade, layer, false, painter);
    }
    const std::size_t slot = layer + 1 == plan.shadow_maps ? uniforms.cascades.size() - 1 : layer;
    uniforms.cascades[slot] = to_floats(middle_from_eye(frame, cascade) / frame.unit, frame.unit / radius);
  }
  glDisable(GL_POLYGON_OFFSET_FILL);
  glDisable(GL_DEPTH_CLAMP);
}

}  // namespace surefoot::game::render
