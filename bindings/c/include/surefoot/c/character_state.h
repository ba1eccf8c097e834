#ifndef SUREFOOT_C_CHARACTER_STATE_H
#define SUREFOOT_C_CHARACTER_STATE_H

// A character's state, and the results of a tick. surefoot.h has the rules for every function.

#include "surefoot/c/base.h"
#include "surefoot/c/character.h"
#include "surefoot/c/world.h"

#ifdef __cplusplus
extern "C" {
#endif

/// What holds a body up.
typedef struct surefoot_ground {
  surefoot_object object;
  uint32_t triangle;
  surefoot_vec3 point;
  /// From that point towards the body. On the edge of a stair it leans.
  surefoot_vec3 normal;
  /// The normal of the surface as it is walked, which is level on stairs.
  surefoot_vec3 surface_normal;
  /// How far below the position to draw the feet, so that they stand on the visible ground.
  double foot_drop;
} surefoot_ground;

/// A surface too steep to stand on, which a body has run into and still touches.
typedef struct surefoot_wall {
  surefoot_object object;
  uint32_t triangle;
  surefoot_vec3 point;
  /// From the surface towards the body.
  surefoot_vec3 normal;
} surefoot_wall;

typedef struct surefoot_character_state {
  uint32_t struct_size;
  bool grounded;
  /// It overlaps a solid, and there is no short way out.
  bool stuck;
  /// A moving solid has squeezed into it.
  bool crushed;
  /// The last tick ran out of collide-and-slide iterations, and stopped early at a safe place.
  bool cut_short;
  /// The lowest point of the body.
  surefoot_vec3 position;
  surefoot_vec3 velocity;
  surefoot_vec3 up;
  surefoot_vec3 forward;
  double facing;
  /// Less than the setting while it crouches.
  double height;
  /// How many degrees its ground turned it in the last step. For a game's player it is 0.
  double turn;
  /// All zero unless it is grounded.
  surefoot_ground ground;
  /// The lengths of the last tick's lists.
  uint32_t event_count, contact_count, leg_count;

  /// The part of `velocity` that comes from a moving platform or a belt. In the air it is that of the last ground.
  surefoot_vec3 ground_velocity;
  /// All zero if there is none.
  surefoot_wall wall;
  /// The moving solid that pushed the body in the last tick, or all zero.
  surefoot_object pushed_by;
  /// How much of the last tick's rise was a step up, or down if it is negative. Slopes, jumps and lifts add nothing.
  double step_rise;
  /// The sum of `step_rise` since the body was placed. A first-person camera smooths it.
  double stepped;
  /// What is left of the timed move. Its time is 0 if there is none.
  surefoot_timed_move timed_move;
  /// It is on the ground, or in a mode that holds it up, as a ladder or water does.
  bool supported;
  /// The direction along which `kill_y` is measured, of length 1. It does not follow `up`.
  surefoot_vec3 kill_axis;
} surefoot_character_state;

SUREFOOT_API surefoot_status surefoot_character_get_state(surefoot_character character,
                                                          surefoot_character_state* state);
/// The name of the active movement mode, such as "ladder" or "swim", or else "ground" or "air".
SUREFOOT_API surefoot_status surefoot_character_get_mode_name(surefoot_character character, char* name, size_t capacity,
                                                              size_t* length);

/// How the ground rises from the body's back to its front, in degrees, for drawing a long body along it. It is 0 in the
/// air. It casts two rays.
SUREFOOT_API surefoot_status surefoot_character_get_ground_pitch(surefoot_character character, surefoot_world world,
                                                                 double* pitch);

/// More may be added at the end.
enum surefoot_stop_reason {
  /// Something upright, with no top within the body's height.
  SUREFOOT_STOP_WALL,
  /// These three compare a height, an angle and a headroom with `step_height`, `max_slope` and the body's height.
  SUREFOOT_STOP_HIGH_STEP,
  SUREFOOT_STOP_STEEP_SLOPE,
  SUREFOOT_STOP_LOW_CEILING,
  /// A probe has touched a box.
  SUREFOOT_STOP_PROBE
};

/// What is in a body's way. If nothing, it is all zero, as `object.generation` shows.
typedef struct surefoot_stop {
  surefoot_object object;
  uint32_t triangle;
  /// A `surefoot_stop_reason`.
  uint32_t reason;
  surefoot_vec3 point;
  /// The height, the angle or the headroom that was found. It is 0 for a wall or a probe.
  double measured;
  /// The most that the body can climb, or the least that it needs.
  double limit;
} surefoot_stop;

/// What blocked the last tick's move. A body that slides along a wall is blocked by it too. It casts a few rays.
SUREFOOT_API surefoot_status surefoot_character_why_stopped(surefoot_character character, surefoot_world world,
                                                            surefoot_stop* stop);
/// Such as "a step of 0.297, and step_height is 0.272", or an empty text for nothing. It writes as
/// `surefoot_mesh_get_material` does.
SUREFOOT_API surefoot_status surefoot_stop_describe(const surefoot_stop* stop, char* text, size_t capacity,
                                                    size_t* length);

/// More may be added at the end. The first six and a dash are a body's, the next six a sensor's, and a game has them
/// all.
enum surefoot_event_type {
  SUREFOOT_EVENT_JUMPED,
  SUREFOOT_EVENT_LANDED,
  SUREFOOT_EVENT_CEILING,
  SUREFOOT_EVENT_STUCK,
  SUREFOOT_EVENT_RESPAWN,
  SUREFOOT_EVENT_CRUSHED,
  SUREFOOT_EVENT_ENTER,
  SUREFOOT_EVENT_EXIT,
  SUREFOOT_EVENT_PICKUP,
  SUREFOOT_EVENT_HIT,
  SUREFOOT_EVENT_NEAR_MISS,
  SUREFOOT_EVENT_GOAL,
  SUREFOOT_EVENT_CHECKPOINT,
  SUREFOOT_EVENT_USE,
  SUREFOOT_EVENT_SWAP,
  SUREFOOT_EVENT_DASHED
};

/// The name that traces use, such as "near_miss", or "unknown".
SUREFOOT_API const char* surefoot_event_name(uint32_t type);

typedef struct surefoot_event {
  /// A `surefoot_event_type`.
  uint32_t type;
  /// From a watcher, the sensor. In a game, the object's index in the level. Otherwise `SUREFOOT_NONE`.
  uint32_t index;
  /// From a step, what was landed on or bumped, or the moving solid that crushes.
  surefoot_object object;
  /// From a step, what the body is crushed against.
  surefoot_object other;
  /// When it happened, as a fraction of the tick.
  double fraction;
  /// For a near miss, the least gap of the pass.
  double clearance;
} surefoot_event;

/// A surface that the body ran into or stands on.
typedef struct surefoot_contact {
  surefoot_object object;
  uint32_t triangle;
  surefoot_vec3 point;
  /// From the surface towards the body.
  surefoot_vec3 normal;
  /// How fast the body was closing on the surface.
  double impact_speed;
  /// When it was met, as a fraction of the tick.
  double fraction;
} surefoot_contact;

/// A segment of the path of the body's position, between two fractions of the tick.
typedef struct surefoot_leg {
  surefoot_vec3 from, to;
  double begin, end;
} surefoot_leg;

/// These three list what happened in the character's last tick, in order of time.
SUREFOOT_API surefoot_status surefoot_character_get_events(surefoot_character character, surefoot_event* events,
                                                           size_t capacity, size_t* count);
SUREFOOT_API surefoot_status surefoot_character_get_contacts(surefoot_character character, surefoot_contact* contacts,
                                                             size_t capacity, size_t* count);
SUREFOOT_API surefoot_status surefoot_character_get_legs(surefoot_character character, surefoot_leg* legs,
                                                         size_t capacity, size_t* count);
/// One for each leg: from the middle of the straight line to the middle of the path, which is a parabola. It is zero
/// except in a jump or a fall, and on turning ground.
SUREFOOT_API surefoot_status surefoot_character_get_leg_bulges(surefoot_character character, surefoot_vec3* bulges,
                                                               size_t capacity, size_t* count);
/// One for each event. For a landing it is how fast the body came down, relative to what it landed on, and otherwise 0.
SUREFOOT_API surefoot_status surefoot_character_get_event_speeds(surefoot_character character, double* speeds,
                                                                 size_t capacity, size_t* count);

#ifdef __cplusplus
}
#endif

#endif
