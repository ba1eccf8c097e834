#include "render/shadows.hpp"

#include <cmath>

namespace surefoot::game::render {
namespace {

struct ShadowPlan {
  int texels = 0;
  int layers = 0;
  /// In body heights.
  std::array<double, 3> radii{};
  /// In texels.
  double filter_reach = 0;
};
constexpr ShadowPlan low_shadows{1024, 2, {16, 110}, 0.9};
constexpr ShadowPlan high_shadows{2048, 3, {14, 60, 300}, 2};

Vec3 along_axes(const Cascade& cascade, const Vec3& point) {
  return {dot(point, cascade.axes[0]), dot(point, cascade.axes[1]), dot(point, cascade.axes[2])};
}

/// It moves by whole texels and never turns with the view, so the edges of shadows do not crawl.
Cascade cascade_about(const Frame& frame, const Vec3& point, double radius, int texels) {
  const Vec3 to_sun = normalized(frame.picture.atmosphere.sun_direction);
  const Vec3 across = any_across(to_sun);
  Cascade cascade{{across, cross(to_sun, across), to_sun}, {}, radius};
  const double texel = 2 * radius / texels;
  const Vec3 steps = along_axes(cascade, point) / texel;
  cascade.middle = Vec3{std::round(steps.x), std::round(steps.y), std::round(steps.z)} * texel;
  return cascade;
}

Vec3 middle_from_eye(const Frame& frame, const Cascade& cascade) {
  return cascade.middle - along_axes(cascade, frame.picture.view.eye);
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
  return from_rows({to_floats(cascade.axes[0] * scale, -middle.x), to_floats(cascade.axes[1] * scale, -middle.y),
                    to_floats(cascade.axes[2] * (-scale / shadow_depth), middle.z / shadow_depth), to_floats({}, 1)});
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
  const ShadowPlan& plan = frame.quality == Quality::low ? low_shadows : high_shadows;
  allocate(plan.texels, plan.layers);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
  glDrawBuffer(GL_NONE);
  glReadBuffer(GL_NONE);
  glViewport(0, 0, texels_, texels_);
  glClearDepth(1);
  glDepthFunc(GL_LESS);
  // Casters nearer to the sun than the map reaches are pressed flat on it.
  glEnable(GL_DEPTH_CLAMP);
  glEnable(GL_POLYGON_OFFSET_FILL);
  glPolygonOffset(0.5F, 4);

  for (int layer = 0; layer < plan.layers; ++layer) {
    const double radius = plan.radii[layer] * frame.unit * frame.reach;
    Cascade cascade;
    if (frame.quality == Quality::low && layer > 0) {
      cascade = keep_still_map(frame, radius, layer, painter);
    } else {
      cascade = cascade_about(frame, frame.picture.focus + frame.picture.view.forward * (radius / 2), radius, texels_);
      draw(frame, cascade, layer, false, painter);
    }
    uniforms.cascades[layer] = to_floats(middle_from_eye(frame, cascade) / frame.unit, frame.unit / radius);
    uniforms.shadow_across = to_floats(cascade.axes[0], 1.0 / texels_);
    uniforms.shadow_along = to_floats(cascade.axes[1], plan.filter_reach);
  }
  glDisable(GL_POLYGON_OFFSET_FILL);
  glDisable(GL_DEPTH_CLAMP);
}

}  // namespace surefoot::game::render
