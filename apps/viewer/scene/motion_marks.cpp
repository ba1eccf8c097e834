#include "viewer/scene/motion_marks.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <string_view>
#include <variant>

#include "base/linear.hpp"
#include "level/shapes.hpp"
#include "viewer/scene/mesh_geometry.hpp"

namespace surefoot::viewer {
namespace {

/// Marks are drawn within this many body heights of the player.
constexpr double mark_range = 60;
constexpr int max_chevrons = 64;
constexpr int arrowheads_on_a_pad = 3;

/// 1 wide, flat on the XZ plane and pointing along +Z.
MeshGeometry chevron_geometry() {
  MeshGeometry geometry;
  for (const double side : {-1.0, 1.0}) {
    geometry += transformed(box_geometry({0.66, 0.02, 0.14}, srgb(0xffc830)),
                            {{0.23 * side, 0, 0}, Rotation::about(unit_y, 35 * side)});
  }
  return geometry;
}

/// Of radius 1, on the XZ plane.
MeshGeometry disc_geometry() {
  return cone_geometry({}, {0, 0.04, 0}, 1, 0.96, srgb(0x403848), 24) +
         cone_geometry({}, {0, 0.06, 0}, 0.84, 0.8, srgb(0xff6a30), 24) +
         cone_geometry({}, {0, 0.08, 0}, 0.4, 0.36, srgb(0xffe070), 24);
}

/// Nothing if the object is not to be marked, or is not a box, a sphere or a capsule.
std::optional<Bounds> markable_bounds(const LevelObject& object) {
  if (object.look && (object.look->shape || !object.look->visible.value_or(true))) return std::nullopt;
  const std::optional<Shape> shape = level::lower_to<Shape>(object.shape);
  if (!shape) return std::nullopt;
  return bounds_of(*shape, {.scale = transform_of(object).scale});
}

/// The launch velocity of each object that a rule makes a pad, by name.
std::map<std::string_view, Vec3> launches_of(const Level& level) {
  std::map<std::string_view, Vec3> launches;
  for (const LevelRule& rule : level.rules) {
    const bool is_on_touch = rule.on == GameEventType::enter || rule.on == GameEventType::landed;
    if (rule.launch && is_on_touch && rule.object) launches[*rule.object] = *rule.launch;
  }
  return launches;
}

/// How far a line through the middle of a rectangle on the XZ plane goes before it leaves.
double reach_along(const Vec3& direction, const Vec3& half_size) {
  return 1 / std::max(std::abs(direction.x) / half_size.x, std::abs(direction.z) / half_size.z);
}

}  // namespace

MotionMarks::MotionMarks(const Level& level, double body_height)
    : body_height_(body_height),
      chevron_(mesh_of(chevron_geometry(), {.glow = 0.5F})),
      disc_(mesh_of(disc_geometry(), {.glow = 0.5F})),
      arrowhead_(mesh_of(cone_geometry({}, {0, 0.8, 0}, 0.6, 0, srgb(0xffb040)), {.glow = 0.7F})) {
  const std::map<std::string_view, Vec3> launches = launches_of(level);
  for (ObjectIndex index = 0; index < level.objects.size(); ++index) {
    const LevelObject& object = level.objects[index];
    const auto launch = launches.find(object.name);
    const bool is_belt = object.surface.velocity && std::holds_alternative<BoxShape>(object.shape);
    const auto bounds = is_belt || launch != launches.end() ? markable_bounds(object) : std::nullopt;
    if (!bounds) continue;
    if (is_belt) belts_.push_back({index, *bounds, *object.surface.velocity, true});
    if (launch != launches.end()) pads_.push_back({index, *bounds, launch->second, role_of(object) == Role::solid});
  }
}

void MotionMarks::show_belt(const Mark& belt, const Transform& pose, double seconds, RenderScene& scene) const {
  const Vec3 velocity = horizontal(rotate(inverse(pose.rotation), belt.velocity));
  const Vec3 half = half_size_of(belt.bounds);
  if (velocity == Vec3{} || half.x == 0 || half.z == 0) return;
  const Vec3 along = normalized(velocity);
  const double reach = reach_along(along, half);
  const double width = std::min({1.4 * reach_along(cross(unit_y, along), half), reach, body_height_});
  const double spacing = std::max(width, 2 * reach / max_chevrons);
  const double first = std::fmod(seconds * length(velocity), spacing) - reach;
  const Rotation turn = pose.rotation * Rotation::about(unit_y, atan2_degrees(along.x, along.z));
  for (int count = 0; first + count * spacing < reach; ++count) {
    const double distance = first + count * spacing;
    // A chevron shrinks away at either end, so that it never overhangs the belt.
    const double size = std::min(width, 4 * (reach - std::abs(distance)));
    if (size <= 0) continue;
    const Vec3 place = center_of(belt.bounds) + unit_y * half.y + along * distance;
    scene.instances.push_back({chevron_, {{pose.position + rotate(pose.rotation, place), turn, splat(size)}}});
  }
}

void MotionMarks::show_pad(const Mark& pad, const Transform& pose, double seconds, RenderScene& scene) const {
  const Vec3 half = half_size_of(pad.bounds);
  const double radius = std::min({half.x, half.z, 2 * body_height_});
  if (radius == 0) return;
  const Vec3 base =
      pose.position + rotate(pose.rotation, center_of(pad.bounds) + unit_y * (pad.is_solid ? half.y : -half.y));
  scene.instances.push_back({disc_, {{base, pose.rotation, splat(radius)}}});
  if (pad.velocity == Vec3{}) return;
  for (int count = 0; count < arrowheads_on_a_pad; ++count) {
    const double share = std::fmod(0.8 * seconds + (count + 0.5) / arrowheads_on_a_pad, 1.0);
    const double size = std::min(radius, body_height_) * 0.45 * sin_degrees(180 * share);
    if (size <= 0) continue;
    const Vec3 place = base + normalized(pad.velocity) * (share * 1.3 * body_height_);
    scene.instances.push_back({arrowhead_, {{place, rotation_from_up(pad.velocity), splat(size)}}});
  }
}

void MotionMarks::show(const Game& game, double fraction, RenderScene& scene) const {
  const double seconds = std::max(static_cast<double>(game.ticks()) - 1 + fraction, 0.0) / game.tick_rate();
  const Vec3 player = game.player_pose(fraction).position;
  const auto is_near = [&](const Mark& mark, const Transform& pose) {
    const Vec3 center = pose.position + rotate(pose.rotation, center_of(mark.bounds));
    return length(center - player) < length(half_size_of(mark.bounds)) + mark_range * body_height_;
  };
  for (const Mark& belt : belts_) {
    if (const Transform pose = game.pose_of(belt.object, fraction); is_near(belt, pose))
      show_belt(belt, pose, seconds, scene);
  }
  for (const Mark& pad : pads_) {
    if (const Transform pose = game.pose_of(pad.object, fraction); is_near(pad, pose))
      show_pad(pad, pose, seconds, scene);
  }
}

}  // namespace surefoot::viewer
