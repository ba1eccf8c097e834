#include "viewer/render/frame.hpp"

#include <algorithm>
#include <cmath>

namespace surefoot::viewer::render {
namespace {

Vec3 light_of(const Color& color) { return {color.r, color.g, color.b}; }

/// Some direction of length 1 at right angles to `axis`.
Vec3 any_across(const Vec3& axis) {
  return normalized(cross(axis, std::abs(axis.z) < 0.95 ? Vec3{0, 0, 1} : Vec3{1, 0, 0}));
}

/// Depth is the near distance over the distance, with no far plane. Floats are densest near 0, which is where the far
/// things crowd, so a float depth buffer tells surfaces apart equally well at any distance.
Matrix projection(const Frame& frame) {
  const CameraView& view = frame.picture.view;
  return from_rows({to_floats(in_sun_axes(frame, view.right) / frame.half_width, 0),
                    to_floats(in_sun_axes(frame, view.up) / frame.half_height, 0),
                    to_floats({}, frame.near_distance / frame.unit), to_floats(in_sun_axes(frame, view.forward), 0)});
}

void set_sky(const Frame& frame, const Vec3& up, FrameUniforms& uniforms) {
  const Atmosphere& air = frame.picture.atmosphere;
  // A sky of one color is a backdrop, as in a cave, and has no weather.
  const double openness = std::min(1.0, 5 * length(light_of(air.sky) - light_of(air.horizon)));
  // Shaders measure in fog distances, so even clear air needs one.
  const double fog_density = std::max(air.fog_distance > 0 ? frame.unit / air.fog_distance : 0, 1e-12);
  uniforms.sky_color = to_floats(light_of(air.sky), openness);
  uniforms.horizon_color = to_floats(light_of(air.horizon), std::min(0.08 + 18 * fog_density, 1.0));
  uniforms.fog_color = to_floats(light_of(air.fog), fog_density);

  const Vec3 across = any_across(up);
  const Vec3 along = cross(up, across);
  const Vec3 drift = air.wind * (-0.002 * frame.picture.seconds);
  uniforms.cloud_across = to_floats(in_sun_axes(frame, across), std::fmod(dot(drift, across), 1.0));
  uniforms.cloud_along = to_floats(in_sun_axes(frame, along), std::fmod(dot(drift, along), 1.0));
}

}  // namespace

Matrix from_rows(const Matrix& rows) {
  Matrix columns{};
  for (std::size_t row = 0; row < 4; ++row) {
    for (std::size_t column = 0; column < 4; ++column) columns[column][row] = rows[row][column];
  }
  return columns;
}

Frame make_frame(const RenderScene& picture, int width, int height, Quality quality) {
  Frame frame{picture, width, height, quality};
  frame.unit = picture.body_height > 0 ? picture.body_height : 1;
  frame.near_distance = picture.view.near_distance > 0 ? picture.view.near_distance : frame.unit / 100;
  frame.half_height = sin_degrees(picture.field_of_view / 2) / cos_degrees(picture.field_of_view / 2);
  frame.half_width = frame.half_height * width / height;
  // It goes by doublings, since shadows would crawl if their texels changed size in every frame.
  const double boom = length(picture.view.eye - picture.focus) / frame.unit;
  frame.reach = std::exp2(std::ceil(std::log2(std::max(1.0, boom / 16))));
  const Vec3& sun = picture.atmosphere.sun_direction;
  const Vec3 to_sun = length(sun) > 0 ? normalized(sun) : Vec3{0, 1, 0};
  frame.sun_axes = {any_across(to_sun), cross(to_sun, any_across(to_sun)), to_sun};
  return frame;
}

FrameUniforms make_uniforms(const Frame& frame) {
  const RenderScene& picture = frame.picture;
  const Atmosphere& air = picture.atmosphere;
  const Vec3 up = normalized(picture.up);
  FrameUniforms uniforms;
  uniforms.to_clip = projection(frame);
  uniforms.view_right = to_floats(in_sun_axes(frame, picture.view.right) * frame.half_width, 0);
  uniforms.view_up = to_floats(in_sun_axes(frame, picture.view.up) * frame.half_height, 0);
  uniforms.view_forward = to_floats(in_sun_axes(frame, picture.view.forward), 0);
  // The normal that is compared comes from differences between pixels, so ground right at the limit would speckle.
  uniforms.world_up = to_floats(in_sun_axes(frame, up), cos_degrees(picture.slope_limit) - 0.002);
  uniforms.sun_color = to_floats(light_of(air.sun), 0);
  uniforms.ambient_color = to_floats(light_of(air.ambient), 0);
  set_sky(frame, up, uniforms);
  return uniforms;
}

}  // namespace surefoot::viewer::render
