#include <functional>
#include <span>
#include <variant>

#include "arguments.hpp"
#include "objects.hpp"
#include "sized_structs.hpp"
#include "values.hpp"

using namespace surefoot;
using namespace surefoot::c_api;

namespace {

SensorShape sensor_shape_from(const surefoot_shape& shape) {
  switch (shape.kind) {
    case SUREFOOT_SHAPE_BOX:
      return from_c(shape.box);
    case SUREFOOT_SHAPE_SPHERE:
      return from_c(shape.sphere);
    case SUREFOOT_SHAPE_CAPSULE:
      return from_c(shape.capsule, "capsule");
    case SUREFOOT_SHAPE_ARC:
      return Arc{shape.arc.tunnel_radius, shape.arc.span, shape.arc.tube, shape.arc.clearance};
    case SUREFOOT_SHAPE_MESH:
      return lookup(shape.mesh).mesh;
    default:
      fail(SUREFOOT_ERROR_VALUE, "kind", "a sensor must be a box, a sphere, a capsule, a convex mesh or an arc");
  }
}

Sensor sensor_from(const surefoot_shape* shape, const surefoot_transform* transform,
                   const surefoot_sensor_options* options) {
  static_assert(SUREFOOT_ROLE_GOAL == static_cast<int>(SensorRole::goal));
  Sensor sensor{.shape = sensor_shape_from(read_sized(shape, "shape")), .transform = from_optional(transform)};
  if (options == nullptr) return sensor;
  const surefoot_sensor_options given = read_sized(options, "options");
  require(given.role <= SUREFOOT_ROLE_GOAL, "role", "must be trigger, pickup, hazard or goal");
  sensor.role = static_cast<SensorRole>(given.role);
  sensor.near_miss = number_from(given.near_miss, "near_miss");
  if (given.has_layers) sensor.layers = given.layers;
  return sensor;
}

surefoot_sensor_hit sensor_hit_of(const SensorHit& hit, const Vec3& displacement) {
  return {hit.sensor, to_c(hit.point), to_c(hit.normal), hit.fraction, hit.fraction * length(displacement)};
}

template <class Change>
surefoot_status change_sensors(const char* function, surefoot_sensors sensors, const Change& change) {
  return guarded(function, [&] {
    auto& object = lookup_mutable(sensors);
    change(*object.own);
    ++object.revision;
  });
}

/// `change` returns the library's error, if any.
template <class Change>
surefoot_status change_sensor(const char* function, surefoot_sensors sensors, SensorId id, const Change& change) {
  return change_sensors(function, sensors, [&](Sensors& own) {
    lookup(sensors).require_known(id, "sensor");
    throw_if_error(change(own));
  });
}

}  // namespace

surefoot_status surefoot_sensors_create(surefoot_sensors* sensors) {
  return guarded(__func__, [&] { create_handle(sensors); });
}

surefoot_status surefoot_sensors_destroy(surefoot_sensors sensors) {
  return guarded(__func__, [&] { destroy(sensors); });
}

surefoot_status surefoot_sensors_add(surefoot_sensors sensors, const surefoot_shape* shape,
                                     const surefoot_transform* transform, const surefoot_sensor_options* options,
                                     uint32_t* sensor) {
  return change_sensors(__func__, sensors, [&](Sensors& own) {
    const SensorId id = value_or_throw(own.add(sensor_from(shape, transform, options)));
    if (sensor != nullptr) *sensor = id;
  });
}

surefoot_status surefoot_sensors_replace(surefoot_sensors sensors, uint32_t sensor, const surefoot_shape* shape,
                                         const surefoot_transform* transform, const surefoot_sensor_options* options) {
  return change_sensor(__func__, sensors, sensor,
                       [&](Sensors& own) { return own.replace(sensor, sensor_from(shape, transform, options)); });
}

surefoot_status surefoot_sensors_set_needs(surefoot_sensors sensors, uint32_t sensor, const uint32_t* pickups,
                                           size_t count) {
  return change_sensor(__func__, sensors, sensor,
                       [&](Sensors& own) { return own.set_needs(sensor, array_at(pickups, count, "pickups")); });
}

