#ifndef SUREFOOT_C_SENSORS_H
#define SUREFOOT_C_SENSORS_H

// Sensors and their watchers. surefoot.h has the rules for every function.

#include "surefoot/c/base.h"
#include "surefoot/c/character_state.h"
#include "surefoot/c/shapes.h"

#ifdef __cplusplus
extern "C" {
#endif

/// A trigger is entered and left, a pickup is taken once, a hazard is hit or nearly missed, and a goal is reached.
/// Only the objects of a level can be checkpoints, solids, ladders or water. More may be added at the end.
enum surefoot_role {
  SUREFOOT_ROLE_TRIGGER,
  SUREFOOT_ROLE_PICKUP,
  SUREFOOT_ROLE_HAZARD,
  SUREFOOT_ROLE_GOAL,
  SUREFOOT_ROLE_CHECKPOINT,
  SUREFOOT_ROLE_SOLID,
  SUREFOOT_ROLE_LADDER,
  SUREFOOT_ROLE_WATER
};

typedef struct surefoot_sensor_options {
  uint32_t struct_size;
  /// A `surefoot_role`.
  uint32_t role;
  /// For a hazard, the gap under which a pass is a near miss. A length from 0.
  double near_miss;

  /// Without it, layer 0 alone.
  bool has_layers;
  /// The layers that the sensor is on.
  uint32_t layers;
} surefoot_sensor_options;

SUREFOOT_API surefoot_status surefoot_sensors_create(surefoot_sensors* sensors);
SUREFOOT_API surefoot_status surefoot_sensors_destroy(surefoot_sensors sensors);

/// They are numbered from 0, but one that takes the place of a removed sensor gets a large number that none has had.
/// These may be null: `transform` for none, `options` for a trigger, and `sensor`.
SUREFOOT_API surefoot_status surefoot_sensors_add(surefoot_sensors sensors, const surefoot_shape* shape,
                                                  const surefoot_transform* transform,
                                                  const surefoot_sensor_options* options, uint32_t* sensor);
/// Uses a number again, as an endless level does. The same may be null. See `surefoot_watcher_forget`.
SUREFOOT_API surefoot_status surefoot_sensors_replace(surefoot_sensors sensors, uint32_t sensor,
                                                      const surefoot_shape* shape, const surefoot_transform* transform,
                                                      const surefoot_sensor_options* options);
/// Keeps a sensor off for a watcher until it holds all these pickups. With a count of 0, they may be null.
SUREFOOT_API surefoot_status surefoot_sensors_set_needs(surefoot_sensors sensors, uint32_t sensor,
                                                        const uint32_t* pickups, size_t count);
/// A watcher that is inside it reports an exit in its next sweep, and what needed it no longer does.
SUREFOOT_API surefoot_status surefoot_sensors_remove(surefoot_sensors sensors, uint32_t sensor);
/// Lists the sensors that there are now.
SUREFOOT_API surefoot_status surefoot_sensors_get_ids(surefoot_sensors sensors, uint32_t* ids, size_t capacity,
                                                      size_t* count);

/// These six are like those of a world.
SUREFOOT_API surefoot_status surefoot_sensors_optimize(surefoot_sensors sensors);
SUREFOOT_API surefoot_status surefoot_sensors_get_transform(surefoot_sensors sensors, uint32_t sensor,
                                                            surefoot_transform* transform);
SUREFOOT_API surefoot_status surefoot_sensors_set_transform(surefoot_sensors sensors, uint32_t sensor,
                                                            const surefoot_transform* transform);
SUREFOOT_API surefoot_status surefoot_sensors_next_tick(surefoot_sensors sensors);
SUREFOOT_API surefoot_status surefoot_sensors_move_to(surefoot_sensors sensors, uint32_t sensor,
                                                      const surefoot_transform* transform);
SUREFOOT_API surefoot_status surefoot_sensors_set_movement(surefoot_sensors sensors, uint32_t sensor,
                                                           const surefoot_movement* movement);

/// Where a ray enters a sensor.
typedef struct surefoot_sensor_hit {
  /// `SUREFOOT_NONE` if nothing was found.
  uint32_t sensor;
  /// On the surface.
  surefoot_vec3 point;
  /// Of length 1, away from the surface.
  surefoot_vec3 normal;
  /// The fraction of the displacement that is free.
  double fraction;
  /// The length that is free.
  double distance;
} surefoot_sensor_hit;

/// These three meet the sensors on any of `layers` where they end this tick, whatever any watcher holds or has turned
/// off. They never meet an arc.
SUREFOOT_API surefoot_status surefoot_sensors_cast_ray(surefoot_sensors sensors, surefoot_vec3 origin,
                                                       surefoot_vec3 displacement, uint32_t layers,
                                                       surefoot_sensor_hit* hit);
SUREFOOT_API surefoot_status surefoot_sensors_cast_ray_all(surefoot_sensors sensors, surefoot_vec3 origin,
                                                           surefoot_vec3 displacement, uint32_t layers,
                                                           surefoot_sensor_hit* hits, size_t capacity, size_t* count);
/// Lists in order those that a box, a sphere or a capsule overlaps.
SUREFOOT_API surefoot_status surefoot_sensors_overlap(surefoot_sensors sensors, const surefoot_shape* shape,
                                                      uint32_t layers, uint32_t* ids, size_t capacity, size_t* count);

/// A watcher follows one character among some sensors, and remembers what it holds and is inside.
SUREFOOT_API surefoot_status surefoot_watcher_create(surefoot_sensors sensors, surefoot_watcher* watcher);
SUREFOOT_API surefoot_status surefoot_watcher_destroy(surefoot_watcher watcher);
/// From its next sweep, it meets only the sensors on any of these, and leaves any other trigger. At first it meets all.
SUREFOOT_API surefoot_status surefoot_watcher_set_layers(surefoot_watcher watcher, uint32_t layers);

/// Begins to judge the path of the character's last tick. `hit_shape` is measured from the feet with +Y up, or is null
/// for the body itself.
SUREFOOT_API surefoot_status surefoot_watcher_sweep(surefoot_watcher watcher, surefoot_character character,
                                                    const surefoot_capsule* hit_shape);
/// Gives that path's next event, so that you can act on each before the next is judged. It is a stale call if the
/// sensors have changed since the sweep began.
SUREFOOT_API surefoot_status surefoot_watcher_next(surefoot_watcher watcher, surefoot_event* event, bool* found);

SUREFOOT_API surefoot_status surefoot_watcher_is_inside(surefoot_watcher watcher, uint32_t sensor, bool* inside);
SUREFOOT_API surefoot_status surefoot_watcher_holds(surefoot_watcher watcher, uint32_t pickup, bool* held);
SUREFOOT_API surefoot_status surefoot_watcher_is_on(surefoot_watcher watcher, uint32_t sensor, bool* on);
/// Gives a pickup, or puts it back.
SUREFOOT_API surefoot_status surefoot_watcher_set_held(surefoot_watcher watcher, uint32_t pickup, bool held);
SUREFOOT_API surefoot_status surefoot_watcher_set_on(surefoot_watcher watcher, uint32_t sensor, bool on);
/// Makes one sensor as new: on, not held and not met. It ends a sweep.
SUREFOOT_API surefoot_status surefoot_watcher_forget(surefoot_watcher watcher, uint32_t sensor);
/// Call it after a teleport, so that vanishing from beside a hazard earns no near miss. It ends a sweep.
SUREFOOT_API surefoot_status surefoot_watcher_cancel_passes(surefoot_watcher watcher);

#ifdef __cplusplus
}
#endif

#endif
