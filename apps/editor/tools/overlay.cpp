#include "editor/tools/overlay.hpp"

#include <algorithm>
#include <utility>

#include "base/linear.hpp"
#include "viewer/scene/mesh_geometry.hpp"

namespace surefoot::editor {

std::vector<Vec3> circle_points(const Vec3& center, const Vec3& x, const Vec3& y) {
  constexpr int step = 6;
  std::vector<Vec3> points;
  for (int angle = 0; angle <= 360; angle += step) {
    points.push_back(center + x * cos_degrees(angle) + y * sin_degrees(angle));
  }
  return points;
}

void ToolOverlay::line(const Vec3& from, const Vec3& to, const viewer::Color& color) {
  render_scene.lines.push_back({from, to, color, true});
}

void ToolOverlay::depth_line(const Vec3& from, const Vec3& to, const viewer::Color& color) {
  render_scene.lines.push_back({from, to, color, false});
  line(from, to, faded(color, 0.3F * color.a));
}

void ToolOverlay::depth_line(std::span<const Vec3> points, const viewer::Color& color) {
  for (std::size_t i = 1; i < points.size(); ++i) depth_line(points[i - 1], points[i], color);
}

void ToolOverlay::ring(const Vec3& center, const Vec3& normal, double radius, const viewer::Color& color) {
  const Matrix axes = upright_frame({}, normal).axes();
  depth_line(circle_points(center, axes.x * radius, axes.z * radius), color);
}

void ToolOverlay::spot(const Vec3& place, const viewer::Color& color, double pixels) {
  static const auto ball = viewer::mesh_of(viewer::sphere_geometry(1, {}, 12), {.glow = 1});
  draw_on_top(ball, {place, {}, splat(pixels * view.density() * view.pixel_size_at(place))}, color);
}

void ToolOverlay::draw_on_top(const std::shared_ptr<const viewer::RenderMesh>& mesh, const Transform& transform,
                              const viewer::Color& color) {
  const double depth = view.depth_of(transform.position);
  if (!(depth > 0)) return;
  // An alpha below 1 keeps it from casting a shadow.
  const viewer::Color tint = faded(color, std::min(color.a, 0.99F));
  if (view.is_orthographic()) {
    // Slide it into the gap between the eye and the level.
    const Vec3 position = transform.position - view.forward() * (depth - view.orthographic_height);
    render_scene.instances.push_back({mesh, {{position, transform.rotation, transform.scale}, tint}});
    return;
  }
  // Scale it towards the eye until it is just behind the near plane.
  const double share = 1.5 * render_scene.view.near_distance / depth;
  const Transform shrunk{view.eye + (transform.position - view.eye) * share, transform.rotation,
                         transform.scale * share};
  render_scene.instances.push_back({mesh, {shrunk, tint}});
}

void ToolOverlay::label(const Vec3& place, std::string text, int row) {
  const auto pixel = view.pixel_of(place);
  if (!pixel || pixel->x < 0 || pixel->y < 0 || pixel->x > view.width || pixel->y > view.height) return;
  const double line_height = 24 * view.density();
  ViewLabel label{{pixel->x, pixel->y + row * line_height}, std::move(text)};
  const auto is_in_the_way = [&](const ViewLabel& other) {
    const auto letters = static_cast<double>(other.text.size() + label.text.size());
    return std::abs(other.place.y - label.place.y) < line_height - 1 &&
           std::abs(other.place.x - label.place.x) < (letters / 6 + 0.5) * line_height;
  };
  while (std::ranges::any_of(labels, is_in_the_way)) label.place.y += line_height / 4;
  labels.push_back(std::move(label));
}

}  // namespace surefoot::editor
