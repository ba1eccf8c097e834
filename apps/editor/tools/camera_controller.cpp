#include "editor/tools/camera_controller.hpp"

#include <algorithm>
#include <cmath>

#include "base/linear.hpp"

namespace surefoot::editor {
namespace {

constexpr double degrees_per_pixel = 0.25;
/// One notch of the wheel multiplies the distance to the point under the pointer by this.
constexpr double zoom_share = 0.82;

double size_of_level(const ToolContext& context) {
  const Bounds bounds = context.scene.bounds();
  return std::max(bounds.empty() ? 0 : length(bounds.high - bounds.low), 20 * context.character.height);
}

/// The solid under a pixel, or else the point there at the camera's focus distance.
Vec3 anchor_at(const ToolContext& context, const ScreenPoint& pixel) {
  const auto pick = context.solid_at(pixel);
  return pick && pick->distance > 0 ? pick->point : context.view.ray_through(pixel).at(context.view.distance);
}

/// Whether an object is a terrain, or a slab that is wide enough to be used as one.
bool is_ground(const ToolContext& context, std::size_t object) {
  constexpr double least_ratio = 15;
  const Vec3 size = half_size_of(context.scene.bounds_of({ItemKind::object, object})) * 2;
  return context.scene.terrain_of(object) != nullptr ||
         std::min(size.x, size.z) > least_ratio * std::max(size.y, context.character.height);
}

/// In an orthographic view the keys that fly forward and up both pan up.
void pan_by_keys(ToolContext& context, const InputState& input, double seconds) {
  EditorCamera& view = context.view;
  const double speed = view.orthographic_height * context.settings.fly_speed * (input.shift ? 2 : 0.7);
  view.eye += (view.right() * input.fly.x + view.up() * (input.fly.y + input.fly.z)) * (speed * seconds);
}

void zoom_orthographic(ToolContext& context, const ScreenPoint& pixel, double notches) {
  EditorCamera& view = context.view;
  const Vec3 anchor = view.ray_through(pixel).origin;
  const double height = view.orthographic_height;
  const double least = std::min(height, context.character.height / 4);
  const double most = std::max(height, 20 * size_of_level(context));
  view.orthographic_height = std::clamp(height * std::pow(zoom_share, notches), least, most);
  view.eye += anchor - view.ray_through(pixel).origin;
}

/// The speed grows with the distance to the nearest solid, so that flying is quick in the open and fine near detail.
void fly(ToolContext& context, const InputState& input, double seconds) {
  EditorCamera& view = context.view;
  const double body = context.character.height;
  const double max_clearance = size_of_level(context);
  const auto nearest = context.scene.world().closest_point(view.eye, max_clearance);
  const double clearance = nearest ? std::max(nearest->distance, 0.0) : std::min(view.distance, max_clearance);
  const double speed = (2.5 * body + clearance) * context.settings.fly_speed * (input.shift ? 4 : 1);
  const Vec3 delta = view.right() * input.fly.x + view.vertical() * input.fly.y + view.forward() * input.fly.z;
  view.eye += delta * (speed * seconds / std::max(1.0, length(delta)));
  view.distance = std::lerp(view.distance, 3 * body + 2 * clearance, 1 - std::exp(-3 * seconds));
  // Ease towards the local up direction, so that the ground stays below on a planet.
  const Vec3 vertical = normalized(view.vertical() + context.up_at(view.eye) * (3 * seconds));
  view.aim(vertical, view.heading(), view.pitch());
}

}  // namespace

void CameraController::update(ToolContext& context, const InputState& before, const InputState& input, double seconds,
                              bool may_start) {
  if (button_ != nullptr) {
    steer(context.view, input.pointer - before.pointer, input.shift);
    if (!(input.*button_)) button_ = nullptr;
  } else if (may_start && input.is_over_view) {
    start(context, before, input);
  }
  if (input.fly != Vec3{} && seconds > 0) (context.view.is_orthographic() ? pan_by_keys : fly)(context, input, seconds);
}

void CameraController::start(const ToolContext& context, const InputState& before, const InputState& input) {
  if (input.left && !before.left && input.alt) button_ = &InputState::left;
  if (input.middle && !before.middle) button_ = &InputState::middle;
  if (input.right && !before.right) button_ = &InputState::right;
  if (button_ != nullptr) anchor_ = anchor_at(context, input.pointer);
}

void CameraController::steer(EditorCamera& view, const ScreenPoint& delta, bool pans) {
  if (delta.x == 0 && delta.y == 0) return;
  const double rate = degrees_per_pixel / view.density();
  const bool looks = button_ == &InputState::right;
  if (view.is_orthographic() || (pans && !looks)) {
    view.eye += (view.up() * delta.y - view.right() * delta.x) * view.pixel_size_at(anchor_);
  } else if (looks) {
    view.turn_about(view.eye, delta.x * rate, delta.y * rate);
  } else {
    view.turn_about(anchor_, delta.x * rate, delta.y * rate);
  }
}

void make_orthographic(ToolContext& context, ViewMode mode, const Vec3& focus) {
  EditorCamera& view = context.view;
  view.orthographic_height = std::max(view.pixel_size_at(focus) * view.height, context.character.height);
  const Matrix axes = upright_frame({}, context.up_at(focus)).axes();
  view.aim(axes.y, mode == ViewMode::side ? -axes.x : -axes.z, mode == ViewMode::top ? 90 : 0);
  view.eye = focus - view.forward() * view.distance;
  keep_eye_outside_level(context);
}

void keep_eye_outside_level(ToolContext& context) {
  EditorCamera& view = context.view;
  if (!view.is_orthographic()) return;
  const Vec3 focus = view.focus();
  const Bounds all = merged(context.scene.bounds(), focus);
  // The gap holds the gizmo, and whatever a drag pulls towards the eye.
  view.distance = 2 * length(all.high - all.low) + 4 * view.orthographic_height;
  view.eye = focus - view.forward() * view.distance;
}

void zoom(ToolContext& context, const ScreenPoint& pixel, double notches) {
  if (context.view.is_orthographic()) return zoom_orthographic(context, pixel, notches);
  EditorCamera& view = context.view;
  const Vec3 anchor = anchor_at(context, pixel);
  const double distance = length(anchor - view.eye);
  const double least = std::min(distance, context.character.height / 4);
  const double most = std::max(distance, 20 * size_of_level(context));
  view.distance = std::clamp(distance * std::pow(zoom_share, notches), least, most);
  view.eye += view.ray_through(pixel).direction * (distance - view.distance);
}

void frame(ToolContext& context, const Bounds& bounds) {
  if (bounds.empty()) return;
  EditorCamera& view = context.view;
  const Vec3 center = center_of(bounds);
  if (view.is_orthographic()) {
    const Vec3 half = half_size_of(bounds) + splat(context.character.height);
    view.orthographic_height =
        2 * std::max(dot(half, absolute(view.up())), dot(half, absolute(view.right())) * view.height / view.width);
    view.eye = center - view.forward() * view.distance;
    return;
  }
  view.aim(context.up_at(center), view.heading(), view.pitch());
  // The margin shows a small object with some of its surroundings.
  const double radius = length(half_size_of(bounds));
  view.distance = view.distance_to_fit(radius + context.character.height / 2);
  view.eye = center - view.forward() * view.distance;
}

void look_over_level(ToolContext& context) {
  constexpr double pitch = 45;
  // In character heights.
  constexpr double least_distance = 10;
  Bounds placed;
  for (std::size_t i = 0; i < context.level().objects.size(); ++i) {
    if (!is_ground(context, i)) placed = merged(placed, context.scene.bounds_of({ItemKind::object, i}));
  }
  if (placed.empty()) return;
  placed = merged(placed, context.scene.bounds_of({ItemKind::player}));
  EditorCamera& view = context.view;
  const Vec3 center = center_of(placed);
  view.aim(context.up_at(center), view.heading(), pitch);
  view.distance =
      std::max(view.distance_to_fit(length(half_size_of(placed))), least_distance * context.character.height);
  view.eye = center - view.forward() * view.distance;
}

void look_from_open_side(ToolContext& context, const Vec3& place, double bodies) {
  const double body = context.character.height;
  const double wanted = bodies * body;
  const Vec3 up = context.up_at(place);
  const Vec3 target = place + up * (body / 2);
  const Vec3 heading = context.view.heading();
  EditorCamera candidate = context.view;
  double best = -1;
  for (const double pitch : {28, 8, 60}) {
    for (const double turn : {0, 45, -45, 90, -90, 135, -135, 180}) {
      candidate.aim(up, rotate(Rotation::about(up, turn), heading), pitch);
      const auto hit = context.scene.world().cast(Sphere{target, body / 8}, candidate.forward() * -wanted);
      const double clearance = wanted * (hit ? hit->fraction : 1);
      if (clearance <= best) continue;
      best = clearance;
      // If the target is inside a solid no direction is clear, so back off the whole distance.
      candidate.distance = clearance > body / 4 ? clearance : wanted;
      candidate.eye = target - candidate.forward() * candidate.distance;
      context.view = candidate;
      if (!hit) return;
    }
  }
}

}  // namespace surefoot::editor
