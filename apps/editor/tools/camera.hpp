#pragma once

#include <optional>

#include "editor/tools/tool_controller.hpp"

namespace surefoot::editor {

inline ScreenPoint operator-(const ScreenPoint& a, const ScreenPoint& b) { return {a.x - b.x, a.y - b.y}; }
inline ScreenPoint between(const ScreenPoint& a, const ScreenPoint& b, double share) {
  return {a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share};
}
inline double pixels_between(const ScreenPoint& a, const ScreenPoint& b) { return length({a.x - b.x, a.y - b.y, 0}); }

struct PickRay {
  Vec3 origin;
  /// Of length 1.
  Vec3 direction;

  [[nodiscard]] Vec3 at(double distance) const { return origin + direction * distance; }
  /// Nothing if the plane is behind the ray, or so nearly parallel that the hit would be at the horizon.
  [[nodiscard]] std::optional<Vec3> on_plane(const Vec3& point, const Vec3& normal) const;
};

/// The editor's camera, with conversions between world space and the screen.
class EditorCamera {
 public:
  /// Vertical, in degrees.
  static constexpr double field_of_view = 50;

  Vec3 eye;
  /// The distance to the point in focus.
  double distance = 1;
  double width = 1280;
  double height = 720;
  /// The length that an orthographic view shows from top to bottom, or 0 in perspective. The eye of an orthographic
  /// view is kept outside the level, so `distance` says nothing of its scale.
  double orthographic_height = 0;

  /// `heading` need not be level. `pitch` is in degrees below the horizon.
  void aim(const Vec3& vertical, const Vec3& heading, double pitch);
  /// Orbits right and down by these degrees. `center` keeps its position on the screen.
  void turn_about(const Vec3& center, double right, double down);

  [[nodiscard]] bool is_orthographic() const { return orthographic_height > 0; }
  /// Whether it is the front or the side view.
  [[nodiscard]] bool is_elevation() const { return is_orthographic() && pitch_ == 0; }
  [[nodiscard]] const Vec3& vertical() const { return vertical_; }
  [[nodiscard]] const Vec3& heading() const { return heading_; }
  [[nodiscard]] double pitch() const { return pitch_; }
  [[nodiscard]] const Vec3& forward() const { return forward_; }
  [[nodiscard]] const Vec3& right() const { return right_; }
  [[nodiscard]] const Vec3& up() const { return up_; }
  [[nodiscard]] Vec3 focus() const { return eye + forward_ * distance; }
  [[nodiscard]] double depth_of(const Vec3& point) const { return dot(point - eye, forward_); }
  /// The direction from which a point is seen, of length 1.
  [[nodiscard]] Vec3 toward_eye(const Vec3& point) const;

  [[nodiscard]] PickRay ray_through(const ScreenPoint& pixel) const;
  [[nodiscard]] std::optional<ScreenPoint> pixel_of(const Vec3& point) const;
  /// The world length that one pixel covers at a point.
  [[nodiscard]] double pixel_size_at(const Vec3& point) const;
  /// The distance in pixels to a segment. It is infinite if an end is behind the camera.
  [[nodiscard]] double pixels_to_segment(const ScreenPoint& pixel, const Vec3& from, const Vec3& to) const;
  /// How far a point must go along a direction to follow a movement of the pointer. If the direction is seen end on,
  /// up the screen counts as along it.
  [[nodiscard]] double travel_along(const Vec3& point, const Vec3& direction, const ScreenPoint& movement) const;
  /// A factor for sizes in pixels, so that the gizmo is not tiny on a high-resolution screen.
  [[nodiscard]] double density() const;
  /// Whether the pointer has moved too far to count as a click.
  [[nodiscard]] bool is_drag(const ScreenPoint& from, const ScreenPoint& to) const;
  /// The distance from which a sphere just fits in view.
  [[nodiscard]] double distance_to_fit(double radius) const;
  [[nodiscard]] CameraView camera(double body_height) const;

 private:
  /// In pixels.
  [[nodiscard]] double focal_length() const;

  Vec3 vertical_{0, 1, 0};
  Vec3 heading_{0, 0, 1};
  double pitch_ = 0;
  Vec3 forward_{0, 0, 1};
  Vec3 right_{-1, 0, 0};
  Vec3 up_{0, 1, 0};
};

}  // namespace surefoot::editor
