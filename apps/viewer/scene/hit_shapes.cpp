#include "viewer/scene/hit_shapes.hpp"

#include <algorithm>
#include <cmath>

#include "base/linear.hpp"
#include "level/shapes.hpp"
#include "surefoot/sensors.hpp"
#include "viewer/scene/mesh_geometry.hpp"
#include "viewer/scene/outlines.hpp"

namespace surefoot::viewer {
namespace {

/// Triangles are outlined within this many body heights of the focus.
constexpr double triangle_range = 1.5;
constexpr std::size_t max_triangle_lines = 30'000;

double bounding_radius(const LevelShape& shape, const Vec3& scale) {
  std::vector<Line> lines;
  add_outline(shape, {.scale = scale}, {}, lines);
  double radius = 0;
  for (const Line& line : lines) radius = std::max({radius, length(line.from), length(line.to)});
  return radius;
}

std::optional<LevelShape> inflated(const LevelShape& shape, double by) {
  if (const auto* sphere = std::get_if<SphereShape>(&shape)) return SphereShape{sphere->radius + by, sphere->center};
  const auto* capsule = std::get_if<CapsuleShape>(&shape);
  if (capsule == nullptr) return std::nullopt;
  return CapsuleShape{capsule->radius + by, capsule->height + 2 * by, capsule->center};
}

}  // namespace

Color outline_color(Role role) {
  switch (role) {
    case Role::solid:
      return srgb(0x20e0f0);
    case Role::trigger:
      return srgb(0xd070ff);
    case Role::pickup:
      return srgb(0xffd020);
    case Role::hazard:
      return srgb(0xff3020);
    case Role::goal:
      return srgb(0x40ff60);
    case Role::checkpoint:
      return srgb(0x4090ff);
    case Role::ladder:
      return srgb(0xff9040);
    case Role::water:
      return srgb(0x2040ff);
  }
  return {};
}

HitOutline::HitOutline(const LevelObject& object, const Bounds& visual_bounds) : role_(role_of(object)) {
  const Vec3 scale = transform_of(object).scale;
  if (level::is_mesh_like(object.shape)) {
    if (!is_sensor(role_)) return;
    if (const auto sensor = level::sensor_shape_of(object.shape)) hull_ = std::get<Mesh>(*sensor);
    return;
  }
  shape_ = object.shape;
  near_miss_ = object.near_miss.value_or(0) / std::abs(scale.x);
  radius_ = bounding_radius(object.shape, scale);
  if (!object.look || visual_bounds.empty() || (!object.look->shape && !object.look->scale)) return;
  const LevelShape& shape = object.look->shape ? *object.look->shape : object.shape;
  if (level::is_mesh_like(shape)) {
    visual_shape_ = BoxShape{visual_bounds.high - visual_bounds.low, center_of(visual_bounds)};
  } else {
    visual_shape_ = shape;
    visual_scale_ = product(scale, object.look->scale.value_or(splat(1)));
  }
}

void HitOutline::show(const Transform& pose, const Vec3& focus, double body_height, std::vector<Line>& lines) const {
  if (hull_) {
    LineCollector collector(lines, outline_color(role_));
    debug_draw(*hull_, pose, DebugKind::trigger, collector, around(focus, splat(outline_range * body_height)));
  }
  if (!shape_ || length(pose.position - focus) > radius_ + outline_range * body_height) return;
  const std::size_t first = lines.size();
  add_outline(*shape_, pose, outline_color(role_), lines);
  if (visual_shape_) add_outline(*visual_shape_, {pose.position, pose.rotation, visual_scale_}, {}, lines);
  if (const auto band = near_miss_ > 0 ? inflated(*shape_, near_miss_) : std::nullopt) {
    add_outline(*band, pose, srgb(0xffa040), lines);
  }
  // One of the two shapes is likely to be hidden inside the other.
  for (std::size_t line = first; visual_shape_ && line < lines.size(); ++line) lines[line].is_on_top = true;
}

void show_model_triggers(const Level& level, const Game& game, double fraction, std::vector<Line>& lines) {
  LineCollector collector(lines, outline_color(Role::trigger));
  const Bounds near = around(game.player_pose(fraction).position, splat(outline_range * game.player_settings().height));
  for (const SensorId id : game.sensors().ids()) {
    const Sensor& sensor = *game.sensors().find(id);
    const auto object = static_cast<ObjectIndex>(sensor.user_data);
    if (is_sensor(role_of(level.objects[object]))) continue;
    debug_draw(std::get<Mesh>(sensor.shape), game.pose_of(object, fraction), DebugKind::trigger, collector, near);
  }
}

void show_triangle_outlines(const World& world, const std::function<Transform(const Object&)>& pose_of,
                            const Vec3& focus, double body_height, std::vector<Line>& lines) {
  LineCollector collector(lines, outline_color(Role::solid), false, max_triangle_lines);
  const Bounds near = around(focus, splat(triangle_range * body_height));
  for (const ObjectId id : world.objects()) {
    const Object& object = *world.find(id);
    const auto draw = [&](const auto* shape) {
      if (shape != nullptr) debug_draw(*shape, pose_of(object), DebugKind::solid, collector, near);
    };
    draw(std::get_if<Terrain>(&object.shape));
    draw(std::get_if<Mesh>(&object.shape));
  }
}

}  // namespace surefoot::viewer
