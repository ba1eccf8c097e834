#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "editor/tools/camera.hpp"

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

/// Points round a circle, the last of which is the first. `x` and `y` are two of its radii, at right angles.
[[nodiscard]] std::vector<Vec3> circle_points(const Vec3& center, const Vec3& x, const Vec3& y);

/// What the tools add to the picture of the level.
class ToolOverlay {
 public:
  /// The picture's view must be set, unless only the labels are wanted.
  ToolOverlay(const EditorCamera& view, viewer::RenderScene& render_scene, bool is_for_labels)
      : view_(view), render_scene_(render_scene), is_for_labels_(is_for_labels) {}

  [[nodiscard]] bool is_for_labels() const { return is_for_labels_; }

  [[nodiscard]] viewer::RenderScene& render_scene() { return render_scene_; }
  [[nodiscard]] std::vector<ViewLabel>& labels() { return labels_; }

  /// It shows through everything.
  void line(const Vec3& from, const Vec3& to, const viewer::Color& color);
  /// It is faint where it is behind something, which tells the eye how far away it is.
  void depth_line(const Vec3& from, const Vec3& to, const viewer::Color& color);
  void depth_line(std::span<const Vec3> points, const viewer::Color& color);
  void ring(const Vec3& center, const Vec3& normal, double radius, const viewer::Color& color);
  /// A ball of a few pixels, in front of everything.
  void spot(const Vec3& place, const viewer::Color& color, double pixels = 4);
  /// Draws a mesh where it seems to be, but in front of the level.
  void draw_on_top(const std::shared_ptr<const viewer::RenderMesh>& mesh, const Transform& transform,
                   const viewer::Color& color);
  /// Over a place, or so many lines further down. It goes lower still if another label is there.
  void label(const Vec3& place, std::string text, int row = 0);

 private:
  const EditorCamera& view_;
  viewer::RenderScene& render_scene_;
  bool is_for_labels_;
  std::vector<ViewLabel> labels_;
};

}  // namespace surefoot::editor
