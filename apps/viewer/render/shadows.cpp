#include "viewer/render/shadows.hpp"

#include <cmath>

namespace surefoot::viewer::render {
namespace {

constexpr int still_layer = 1;
/// The next still map is drawn here over several frames, since all of it in one would make the game stumble.
constexpr int spare_layer = 2;
constexpr std::size_t still_parts = 12;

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

/// A digest of the batches that cast shadows, and of their places in the list.
std::uint64_t casters_of(const RenderScene& picture, Store& store) {
  std::uint64_t digest = 0;
  for (std::size_t index = 0; index < picture.batches.size(); ++index) {
    const auto& batch = picture.batches[index];
    if (!batch || !batch->mesh || batch->is_detail) continue;
    digest = (digest ^ store.batch(batch).serial ^ (index << 40U)) * 0x100000001b3U;
  }
  return digest;
}

void bind_for_depth(GLuint framebuffer) {
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  glDrawBuffer(GL_NONE);
  glReadBuffer(GL_NONE);
}

}  // namespace

void Shadows::allocate(int texels) {
  glActiveTexture(GL_TEXTURE0 + shadow_unit);
  glBindTexture(GL_TEXTURE_2D_ARRAY, maps_.name());
  if (texels != texels_) {
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_DEPTH_COMPONENT32F, texels, texels, spare_layer + 1, 0, GL_DEPTH_COMPONENT,
                 GL_FLOAT, nullptr);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    texels_ = texels;
    still_ = {};
  }
  glActiveTexture(GL_TEXTURE0 + image_unit);
}

void Shadows::draw(const Frame& frame, const Cascade& cascade, int layer, const Sight& sight, Painter& painter) const {
  glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, maps_.name(), 0, layer);
  if (sight.part == 0) glClear(GL_DEPTH_BUFFER_BIT);
  painter.programs().share({.to_clip = to_shadow_map(frame, cascade)});
  painter.paint(painter.prepare(frame, sight).opaque, feature::depth_only);
}

void Shadows::continue_still_map(const Frame& frame, Painter& painter) {
  Sight sight = sight_of_sun(frame, next_still_, texels_, true);
  sight.part = parts_drawn_;
  sight.parts = still_parts;
  draw(frame, next_still_, spare_layer, sight, painter);
  if (++parts_drawn_ < still_parts) return;

  bind_for_depth(spare_framebuffer_.name());
  glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, maps_.name(), 0, still_layer);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_.name());
  glBlitFramebuffer(0, 0, texels_, texels_, 0, 0, texels_, texels_, GL_DEPTH_BUFFER_BIT, GL_NEAREST);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
  still_ = next_still_;
  parts_drawn_ = 0;
}

Cascade Shadows::keep_still_map(const Frame& frame, double radius, Painter& painter) {
  const Cascade wanted = cascade_about(frame, frame.picture.focus, radius, texels_);
  const std::uint64_t casters = casters_of(frame.picture, painter.store());
  const double drift = length(wanted.middle - still_.middle) / radius;
  if (casters != still_casters_ || wanted.axes != still_.axes || wanted.radius != still_.radius || drift > 0.4) {
    still_ = wanted;
    still_casters_ = casters;
    parts_drawn_ = 0;
    draw(frame, still_, still_layer, sight_of_sun(frame, still_, texels_, true), painter);
  } else if (parts_drawn_ > 0 || drift > 0.12) {
    if (parts_drawn_ == 0) next_still_ = wanted;
    continue_still_map(frame, painter);
  }
  return still_;
}

void Shadows::update(const Frame& frame, Painter& painter, FrameUniforms& uniforms) {
  const Plan& plan = plan_of(frame.quality);
  allocate(plan.shadow_texels);
  bind_for_depth(framebuffer_.name());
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
    if (frame.quality == Quality::low && layer == still_layer) {
      cascade = keep_still_map(frame, radius, painter);
    } else {
      cascade = cascade_about(frame, frame.picture.focus + frame.picture.view.forward * (radius / 2), radius, texels_);
      draw(frame, cascade, layer, sight_of_sun(frame, cascade, texels_, false), painter);
    }
    const std::size_t slot = layer + 1 == plan.shadow_maps ? uniforms.cascades.size() - 1 : layer;
    uniforms.cascades[slot] = to_floats(middle_from_eye(frame, cascade) / frame.unit, frame.unit / radius);
  }
  glDisable(GL_POLYGON_OFFSET_FILL);
  glDisable(GL_DEPTH_CLAMP);
}

}  // namespace surefoot::viewer::render
