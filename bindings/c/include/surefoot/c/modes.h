#ifndef SUREFOOT_C_MODES_H
#define SUREFOOT_C_MODES_H

// A game's own movement modes. surefoot.h has the rules for every function.

#include "surefoot/c/base.h"
#include "surefoot/c/character.h"
#include "surefoot/c/character_state.h"
#include "surefoot/c/world.h"

#ifdef __cplusplus
extern "C" {
#endif

// A mode reads its own state, the input and what the body touches, and asks for a move. The controller makes that move
// by sweeps, so no mode can put the body inside a solid. In each tick the modes are called in order of priority: yours
// first, and then the built-in ones.

/// The button that is bit n of an input's `buttons` is `SUREFOOT_BUTTON_FIRST_OWN + n`.
enum surefoot_button {
  SUREFOOT_BUTTON_JUMP,
  SUREFOOT_BUTTON_CROUCH,
  SUREFOOT_BUTTON_WALK,
  SUREFOOT_BUTTON_SPRINT,
  SUREFOOT_BUTTON_DASH,
  SUREFOOT_BUTTON_FIRST_OWN
};

/// What the modes ask for in one tick. They all write to the same one. A number that is out of its range makes the step
/// fail and change nothing.
typedef struct surefoot_mode_request {
  /// These start as the settings' own, and change how the body walks and falls in this tick.
  double run_speed, gravity, max_fall_speed, air_control;
  /// Multiplies the speeds of running, walking and crouching. From 0.
  double speed_scale;
  /// Each of the fields after these is read only if its flag is set.
  bool has_drive, has_launch, has_jump_height, has_timed_move, has_event;
  /// Takes the place of walking and falling. An input's facing comes before its `forward`.
  surefoot_drive_request drive;
  /// These three are as `surefoot_character_launch`, `_jump` and `_start_move`, but leave the active mode as it is.
  surefoot_vec3 launch;
  double jump_height;
  surefoot_timed_move timed_move;
  /// `SUREFOOT_EVENT_JUMPED` or `SUREFOOT_EVENT_DASHED`, to report as the tick begins.
  uint32_t event;
} surefoot_mode_request;

/// What a mode sees of one tick. It lasts until the callback returns. Write only to `state`, `consume_jump` and
/// `request`.
typedef struct surefoot_mode_tick {
  uint32_t struct_size;
  /// Bit n is set if the `surefoot_button` n has gone down in this tick.
  uint32_t pressed;
  /// Queries see moving solids where they end this tick.
  surefoot_world world;
  /// The one that is being stepped, from which its settings can be read.
  surefoot_character character;
  /// As the last tick left it.
  const surefoot_character_state* body;
  /// Its `use` is always false.
  const surefoot_input* input;
  /// This mode's state in this character, aligned to 8 bytes.
  void* state;
  /// The name of the mode that has become active in this tick so far, or null.
  const char* active_mode;
  double dt;
  /// The input's `move`, laid across the up direction and clamped to length 1.
  surefoot_vec3 stick;
  /// The way that the input says to face, or else the way that the body does.
  surefoot_vec3 forward;
  /// This mode was the active one in the last tick.
  bool was_active;
  /// A launch or a jump has just taken the body off an anchor. A mode that takes hold should not enter meanwhile.
  bool was_released;
  /// Jump has gone down in this tick, or within `jump_buffer_time` with nothing come of it.
  bool wants_jump;
  /// Walking would jump now: the body is on the ground, or within `coyote_time` of it.
  bool can_jump_from_ground;
  /// Set it to use the press of jump up, so that neither walking nor a later mode acts on it.
  bool consume_jump;
  surefoot_mode_request request;
} surefoot_mode_tick;

/// A callback may read and query. A call from it that would change or destroy something gives
/// `SUREFOOT_ERROR_READ_ONLY`. It must give the same answer for the same tick, or replays and rollback will differ.
typedef void (*surefoot_mode_callback)(void* user_data, surefoot_mode_tick* tick);
typedef bool (*surefoot_mode_test_callback)(void* user_data, surefoot_mode_tick* tick);
typedef void (*surefoot_mode_release_callback)(void* user_data);

enum surefoot_hint_time {
  /// The button is held from the run-up until the landing.
  SUREFOOT_HINT_THROUGHOUT,
  /// It is pressed at the top of the jump or on the way down.
  SUREFOOT_HINT_FALLING,
  /// The same, while the body touches a wall.
  SUREFOOT_HINT_ON_WALL
};

/// Tells the planner of a button that is worth pressing during a jump.
typedef struct surefoot_button_hint {
  /// A `surefoot_button`.
  uint32_t button;
  /// A `surefoot_hint_time`.
  uint32_t when;
  /// How often it can be pressed before the next landing. From 1.
  uint32_t count;
  /// For how long to hold it. With 0, until the body falls again.
  double hold_time;
  /// For how long to wait after it has been used, before it is counted on again. From 0.
  double cooldown;
} surefoot_button_hint;

/// Only the name is needed. The callbacks and `user_data` are kept, and the rest is copied.
typedef struct surefoot_mode_definition {
  uint32_t struct_size;
  /// The body can stay in it without falling, as on a ladder. Such a mode restores the air jumps.
  bool holds_body_up;
  /// Letters, digits and underscores.
  const char* name;
  /// Called in every tick, for timers and for what needs no control of the body, such as a second jump.
  surefoot_mode_callback update;
  /// The test for entering and staying. It is asked after `update`, unless an earlier mode has said yes.
  surefoot_mode_test_callback is_active;
  /// Called if it said yes, to write the request.
  surefoot_mode_callback move;
  /// Called once, when the mode's handle has been destroyed and no character, level or game has the mode any more.
  surefoot_mode_release_callback release;
  /// It serves every character and thread, so all that changes belongs in the state.
  void* user_data;
  /// The bytes that each character keeps for the mode, and that snapshots save. At most 128.
  size_t state_size;
  /// What the state starts as, also after a respawn or a change of the character's modes. Null for all zero.
  const void* initial_state;
  const surefoot_button_hint* hints;
  size_t hint_count;
} surefoot_mode_definition;

SUREFOOT_API surefoot_status surefoot_mode_create(const surefoot_mode_definition* definition, surefoot_mode* mode);
/// The characters, levels and games that have the mode keep it.
SUREFOOT_API surefoot_status surefoot_mode_destroy(surefoot_mode mode);

/// Replaces its own modes, in order of priority. There may be 16, each with a name of its own. Their states, each
/// rounded up to 8 bytes, may take 128 together.
SUREFOOT_API surefoot_status surefoot_character_set_modes(surefoot_character character, const surefoot_mode* modes,
                                                          size_t count);
/// Copies the state of its own mode of that name, as for drawing a fuel gauge. `size` must be the mode's `state_size`.
SUREFOOT_API surefoot_status surefoot_character_get_mode_state(surefoot_character character, const char* name,
                                                               void* state, size_t size);

/// Where a point that is fixed to an object as the tick begins will be when it ends. One that is gone carries nothing.
SUREFOOT_API surefoot_status surefoot_mode_tick_get_carried(const surefoot_mode_tick* tick,
                                                            const surefoot_object* object, surefoot_vec3 point,
                                                            surefoot_vec3* carried);

/// A volume where it is as the tick begins.
typedef struct surefoot_volume_box {
  surefoot_object object;
  surefoot_vec3 center;
  surefoot_vec3 half_size;
  /// Its own axes, of length 1.
  surefoot_vec3 x, y, z;
} surefoot_volume_box;

/// Lists the volumes of one `surefoot_volume` that the body touches, or is within `margin` of.
SUREFOOT_API surefoot_status surefoot_mode_tick_get_touched(const surefoot_mode_tick* tick, uint32_t kind,
                                                            double margin, surefoot_volume_box* volumes,
                                                            size_t capacity, size_t* count);

#ifdef __cplusplus
}
#endif

#endif
