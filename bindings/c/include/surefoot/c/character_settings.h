#ifndef SUREFOOT_C_CHARACTER_SETTINGS_H
#define SUREFOOT_C_CHARACTER_SETTINGS_H

// A character's body and abilities. surefoot.h has the rules for every function.

#include "surefoot/c/base.h"
#include "surefoot/c/queries.h"

#ifdef __cplusplus
extern "C" {
#endif

enum surefoot_mover {
  SUREFOOT_MOVER_CAPSULE,
  /// A box that is moved by probes, as on an old console.
  SUREFOOT_MOVER_PROBES,
  /// A flat-bottomed box that walks, jumps and climbs as a capsule does.
  SUREFOOT_MOVER_BOX
};

typedef struct surefoot_dash_settings {
  /// A length above 0.
  double distance;
  /// A time above 0.
  double time;
  /// From the start of one dash until the next may start. A time from 0.
  double cooldown;
} surefoot_dash_settings;

typedef struct surefoot_wall_jump_settings {
  /// Away from the wall. A speed from 0.
  double speed;
  /// The fastest fall of a body that presses on a wall. A speed from 0.
  double slide_speed;
} surefoot_wall_jump_settings;

/// A body and its abilities. Start from `surefoot_character_settings_for_height`, and change what you need.
typedef struct surefoot_character_settings {
  uint32_t struct_size;
  /// A `surefoot_mover`.
  uint32_t mover;
  /// The whole body. A length above 0.
  double height;
  /// A length above 0, up to half the height.
  double radius;
  /// A length from twice the radius to the height.
  double crouch_height;
  /// The tallest ledge that is climbed without a jump. A length from 0 to half the height.
  double step_height;
  /// The steepest ground that can be stood on. Degrees, from 0 to 89.
  double max_slope;
  /// A speed along the ground, from 0.
  double run_speed;
  /// A speed along the ground, from 0.
  double walk_speed;
  /// A speed along the ground, from 0.
  double crouch_speed;
  /// The time to reach the running speed from rest. From 0, which means at once.
  double run_up_time;
  /// How hard the body steers in the air, as a fraction of how it does on the ground. From 0 to 1.
  double air_control;
  /// An acceleration against the up direction, from 0.
  double gravity;
  /// A speed above 0. It may be infinite.
  double max_fall_speed;
  /// The apex of a held jump. A length from 0.
  double jump_height;
  /// The fraction of its upward speed that a jump keeps when the button is let go. From 0 to 1.
  double jump_cut;
  /// For how long after running off an edge a jump still works. A time from 0.
  double coyote_time;
  /// For how long before landing a press of the button is remembered. A time from 0.
  double jump_buffer_time;
  /// A body that falls below this, along its `kill_axis`, goes back to its spawn. It may be minus infinity.
  double kill_y;
  /// The objects that block the body.
  surefoot_filter filter;

  /// For either box: from the body's axis to each side. From a thousandth of the height to 1,000 times it.
  double half_width;
  /// For either box: from the body's axis to its front, in the same range.
  double front;
  /// For either box: from the body's axis to its back, in the same range.
  double back;
  /// For probe locomotion: the origin's height above the feet. A length from 0 to the height.
  double origin_height;
  /// For probe locomotion: the distance covered in one tick at a speed of 1. A length above 0.
  double speed_unit;
  /// For probe locomotion: how much further the probes reach for each unit of speed. A length from 0.
  double probe_factor;
  /// For probe locomotion: above 0, each tick ends on a multiple of it where that is safe. A length from 0.
  double grid;
  /// For probe locomotion: the rise in the first tick of a jump from a run. With 0, all jumps are alike.
  double running_jump_up;
  /// For probe locomotion: that jump's forward distance in each tick, for each unit of speed. A length from 0.
  double running_jump_forward;
  /// For probe locomotion: multiplies both. Above 0.
  double running_jump_scale;

  /// The speed on a ladder, from 0.
  double climb_speed;
  /// The speed in water, from 0.
  double swim_speed;
  /// The speed while `sprint` is held. From 0, which means that there is no sprint.
  double sprint_speed;
  /// How far above its feet a body in the air can catch a ledge and climb onto it. A length from 0 to 16 times the
  /// height.
  double mantle_height;
  /// How many more jumps there are before the next landing. From 0 to 1,000.
  uint32_t air_jumps;
  /// Each of the next four fields is read only if its flag is set.
  bool has_braking_time, has_air_drag, has_dash, has_wall_jump;
  /// The time to stop from the running speed. From 0, which means at once. Without it, `run_up_time`.
  double braking_time;
  /// How hard the body brakes in the air when the stick is let go, as a fraction of how it does on the ground. From 0
  /// to 1. Without it, `air_control`.
  double air_drag;
  surefoot_dash_settings dash;
  /// It gives the wall slide too.
  surefoot_wall_jump_settings wall_jump;
  /// Without it, a box turns with the facing wherever there is room.
  bool has_heading;
  /// For the box without probes: holds it to one heading, whichever way the body faces. Degrees, from -360 to 360.
  double heading;
} surefoot_character_settings;

/// Lengths, speeds and gravity in proportion to the height, for a `surefoot_mover`.
SUREFOOT_API surefoot_status surefoot_character_settings_for_height(double height, uint32_t mover,
                                                                    surefoot_character_settings* settings);

#ifdef __cplusplus
}
#endif

#endif
