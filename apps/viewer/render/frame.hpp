#pragma once

#include <array>

#include "viewer/render/quality_presets.hpp"

// Shaders work in camera-relative positions, in units of body height. So floats suffice far from the world's origin,
// and no shader depends on the level's unit. The axes are the sun's (light space), which simplifies lighting and shadow
// lookups.

namespace surefoot::viewer::render {

using Vec4f = std::array<float, 4>;
/// Column-major.
using Mat4f = std::array<Vec4f, 4>;

using viewer::floats_of;
[[nodiscard]] inline Vec4f floats_of(const Vec3& a, double w) {
  return {static_cast<float>(a.x), static_cast<float>(a.y), static_cast<float>(a.z), static_cast<float>(w)};
}
[[nodiscard]] Mat4f from_rows(const Mat4f& rows);

/// The scene to draw, and the values derived from it for one frame.
struct FrameContext {
  const RenderScene& scene;
  int width = 0;
  int height = 0;
  Quality quality = Quality::low;
  /// The body height and the near plane's distance, in world units.
  double unit = 1;
  double near_distance = 0;
  /// The tangents of half the horizontal and vertical fields of view.
  double half_width = 1;
  double half_height = 1;
  /// At least 1. It extends the range of shadows and details when the camera is far from the focus.
  double range_scale = 1;
  /// The light-space basis, whose last axis points at the sun. It does not depend on the camera.
  std::array<Vec3, 3> sun_axes;
};

[[nodiscard]] inline Vec3 in_sun_axes(const FrameContext& frame, const Vec3& a) {
  return {dot(a, frame.sun_axes[0]), dot(a, frame.sun_axes[1]), dot(a, frame.sun_axes[2])};
}

[[nodiscard]] FrameContext make_frame(const RenderScene& scene, int width, int height, Quality quality);

/// Must match the uniform block in shaders/common.glsl. Each comment says what the w component holds.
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
  /// The reciprocal of the fog distance.
  Vec4f fog_color{};
  /// How far the clouds have drifted along each axis.
  Vec4f cloud_across{};
  Vec4f cloud_along{};
  /// The centers of the near, middle and far cascades, with the reciprocal of the radius in w.
  std::array<Vec4f, 3> cascades{};
};

/// Fills in everything but `cascades`.
[[nodiscard]] FrameUniforms make_uniforms(const FrameContext& frame);

}  // namespace surefoot::viewer::render
