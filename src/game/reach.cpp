#include "game/reach.hpp"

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

/// The sensor is not an arc.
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

/// Keeps the nearest of the things that it is offered.
class Hand {
 public:
  explicit Hand(const GameData& game)
      : game_(game), body_(body_of(game.character().settings, game.state.player.body)) {}

  [[nodiscard]] const Capsule& body() const { return body_; }
  [[nodiscard]] std::optional<ObjectIndex> nearest() const { return nearest_; }

  void offer(ObjectIndex object, ObjectId solid, double gap, const Vec3& point) {
    // Ties go to the first in the level, whatever order a search finds them in.
    if (gap > game_.character().reach || (nearest_ && std::tie(gap, object) > std::tie(gap_, *nearest_))) return;
    if (gap > 0 && is_hidden(solid, point)) return;
    nearest_ = object;
    gap_ = gap;
  }

 private:
  [[nodiscard]] bool is_hidden(ObjectId solid, const Vec3& point) const {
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

void offer_solids(GameData& game, Hand& hand) {
  const double reach = game.character().reach;
  const Capsule space{hand.body().a, hand.body().b, hand.body().radius + reach};
  const std::size_t count = game.world.overlap(space, game.within_reach);
  for (const WorldSeparation& near : std::span(game.within_reach).first(count)) {
    const auto object = static_cast<ObjectIndex>(game.world.find(near.object)->options.user_data);
    if (game.setup.things[object].is_usable) hand.offer(object, near.object, near.distance + reach, near.point);
  }
}

void offer_sensors(const GameData& game, Hand& hand) {
  for (const ObjectIndex object : game.setup.usable_sensors) {
    const SensorId sensor = game.setup.things[object].sensor;
    if (game.state.sensed.holds(sensor)) continue;
    const Separation apart = separation(hand.body(), in_world(*game.sensors.find(sensor)));
    hand.offer(object, {}, apart.distance, apart.point);
  }
}

/// Above the sensor's position, as it would be if it were not turned.
double center_height(const Sensor& sensor) {
  const Sensor unturned{.shape = sensor.shape, .transform = {.scale = sensor.transform.scale}};
  return center_of(bounds_of(in_world(unturned))).y;
}

std::optional<ObjectIndex> nearest_probed(GameData& game) {
  const Character& character = game.character();
  const ProbeReach reach{game.world,      character.settings, game.state.player.body, 1 / game.setup.tick_rate,
                         character.reach, game.scratch};
  std::optional<std::pair<double, ObjectIndex>> nearest;
  const auto offer = [&](ObjectIndex object, std::optional<double> distance) {
    if (distance && (!nearest || std::pair(*distance, object) < *nearest)) nearest = {*distance, object};
  };
  for (const ObjectIndex object : game.setup.usable_solids) {
    for (const ObjectId part : game.setup.things[object].parts) offer(object, reach.to_solid(part));
  }
  for (const ObjectIndex object : game.setup.usable_sensors) {
    const SensorId id = game.setup.things[object].sensor;
    if (game.state.sensed.holds(id)) continue;
    const Sensor& sensor = *game.sensors.find(id);
    offer(object, reach.to_sensor(in_world(sensor), sensor.transform.position, center_height(sensor), object));
  }
  return nearest ? std::optional(nearest->second) : std::nullopt;
}

}  // namespace

std::optional<ObjectIndex> nearest_usable(GameData& game) {
  if (game.character().settings.probes) return nearest_probed(game);
  Hand hand(game);
  if (!game.within_reach.empty()) offer_solids(game, hand);
  offer_sensors(game, hand);
  return hand.nearest();
}

}  // namespace surefoot::game
