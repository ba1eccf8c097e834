#include "game/use_target.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <tuple>
#include <utility>

#include "base/linear.hpp"
#include "base/tolerances.hpp"
#include "character/locomotion/probe_reach.hpp"

namespace surefoot::game {
namespace {

/// A sensor's shape in world space. It must not be an arc.
Primitive in_world(const Sensor& sensor) {
  const Transform& pose = sensor.transform;
  if (const auto* box = std::get_if<Box>(&sensor.shape)) {
    return Box{product(box->size, absolute(pose.scale)), transform_point(pose, box->center), pose.rotation};
  }
  const double scale = std::abs(pose.scale.x);
  if (const auto* sphere = std::get_if<Sphere>(&sensor.shape)) {
    return Sphere{transform_point(pose, sphere->center), sphere->radius * scale};
  }
  const auto& capsule = std::get<Capsule>(sensor.shape);
  return Capsule{transform_point(pose, capsule.a), transform_point(pose, capsule.b), capsule.radius * scale};
}

/// Keeps the nearest candidate that is within reach and in line of sight.
class UseTargetSelector {
 public:
  explicit UseTargetSelector(const GameData& game)
      : game_(game), body_(body_of(game.character().settings, game.state.player.body)) {}

  [[nodiscard]] const Capsule& body() const { return body_; }
  [[nodiscard]] std::optional<ObjectIndex> nearest() const { return nearest_; }

  void consider(ObjectIndex object, ObjectId solid, double gap, const Vec3& point) {
    // Ties go to the first in the level, whatever order a search finds them in.
    if (gap > game_.character().reach || (nearest_ && std::tie(gap, object) > std::tie(gap_, *nearest_))) return;
    if (gap > 0 && is_occluded(solid, point)) return;
    nearest_ = object;
    gap_ = gap;
  }

 private:
  [[nodiscard]] bool is_occluded(ObjectId solid, const Vec3& point) const {
    const Vec3& up = game_.state.player.body.up;
    const Vec3 from = body_.a + up * std::min(std::max(dot(point - body_.a, up), 0.0), length(body_.b - body_.a));
    // The ray stops short, so that a switch which is flush with a wall is not hidden by it.
    const Vec3 to = point - normalized(point - from) * (tolerance::touch_gap * body_.radius);
    const Filter others{game_.character().settings.filter.layers, solid};
    return game_.world.cast_ray(from, to - from, others).has_value();
  }

  const GameData& game_;
  Capsule body_;
  std::optional<ObjectIndex> nearest_;
  double gap_ = infinity;
};

void consider_solids(GameData& game, UseTargetSelector& selector) {
  const double reach = game.character().reach;
  const Capsule space{selector.body().a, selector.body().b, selector.body().radius + reach};
  const std::size_t count = game.world.overlap(space, game.within_reach);
  for (const WorldSeparation& near : std::span(game.within_reach).first(count)) {
    const ObjectIndex object = *game.object_of_solid(near.object);
    if (game.compiled.entities[object].is_usable)
      selector.consider(object, near.object, near.distance + reach, near.point);
  }
}

void consider_sensors(const GameData& game, UseTargetSelector& selector) {
  for (const ObjectIndex object : game.compiled.usable_sensors) {
    if (game.holds(object)) continue;
    const SensorId sensor = game.compiled.entities[object].sensor;
    const Separation apart = separation(selector.body(), in_world(*game.sensors.find(sensor)));
    selector.consider(object, {}, apart.distance, apart.point);
  }
}

/// The height of a sensor's centre above its position, ignoring its rotation.
double center_height(const Sensor& sensor) {
  const Sensor unturned{.shape = sensor.shape, .transform = {.scale = sensor.transform.scale}};
  return center_of(bounds_of(in_world(unturned))).y;
}

std::optional<ObjectIndex> find_probed_target(GameData& game) {
  const CompiledCharacter& character = game.character();
  const ProbeReach reach{game.world,      character.settings, game.state.player.body, 1 / game.compiled.tick_rate,
                            character.reach, game.scratch};
  std::optional<std::pair<double, ObjectIndex>> nearest;
  const auto consider = [&](ObjectIndex object, std::optional<double> distance) {
    if (distance && (!nearest || std::pair(*distance, object) < *nearest)) nearest = {*distance, object};
  };
  for (const ObjectIndex object : game.compiled.usable_solids) {
    for (const ObjectId part : game.compiled.entities[object].solids) consider(object, reach.to_solid(part));
  }
  for (const ObjectIndex object : game.compiled.usable_sensors) {
    if (game.holds(object)) continue;
    const Sensor& sensor = *game.sensors.find(game.compiled.entities[object].sensor);
    consider(object, reach.to_sensor(in_world(sensor), sensor.transform.position, center_height(sensor), object));
  }
  return nearest ? std::optional(nearest->second) : std::nullopt;
}

}  // namespace

std::optional<ObjectIndex> find_use_target(GameData& game) {
  if (game.character().settings.probes) return find_probed_target(game);
  UseTargetSelector selector(game);
  if (!game.within_reach.empty()) consider_solids(game, selector);
  consider_sensors(game, selector);
  return selector.nearest();
}

}  // namespace surefoot::game
