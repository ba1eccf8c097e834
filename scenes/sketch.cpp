#include "scenes/sketch.hpp"

#include <cmath>
#include <utility>

namespace surefoot::scenes {
namespace {

Vec3 degrees_of(const Rotation& rotation) {
  const Vec3 x = rotate(rotation, {1, 0, 0});
  const Vec3 y = rotate(rotation, {0, 1, 0});
  const Vec3 z = rotate(rotation, {0, 0, 1});
  return {atan2_degrees(-z.y, length({z.x, 0, z.z})), atan2_degrees(z.x, z.z), atan2_degrees(x.y, y.y)};
}

void see_motion(const View& view, LevelMotion& motion) {
  if (auto* steady = std::get_if<SteadyMotion>(&motion)) {
    steady->velocity = view.vector(steady->velocity.value_or(Vec3{}));
    steady->spin = view.direction(steady->spin.value_or(Vec3{}));
  } else if (auto* path = std::get_if<PathMotion>(&motion)) {
    path->speed *= view.scale;
    path->spin = view.direction(path->spin.value_or(Vec3{}));
    for (Waypoint& waypoint : path->waypoints) waypoint.offset = view.vector(waypoint.offset);
  } else if (auto* slide = std::get_if<SlideMotion>(&motion)) {
    slide->offset = view.vector(slide->offset);
  } else if (auto* hinge = std::get_if<HingeMotion>(&motion)) {
    hinge->axis = view.direction(hinge->axis.value_or(Vec3{0, 1, 0}));
  }
}

}  // namespace

Sketch::Sketch() {
  level.tick_rate = 60;
  level.player = {.character = "hero", .position = Vec3{}};
  level.characters.push_back(
      {.name = "hero", .height = 1.8, .run_speed = 4, .run_up_time = 0, .air_control = 1, .jump_height = 0.9});
}

LevelObject& Sketch::box(const Vec3& low, const Vec3& high, std::string name) {
  level.objects.push_back({.name = std::move(name), .shape = BoxShape{high - low}, .position = (low + high) / 2});
  return level.objects.back();
}

LevelObject& Sketch::ball(const Vec3& center, double radius, Role role, std::string name) {
  level.objects.push_back({.name = std::move(name), .shape = SphereShape{radius}, .position = center, .role = role});
  return level.objects.back();
}

LevelObject& Sketch::floor(double half_width) {
  return box({-half_width, -1, -half_width}, {half_width, 0, half_width});
}

LevelObject& Sketch::goal(const Vec3& feet) { return ball(feet + Vec3{0, 0.9, 0}, 0.45, Role::goal, "end"); }

void Sketch::corridor(double length) {
  box({-2, -1, -2}, {4, 0, 2});
  box({-3, -9, -3}, {-2, 9, 3});
  box({length, -9, -3}, {length + 1, 9, 3});
  box({-2, -9, 2}, {length, 9, 3});
  box({-2, -9, -3}, {length, 9, -2});
}

Level seen_in(const View& view, Level level) {
  for (LevelObject& object : level.objects) {
    const Transform pose = transform_of(object);
    object.position = view.point(pose.position);
    object.rotation = degrees_of(view.rotation * pose.rotation);
    object.scale = pose.scale * view.scale;
    if (auto& belt = object.surface.velocity) belt = view.vector(*belt);
    if (object.motion) see_motion(view, *object.motion);
  }
  for (LevelCharacter& character : level.characters) {
    for (auto* size : {&character.height, &character.radius, &character.run_speed, &character.jump_height,
                       &character.sprint_speed, &character.mantle_height}) {
      if (*size) **size *= view.scale;
    }
  }
  for (LevelRule& rule : level.rules) {
    if (rule.launch) rule.launch = view.vector(*rule.launch);
  }
  level.player.position = view.point(level.player.position.value_or(Vec3{}));
  if (const Vec3 up = view.direction({0, 1, 0}); up.y < 0.999) level.up = FixedUp{up};
  return level;
}

}  // namespace surefoot::scenes
