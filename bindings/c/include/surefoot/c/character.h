#ifndef SUREFOOT_C_CHARACTER_H
#define SUREFOOT_C_CHARACTER_H

// Making characters and moving them. surefoot.h has the rules for every function.

#include "surefoot/c/base.h"
#include "surefoot/c/character_settings.h"
#include "surefoot/c/queries.h"
#include "surefoot/c/world.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Working memory for steps. Make one for each thread, for as many characters as it will step. More are only slower.
SUREFOOT_API surefoot_status surefoot_scratch_create(size_t characters, surefoot_scratch* scratch);
SUREFOOT_API surefoot_status surefoot_scratch_destroy(surefoot_scratch scratch);

typedef struct surefoot_placement {
  /// The lowest point of the body.
  surefoot_vec3 position;
  /// All zero stands for +Y.
  surefoot_vec3 up;
  /// Degrees about the up direction. With +Y up, 0 is +Z and 90 is +X.
  double facing;
} surefoot_placement;

/// A character at rest. In overlap it is pushed out the short way, or else is stuck. It is not tied to the world.
SUREFOOT_API surefoot_status surefoot_character_create(surefoot_world world,
                                                       const surefoot_character_settings* settings,
                                                       const surefoot_placement* placement,
                                                       surefoot_character* character);
SUREFOOT_API surefoot_status surefoot_character_destroy(surefoot_character character);
/// Teleports it, as if it had been made there. That is its spawn from then on.
SUREFOOT_API surefoot_status surefoot_character_place(surefoot_character character, surefoot_world world,
                                                      const surefoot_placement* placement, surefoot_scratch scratch);
/// Puts it at rest somewhere else. It keeps its spawn, its facing, the buttons that are held and its modes' states.
SUREFOOT_API surefoot_status surefoot_character_teleport(surefoot_character character, surefoot_world world,
                                                         surefoot_vec3 position, surefoot_scratch scratch);

SUREFOOT_API surefoot_status surefoot_character_get_settings(surefoot_character character,
                                                             surefoot_character_settings* settings);
SUREFOOT_API surefoot_status surefoot_character_set_settings(surefoot_character character,
                                                             const surefoot_character_settings* settings);
/// Sets the layers of the settings' filter, and adds a list and a callback, which new settings and `place` leave alone.
/// The list is copied, and the callback and `user_data` are kept. To start inside what it ignores, `place` it after.
SUREFOOT_API surefoot_status surefoot_character_set_filter(surefoot_character character,
                                                           const surefoot_query_filter* filter);
/// For a small change in every tick, such as wind. For a knock-back, use `surefoot_character_launch`.
SUREFOOT_API surefoot_status surefoot_character_set_velocity(surefoot_character character, surefoot_vec3 velocity);
/// The body's axis, against which gravity pulls. It may be changed before any tick.
SUREFOOT_API surefoot_status surefoot_character_set_up(surefoot_character character, surefoot_vec3 up);
/// The direction along which `kill_y` is measured. Making or placing a character sets it to the placement's `up`.
SUREFOOT_API surefoot_status surefoot_character_set_kill_axis(surefoot_character character, surefoot_vec3 axis);
/// Where it goes when it falls below `kill_y`.
SUREFOOT_API surefoot_status surefoot_character_set_spawn(surefoot_character character, surefoot_vec3 position);

/// A move that lies on top of the active mode for a time, with no gravity and no steering, such as a dash or a shove.
/// It ends at the velocity that the stick or the mode then asks for.
typedef struct surefoot_timed_move {
  /// In world axes, relative to the ground.
  surefoot_vec3 velocity;
  /// From 0.
  double time;
} surefoot_timed_move;

