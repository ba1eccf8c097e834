#pragma once

#include <array>

#include "viewer/render/quality_presets.hpp"

// The graphics card sees positions in body heights from the eye. So floats are enough far from the world's origin, and
// no shader depends on the level's unit. Its axes are the sun's, which leaves shaders little to do for light and
// shadow.

namespace surefoot::viewer::render {

using Vec3f = std::array<float, 3>;
using Vec4f = std::array<float, 4>;
/// By columns.
using Mat4f = std::array<Vec4f, 4>;

[[nodiscard]] inline Vec3f floats_of(const Vec3& a) {
  return {static_cast<float>(a.x), static_cast<float>(a.y), static_cast<float>(a.z)};
}
[[nodiscard]] inline Vec4f floats_of(const Vec3& a, double w) {
  return {static_cast<float>(a.x), static_cast<float>(a.y), static_cast<float>(a.z), static_cast<float>(w)};
}
[[nodiscard]] inline Vec3 vector_of(const Vec3f& a) { return {a[0], a[1], a[2]}; }
[[nodiscard]] Mat4f from_rows(const Mat4f& rows);

/// A picture as it is about to be drawn.
struct FrameContext {
  const RenderScene& scene;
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
  double range_scale = 1;
  /// The last points at the sun. None depends on the view.
  std::array<Vec3, 3> sun_axes;
};

[[nodiscard]] inline Vec3 in_sun_axes(const FrameContext& frame, const Vec3& a) {
  return {dot(a, frame.sun_axes[0]), dot(a, frame.sun_axes[1]), dot(a, frame.sun_axes[2])};
}

[[nodiscard]] FrameContext make_frame(const RenderScene& scene, int width, int height, Quality quality);

/// The twin of the block in shaders/common.glsl. Each comment tells what the fourth number holds.
struct FrameUniforms {
  Mat4f to_clip{};
  Vec4f view_right{};
  Vec4f view_up{};
  Vec4f view_forward{};
  /// The cosine of the slope limit.
  Vec4f world_up{};
  Vec4f sun_color{};
  /// From 0 to 1: how much the sun and clouds show.
  Vec4f sky_color{};
  /// The sine of the angle up to which the fog veils the sky.
  Vec4f horizon_color{};
  Vec4f ambient_color{};
  /// One over the fog's distance.
  Vec4f fog_color{};
  /// How far the clouds have drifted along each axis.
  Vec4f cloud_across{};
  Vec4f cloud_along{};
  /// The middles of the near, middle and far shadow maps, and one over their radii.
  std::array<Vec4f, 3> cascades{};
};

/// All but the shadows' part.
[[nodiscard]] FrameUniforms make_uniforms(const FrameContext& frame);

}  // namespace surefoot::viewer::render
