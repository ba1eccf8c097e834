#include "game/use_target.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "base/linear.hpp"
#include "base/tolerances.hpp"
#include "character/locomotion/probe_reach.hpp"
#include "collision/queries.hpp"

namespace surefoot::game {
namespace {

/// A sensor's shape in world space, or for a hull the box round it. It must not be an arc.
// NOLINTNEXTLINE(misc-no-recursion): only once, for a hull.
Primitive in_world(const Sensor& sensor) {
  const Transform& pose = sensor.transform;
  if (const auto* box = std::get_if<Box>(&sensor.shape)) {
    return Box{product(box->size, absolute(pose.scale)), transform_point(pose, box->center), pose.rotation};
  }
  if (const auto* hull = std::get_if<Mesh>(&sensor.shape)) {
    const Bounds bounds = hull->bounds();
    return in_world({.shape = Box{bounds.high - bounds.low, center_of(bounds)}, .transform = pose});
  }
  const double scale = std::abs(pose.scale.x);
  if (const auto* sphere = std::get_if<Sphere>(&sensor.shape)) {
    return Sphere{transform_point(pose, sphere->center), sphere->radius * scale};
  }
  const auto& capsule = std::get<Capsule>(sensor.shape);
  return Capsule{transform_point(pose, capsule.a), transform_point(pose, capsule.b), capsule.radius * scale};
}

Separation separation_from(const Capsule& body, const Sensor& sensor) {
  const auto* hull = std::get_if<Mesh>(&sensor.shape);
  if (hull == nullptr) return separation(body, in_world(sensor));
  const Collider collider = make_collider(*hull, sensor.transform).value();
  const auto inside = deepest_overlap(collider, body);
  return inside ? *inside : separation(collider, body, infinity).value_or(WorldSeparation{{infinity}});
}

/// A distance and an object. Ties go to the first in the level, whatever order a search finds them in.
using UseCandidate = std::pair<double, ObjectIndex>;

bool is_sensed(const GameData& game, ObjectIndex object) {
  const Layers layers = game.sensors.find(game.compiled.entities[object].sensor)->layers;
  return !game.holds(object) && (layers & game.character().senses) != 0;
}

/// Whether a solid other than `solid` lies between the body and a point.
bool is_occluded(const GameData& game, const Capsule& body, ObjectId solid, const Vec3& point) {
  const Vec3& up = game.state.player.body.up;
  const Vec3 from = body.a + up * std::min(std::max(dot(point - body.a, up), 0.0), length(body.b - body.a));
  // The ray stops short, so that a switch which is flush with a wall is not hidden by it.
  const Vec3 to = point - normalized(point - from) * (tolerance::touch_gap * body.radius);
  const Filter others{game.character().settings.filter.layers, solid};
  return game.world.cast_ray(from, to - from, others).has_value();
}

std::optional<UseCandidate> nearest_in_sight(GameData& game) {
  const double reach = game.character().reach;
  // A long body reaches from its front.
  const CharacterSettings& settings = game.character().settings;
  CharacterState front = game.state.player.body;
  if (settings.box && !settings.box->heading) front.position += front.forward * (settings.box->front - settings.radius);
  const Capsule body = body_of(settings, front);
  std::optional<UseCandidate> nearest;
  const auto consider = [&](ObjectIndex object, ObjectId solid, double gap, const Vec3& point) {
    if (gap > reach || (nearest && UseCandidate(gap, object) > *nearest)) return;
    if (gap <= 0 || !is_occluded(game, body, solid, point)) nearest = {gap, object};
  };
  const Capsule space{body.a, body.b, body.radius + reach};
  const std::size_t count = game.within_reach.empty() ? 0 : game.world.overlap(space, game.within_reach);
  for (const WorldSeparation& near : std::span(game.within_reach).first(count)) {
    const ObjectIndex object = *game.object_of_solid(near.object);
    if (game.compiled.entities[object].is_usable) consider(object, near.object, near.distance + reach, near.point);
  }
  for (const ObjectIndex object : game.compiled.usable_sensors) {
    if (!is_sensed(game, object)) continue;
    const Separation apart = separation_from(body, *game.sensors.find(game.compiled.entities[object].sensor));
    consider(object, {}, apart.distance, apart.point);
  }
  return nearest;
}

/// The height of a sensor's centre above its position, ignoring its rotation.
double center_height(const Sensor& sensor) {
  const Sensor unturned{.shape = sensor.shape, .transform = {.scale = sensor.transform.scale}};
  return center_of(bounds_of(in_world(unturned))).y;
}

std::optional<UseCandidate> nearest_probed(GameData& game) {
  const CompiledCharacter& character = game.character();
  const ProbeReach reach{game.world,      character.settings, game.state.player.body, 1 / game.compiled.tick_rate,
                         character.reach, game.scratch};
  std::optional<UseCandidate> nearest;
  const auto consider = [&](ObjectIndex object, std::optional<double> distance) {
    if (distance && (!nearest || std::pair(*distance, object) < *nearest)) nearest = {*distance, object};
  };
  for (const ObjectIndex object : game.compiled.usable_solids) {
    for (const ObjectId part : game.compiled.entities[object].solids) consider(object, reach.to_solid(part));
  }
  for (const ObjectIndex object : game.compiled.usable_sensors) {
    if (!is_sensed(game, object)) continue;
    const Sensor& sensor = *game.sensors.find(game.compiled.entities[object].sensor);
    consider(object, reach.to_sensor(in_world(sensor), sensor.transform.position, center_height(sensor), object));
  }
  return nearest;
}

}  // namespace

std::optional<ObjectIndex> find_use_target(GameData& game) {
  const auto nearest = game.character().settings.probes ? nearest_probed(game) : nearest_in_sight(game);
  return nearest ? std::optional(nearest->second) : std::nullopt;
}

}  // namespace surefoot::game
