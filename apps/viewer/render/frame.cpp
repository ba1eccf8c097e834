#include "viewer/render/frame.hpp"

#include <algorithm>
#include <cmath>

namespace surefoot::viewer::render {
namespace {

Vec3 rgb_of(const Color& color) { return {color.r, color.g, color.b}; }

/// A unit vector perpendicular to `axis`.
Vec3 any_perpendicular(const Vec3& axis) {
  return normalized(cross(axis, std::abs(axis.z) < 0.95 ? Vec3{0, 0, 1} : Vec3{1, 0, 0}));
}

/// Depth is reversed here too: it falls evenly from 1 at the eye to 0 at the far end.
GpuMat4 orthographic_projection(const FrameContext& frame) {
  const CameraView& view = frame.scene.view;
  const auto row = [&](const Vec3& axis, double size, double offset) {
    return floats_of(in_sun_axes(frame, axis) * (frame.unit / size), offset);
  };
  return from_rows({row(view.right, frame.half_width, 0), row(view.up, frame.half_height, 0),
                    row(-view.forward, frame.scene.orthographic->depth, 1), floats_of({}, 1)});
}

/// A reversed-Z projection with no far plane: depth is the near distance over the distance. Floats are densest near 0,
/// where distant depths fall, so a float depth buffer has the same relative precision at any distance.
GpuMat4 projection(const FrameContext& frame) {
  const CameraView& view = frame.scene.view;
  return from_rows({floats_of(in_sun_axes(frame, view.right) / frame.half_width, 0),
                    floats_of(in_sun_axes(frame, view.up) / frame.half_height, 0),
                    floats_of({}, frame.near_distance / frame.unit), floats_of(in_sun_axes(frame, view.forward), 0)});
}

void set_sky(const FrameContext& frame, const Vec3& up, FrameUniforms& uniforms) {
  const Atmosphere& atmosphere = frame.scene.atmosphere;
  // A sky of one color is a plain backdrop, as in a cave, and has no sun or clouds.
  const double openness = std::min(1.0, 5 * length(rgb_of(atmosphere.sky) - rgb_of(atmosphere.horizon)));
  // Shaders measure distance in fog distances, so the density must not be 0.
  const double fog_density = std::max(atmosphere.fog_distance > 0 ? frame.unit / atmosphere.fog_distance : 0, 1e-12);
  uniforms.sky_color = floats_of(rgb_of(atmosphere.sky), openness);
  uniforms.horizon_color = floats_of(rgb_of(atmosphere.horizon), std::min(0.08 + 18 * fog_density, 1.0));
  uniforms.fog_color = floats_of(rgb_of(atmosphere.fog), fog_density);

  const Vec3 across = any_perpendicular(up);
  const Vec3 along = cross(up, across);
  const Vec3 drift = atmosphere.wind * (-0.002 * frame.scene.seconds);
  uniforms.cloud_across = floats_of(in_sun_axes(frame, across), std::fmod(dot(drift, across), 1.0));
  uniforms.cloud_along = floats_of(in_sun_axes(frame, along), std::fmod(dot(drift, along), 1.0));
}

}  // namespace

GpuMat4 from_rows(const GpuMat4& rows) {
  GpuMat4 columns{};
  for (std::size_t row = 0; row < 4; ++row) {
    for (std::size_t column = 0; column < 4; ++column) columns[column][row] = rows[row][column];
  }
  return columns;
}

FrameContext make_frame(const RenderScene& scene, int width, int height, Quality quality) {
  FrameContext frame{scene, width, height, quality};
  frame.unit = scene.body_height > 0 ? scene.body_height : 1;
  frame.near_distance = scene.view.near_distance > 0 ? scene.view.near_distance : frame.unit / 100;
  frame.half_height = sin_degrees(scene.field_of_view / 2) / cos_degrees(scene.field_of_view / 2);
  if (scene.orthographic) frame.half_height = scene.orthographic->height / 2;
  frame.half_width = frame.half_height * width / height;
  // The scale is a power of two, since shadows would shimmer if their texel size changed in every frame.
  const double boom = length(scene.view.eye - scene.focus) / frame.unit;
  frame.range_scale = std::exp2(std::ceil(std::log2(std::max(1.0, boom / 16))));
  const Vec3& sun = scene.atmosphere.sun_direction;
  const Vec3 to_sun = length(sun) > 0 ? normalized(sun) : Vec3{0, 1, 0};
  frame.sun_axes = {any_perpendicular(to_sun), cross(to_sun, any_perpendicular(to_sun)), to_sun};
  return frame;
}

FrameUniforms make_uniforms(const FrameContext& frame) {
  const RenderScene& scene = frame.scene;
  const Atmosphere& atmosphere = scene.atmosphere;
  const Vec3 up = normalized(scene.up);
  FrameUniforms uniforms;
  uniforms.to_clip = scene.orthographic ? orthographic_projection(frame) : projection(frame);
  if (!scene.orthographic) {
    uniforms.view_right = floats_of(in_sun_axes(frame, scene.view.right) * frame.half_width, 0);
    uniforms.view_up = floats_of(in_sun_axes(frame, scene.view.up) * frame.half_height, 0);
  }
  uniforms.view_forward = floats_of(in_sun_axes(frame, scene.view.forward), 0);
  // The shader's face normal comes from screen-space derivatives, so without a margin ground at the limit would
  // speckle.
  uniforms.world_up = floats_of(in_sun_axes(frame, up), cos_degrees(scene.slope_limit) - 0.002);
  uniforms.sun_color = floats_of(rgb_of(atmosphere.sun), 0);
  uniforms.ambient_color = floats_of(rgb_of(atmosphere.ambient), 0);
  set_sky(frame, up, uniforms);
  return uniforms;
}

}  // namespace surefoot::viewer::render
