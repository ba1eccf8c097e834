#pragma once

#include <array>

#include "viewer/render/plans.hpp"

// The graphics card sees positions in body heights from the eye. So floats are enough far from the world's origin, and
// no shader depends on the level's unit. Its axes are the sun's, which leaves shaders little to do for light and
// shadow.

namespace surefoot::viewer::render {

using Float3 = std::array<float, 3>;
using Float4 = std::array<float, 4>;
/// By columns.
using Matrix = std::array<Float4, 4>;

[[nodiscard]] inline Float3 to_floats(const Vec3& a) {
  return {static_cast<float>(a.x), static_cast<float>(a.y), static_cast<float>(a.z)};
}
[[nodiscard]] inline Float4 to_floats(const Vec3& a, double w) {
  return {static_cast<float>(a.x), static_cast<float>(a.y), static_cast<float>(a.z), static_cast<float>(w)};
}
[[nodiscard]] inline Vec3 to_vector(const Float3& a) { return {a[0], a[1], a[2]}; }
[[nodiscard]] Matrix from_rows(const Matrix& rows);

/// A picture as it is about to be drawn.
struct Frame {
  const RenderScene& picture;
  int width = 0;
  int height = 0;
  Quality quality = Quality::low;
  /// The body's height, and the distance of the near plane, in the world's unit.
  double unit = 1;
  double near_distance = 0;
  /// Half the picture's width and height, at a distance of 1.
  double half_width = 1;
  double half_height = 1;
  /// From 1: how much further than usual shadows and details must reach, because the eye is far from the hero.
  double reach = 1;
  /// The last points at the sun. None depends on the view.
  std::array<Vec3, 3> sun_axes;
};

[[nodiscard]] inline Vec3 in_sun_axes(const Frame& frame, const Vec3& a) {
  return {dot(a, frame.sun_axes[0]), dot(a, frame.sun_axes[1]), dot(a, frame.sun_axes[2])};
}

[[nodiscard]] Frame make_frame(const RenderScene& picture, int width, int height, Quality quality);

/// The twin of the block in shaders/common.glsl. Each comment tells what the fourth number holds.
struct FrameUniforms {
  Matrix to_clip{};
  Float4 view_right{};
  Float4 view_up{};
  Float4 view_forward{};
  /// The cosine of the slope limit.
  Float4 world_up{};
  Float4 sun_color{};
  /// From 0 to 1: how much the sun and clouds show.
  Float4 sky_color{};
  /// The sine of the angle up to which the fog veils the sky.
  Float4 horizon_color{};
  Float4 ambient_color{};
  /// One over the fog's distance.
  Float4 fog_color{};
  /// How far the clouds have drifted along each axis.
  Float4 cloud_across{};
  Float4 cloud_along{};
  /// The middles of the near, middle and far shadow maps, and one over their radii.
  std::array<Float4, 3> cascades{};
};

/// All but the shadows' part.
[[nodiscard]] FrameUniforms make_uniforms(const Frame& frame);

}  // namespace surefoot::viewer::render
