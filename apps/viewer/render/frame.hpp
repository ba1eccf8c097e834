#pragma once

#include <array>

#include "viewer/render/quality_presets.hpp"

// Shaders work in camera-relative positions, in units of body height. So floats suffice far from the world's origin,
// and no shader depends on the level's unit. The axes are the sun's (light space), which simplifies lighting and shadow
// lookups.

namespace surefoot::viewer::render {

using GpuVec4 = std::array<float, 4>;
/// Column-major.
using GpuMat4 = std::array<GpuVec4, 4>;

using viewer::floats_of;
[[nodiscard]] inline GpuVec4 floats_of(const Vec3& a, double w) {
  return {static_cast<float>(a.x), static_cast<float>(a.y), static_cast<float>(a.z), static_cast<float>(w)};
}
[[nodiscard]] GpuMat4 from_rows(const GpuMat4& rows);

/// The scene to draw, and the values derived from it for one frame.
struct FrameContext {
  const RenderScene& scene;
  int width = 0;
  int height = 0;
  Quality quality = Quality::low;
  /// The body height and the near plane's distance, in world units.
  double unit = 1;
  double near_distance = 0;
  /// The tangents of half the horizontal and vertical fields of view. In an orthographic view, half its size in
  /// world units.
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
  GpuMat4 to_clip{};
  GpuVec4 view_right{};
  GpuVec4 view_up{};
  GpuVec4 view_forward{};
  /// The cosine of the slope limit.
  GpuVec4 world_up{};
  GpuVec4 sun_color{};
  /// From 0 to 1: how much the sun and clouds show.
  GpuVec4 sky_color{};
  /// The sine of the angle up to which the fog veils the sky.
  GpuVec4 horizon_color{};
  GpuVec4 ambient_color{};
  /// The reciprocal of the fog distance.
  GpuVec4 fog_color{};
  /// How far the clouds have drifted along each axis.
  GpuVec4 cloud_across{};
  GpuVec4 cloud_along{};
  /// The centers of the near, middle and far cascades, with the reciprocal of the radius in w.
  std::array<GpuVec4, 3> cascades{};
};

/// Fills in everything but `cascades`.
[[nodiscard]] FrameUniforms make_uniforms(const FrameContext& frame);

}  // namespace surefoot::viewer::render
