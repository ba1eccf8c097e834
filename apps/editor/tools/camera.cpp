#include "editor/tools/camera.hpp"

#include <algorithm>

#include "base/heading.hpp"

namespace surefoot::editor {

std::optional<Vec3> PickRay::on_plane(const Vec3& point, const Vec3& normal) const {
  constexpr double min_slant = 0.005;
  const double slant = dot(direction, normal);
  if (std::abs(slant) < min_slant) return std::nullopt;
  const double distance = dot(point - origin, normal) / slant;
  return distance > 0 ? std::optional(at(distance)) : std::nullopt;
}

void EditorCamera::aim(const Vec3& vertical, const Vec3& heading, double pitch) {
  vertical_ = vertical;
  heading_ = leveled(heading, vertical);
  pitch_ = std::clamp(pitch, -90.0, 90.0);
  forward_ = heading_ * cos_degrees(pitch_) - vertical_ * sin_degrees(pitch_);
  right_ = cross(heading_, vertical_);
  up_ = cross(right_, forward_);
}

void EditorCamera::turn_about(const Vec3& center, double right, double down) {
  const Vec3 delta = center - eye;
  const Vec3 seen{dot(delta, right_), dot(delta, up_), dot(delta, forward_)};
  aim(vertical_, rotate(Rotation::about(vertical_, -right), heading_), pitch_ + down);
  eye = center - (right_ * seen.x + up_ * seen.y + forward_ * seen.z);
}

double EditorCamera::focal_length() const {
  static const double half_height = sin_degrees(field_of_view / 2) / cos_degrees(field_of_view / 2);
  return height / 2 / half_height;
}

Vec3 EditorCamera::toward_eye(const Vec3& point) const {
  return is_orthographic() ? -forward_ : normalized(eye - point);
}

PickRay EditorCamera::ray_through(const ScreenPoint& pixel) const {
  if (is_orthographic()) {
    const Vec3 pixels = right_ * (pixel.x - width / 2) + up_ * (height / 2 - pixel.y);
    return {eye + pixels * pixel_size_at(eye), forward_};
  }
  return {eye, normalized(forward_ * focal_length() + right_ * (pixel.x - width / 2) + up_ * (height / 2 - pixel.y))};
}

std::optional<ScreenPoint> EditorCamera::pixel_of(const Vec3& point) const {
  if (!(depth_of(point) > 0)) return std::nullopt;
  const Vec3 delta = (point - eye) / pixel_size_at(point);
  return ScreenPoint{width / 2 + dot(delta, right_), height / 2 - dot(delta, up_)};
}

double EditorCamera::pixel_size_at(const Vec3& point) const {
  return is_orthographic() ? orthographic_height / height : std::abs(depth_of(point)) / focal_length();
}

double EditorCamera::pixels_to_segment(const ScreenPoint& pixel, const Vec3& from, const Vec3& to) const {
  const auto start = pixel_of(from);
  const auto end = pixel_of(to);
  if (!start || !end) return infinity;
  const ScreenPoint line = *end - *start;
  const ScreenPoint delta = pixel - *start;
  const double squared = line.x * line.x + line.y * line.y;
  const double share = squared > 0 ? std::clamp((delta.x * line.x + delta.y * line.y) / squared, 0.0, 1.0) : 0;
  return pixels_between(between(*start, *end, share), pixel);
}

double EditorCamera::travel_along(const Vec3& point, const Vec3& direction, const ScreenPoint& movement) const {
  constexpr double end_on = 0.97;
  const auto seen = pixel_of(point);
  if (seen && std::abs(dot(direction, toward_eye(point))) < end_on) {
    const PickRay ray = ray_through({seen->x + movement.x, seen->y + movement.y});
    if (const auto hit = ray.on_plane(point, across(toward_eye(point), direction))) return dot(*hit - point, direction);
  }
  return -movement.y * pixel_size_at(point);
}

double EditorCamera::density() const { return std::max(1.0, height / 1000); }

bool EditorCamera::is_drag(const ScreenPoint& from, const ScreenPoint& to) const {
  return pixels_between(from, to) > 3 * density();
}

double EditorCamera::distance_to_fit(double radius) const {
  return radius / sin_degrees(atan2_degrees(std::min(width, height) / 2, focal_length()));
}

CameraView EditorCamera::camera(double body_height) const {
  // The near plane moves out with the distance, for drivers with a coarse depth buffer.
  const double near_distance = std::min(distance / 20, std::max(body_height / 50, distance / 1000));
  return {eye, forward_, right_, up_, near_distance, distance};
}

}  // namespace surefoot::editor