/// Gives the body a velocity in world axes, with which it flies from the next step. It ends the active mode and the
/// timed move.
SUREFOOT_API surefoot_status surefoot_character_launch(surefoot_character character, surefoot_vec3 velocity);
/// Makes the next step jump by `height`, a length above 0, on the ground or in the air. It ends the active mode and the
/// timed move. If the jump button is down in that step, letting go of it cuts the jump short.
SUREFOOT_API surefoot_status surefoot_character_jump(surefoot_character character, double height);
/// Replaces the timed move.
SUREFOOT_API surefoot_status surefoot_character_start_move(surefoot_character character,
                                                           const surefoot_timed_move* move);

/// What the player asks for during one tick.
typedef struct surefoot_input {
  uint32_t struct_size;
  /// A jump starts when this goes from false to true, and is cut short when it goes back.
  bool jump;
  bool crouch;
  bool walk;
  /// Only for a game: uses the nearest thing in reach when it goes from false to true.
  bool use;
  /// In world axes, as a fraction of the speed. It is made perpendicular to up and clamped to length 1.
  surefoot_vec3 move;
  /// Without it, the body faces the way that it moves.
  bool has_facing;
  double facing;

  /// Only for your own modes: a direction in world axes, such as the way that the camera looks.
  surefoot_vec3 aim;
  /// Only for your own modes: one bit for each of 8 more buttons.
  uint32_t buttons;
  /// It needs a `sprint_speed`.
  bool sprint;
  /// A dash starts when this goes from false to true, if the settings have one.
  bool dash;
} surefoot_input;

/// Plays a tick of running, jumping, crouching and falling, and of the character's movement modes. It allocates only to
/// keep more than any tick before it.
SUREFOOT_API surefoot_status surefoot_character_step(surefoot_character character, surefoot_world world,
                                                     const surefoot_input* input, double dt, surefoot_scratch scratch);

enum surefoot_relative_to {
  /// Moving ground and belts carry the body as well. In the air, the velocity of the last ground is added.
  SUREFOOT_RELATIVE_TO_GROUND,
  /// Nothing is added, though moving solids still push.
  SUREFOOT_RELATIVE_TO_WORLD
};

enum surefoot_ground_snap {
  /// The body follows the ground down slopes and steps, and leaves it by rising more than a small bob does.
  SUREFOOT_GROUND_SNAP_AUTOMATIC,
  /// It follows the ground, and never leaves it by rising.
  SUREFOOT_GROUND_SNAP_ALWAYS,
  /// It does not follow the ground down, and any rise leaves it.
  SUREFOOT_GROUND_SNAP_NEVER
};

/// One tick's move, for a game or a mode that owns the velocity. Zero is the default of every field.
typedef struct surefoot_drive_request {
  /// In world axes, per second.
  surefoot_vec3 velocity;
  /// A `surefoot_relative_to`.
  uint32_t relative_to;
  /// A `surefoot_ground_snap`.
  uint32_t snap;
  /// An acceleration from 0, which acts while the body is in the air.
  double gravity;
  /// Without it, the height stays as it is.
  bool has_height;
  /// It is clamped to the range from `crouch_height` to the whole height. The body grows only where there is room.
  double height;
  /// The way to face, in world axes. With zero, the body faces the way that it moves.
  surefoot_vec3 forward;
  /// An object that carries the body in place of its ground, such as a ladder. `velocity` is then relative to it.
  surefoot_object anchor;
} surefoot_drive_request;

/// Plays a tick in which you own the velocity. It collides and slides, climbs steps and rides platforms as a step does.
/// It runs no modes, and ends the active one.
SUREFOOT_API surefoot_status surefoot_character_drive(surefoot_character character, surefoot_world world,
                                                      const surefoot_drive_request* request, double dt,
                                                      surefoot_scratch scratch);
/// The same by a displacement, with no gravity. It is relative to the ground that the body stands on, and in the air to
/// the world.
SUREFOOT_API surefoot_status surefoot_character_move(surefoot_character character, surefoot_world world,
                                                     surefoot_vec3 displacement, double dt, surefoot_scratch scratch);

#ifdef __cplusplus
}
#endif

#endif
