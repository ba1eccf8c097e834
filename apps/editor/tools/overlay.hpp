#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "editor/tools/camera.hpp"

// The colors and drawing helpers of the tools.

namespace surefoot::editor {

namespace colors {
inline constexpr viewer::Color selected{1, 0.42F, 0.04F};
inline constexpr viewer::Color highlighted{1, 0.85F, 0.05F};
inline constexpr viewer::Color plain{1, 1, 1};
inline constexpr viewer::Color good{0.1F, 0.95F, 0.25F};
inline constexpr viewer::Color bad{1, 0.04F, 0.03F};
inline constexpr viewer::Color path{0.05F, 0.7F, 1};
}  // namespace colors

[[nodiscard]] constexpr viewer::Color faded(viewer::Color color, float alpha) {
  color.a = alpha;
  return color;
}

/// A closed loop of points: the last repeats the first. `x` and `y` are two perpendicular radii.
[[nodiscard]] std::vector<Vec3> circle_points(const Vec3& center, const Vec3& x, const Vec3& y);

/// Draws the tools' lines, markers and labels over the level.
struct ToolOverlay {
  const EditorCamera& view;
  /// Its view must be set, unless only the labels are wanted.
  viewer::RenderScene& render_scene;
  bool is_for_labels = false;
  std::vector<ViewLabel> labels;

  /// Drawn on top of everything.
  void line(const Vec3& from, const Vec3& to, const viewer::Color& color);
  /// Drawn faintly where it is occluded, as a depth cue.
  void depth_line(const Vec3& from, const Vec3& to, const viewer::Color& color);
  void depth_line(std::span<const Vec3> points, const viewer::Color& color);
  void ring(const Vec3& center, const Vec3& normal, double radius, const viewer::Color& color);
  /// A dot of a few pixels, on top of everything.
  void spot(const Vec3& place, const viewer::Color& color, double pixels = 4);
  /// Draws a mesh at its usual place on screen, but in front of the level.
  void draw_on_top(const std::shared_ptr<const viewer::RenderMesh>& mesh, const Transform& transform,
                   const viewer::Color& color);
  /// Above a point, or `row` lines lower. It moves further down to avoid other labels.
  void label(const Vec3& place, std::string text, int row = 0);
};

}  // namespace surefoot::editor