surefoot_status surefoot_sensors_remove(surefoot_sensors sensors, uint32_t sensor) {
  return change_sensors(__func__, sensors, [&](Sensors& own) {
    lookup(sensors).require_known(sensor, "sensor");
    own.remove(sensor);
  });
}

surefoot_status surefoot_sensors_get_ids(surefoot_sensors sensors, uint32_t* ids, size_t capacity, size_t* count) {
  return guarded(__func__,
                 [&] { OutputList(ids, capacity, count, "ids").fill(lookup(sensors).view.ids(), std::identity()); });
}

surefoot_status surefoot_sensors_optimize(surefoot_sensors sensors) {
  return change_sensors(__func__, sensors, [](Sensors& own) { own.optimize(); });
}

surefoot_status surefoot_sensors_get_transform(surefoot_sensors sensors, uint32_t sensor,
                                               surefoot_transform* transform) {
  return guarded(__func__, [&] {
    const auto& own = lookup(sensors);
    own.require_known(sensor, "sensor");
    deref(transform, "transform") = to_c(own.view.find(sensor)->transform);
  });
}

surefoot_status surefoot_sensors_set_transform(surefoot_sensors sensors, uint32_t sensor,
                                               const surefoot_transform* transform) {
  return change_sensor(__func__, sensors, sensor,
                       [&](Sensors& own) { return own.set_transform(sensor, from_c(deref(transform, "transform"))); });
}

surefoot_status surefoot_sensors_next_tick(surefoot_sensors sensors) {
  return change_sensors(__func__, sensors, [](Sensors& own) { own.next_tick(); });
}

surefoot_status surefoot_sensors_move_to(surefoot_sensors sensors, uint32_t sensor,
                                         const surefoot_transform* transform) {
  return change_sensor(__func__, sensors, sensor,
                       [&](Sensors& own) { return own.move_to(sensor, from_c(deref(transform, "transform"))); });
}

surefoot_status surefoot_sensors_set_movement(surefoot_sensors sensors, uint32_t sensor,
                                              const surefoot_movement* movement) {
  return change_sensor(__func__, sensors, sensor,
                       [&](Sensors& own) { return own.set_movement(sensor, from_c(deref(movement, "movement"))); });
}

surefoot_status surefoot_sensors_cast_ray(surefoot_sensors sensors, surefoot_vec3 origin, surefoot_vec3 displacement,
                                          uint32_t layers, surefoot_sensor_hit* hit) {
  return guarded(__func__, [&] {
    const Vec3 way = from_c(displacement, "displacement");
    const auto found = lookup(sensors).view.cast_ray(from_c(origin, "origin"), way, layers);
    deref(hit, "hit") = found ? sensor_hit_of(*found, way) : surefoot_sensor_hit{.sensor = SUREFOOT_NONE};
  });
}

surefoot_status surefoot_sensors_cast_ray_all(surefoot_sensors sensors, surefoot_vec3 origin,
                                              surefoot_vec3 displacement, uint32_t layers, surefoot_sensor_hit* hits,
                                              size_t capacity, size_t* count) {
  return guarded(__func__, [&] {
    const Sensors& all = lookup(sensors).view;
    const Vec3 from = from_c(origin, "origin");
    const Vec3 way = from_c(displacement, "displacement");
    const auto find = [&](std::span<SensorHit> buffer) { return all.cast_ray_all(from, way, buffer, layers); };
    const auto convert = [&](const SensorHit& hit) { return sensor_hit_of(hit, way); };
    OutputList(hits, capacity, count, "hits").fill_from_query<SensorHit>(find, convert);
  });
}

surefoot_status surefoot_sensors_overlap(surefoot_sensors sensors, const surefoot_shape* shape, uint32_t layers,
                                         uint32_t* ids, size_t capacity, size_t* count) {
  return guarded(__func__, [&] {
    const Sensors& all = lookup(sensors).view;
    const std::span<SensorId> room = array_at(ids, capacity, "ids");
    size_t& found = deref(count, "count");
    found = std::visit([&](const auto& one) { return all.overlap(one, room, layers); }, query_shape_from(shape));
  });
}
