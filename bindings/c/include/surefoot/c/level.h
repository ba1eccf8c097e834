#ifndef SUREFOOT_C_LEVEL_H
#define SUREFOOT_C_LEVEL_H

// Levels and games. surefoot.h has the rules for every function.

#include "surefoot/c/base.h"
#include "surefoot/c/camera.h"
#include "surefoot/c/character.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Reads a level document, or takes a model as a level. Models are not opened until a world or a game is made.
SUREFOOT_API surefoot_status surefoot_level_load(const char* path, surefoot_level* level);
/// The level keeps the source, and reads its models and height maps from it too.
SUREFOOT_API surefoot_status surefoot_level_load_from(surefoot_files files, const char* path, surefoot_level* level);
/// Reads a document from memory, as if it came from `path`, from whose folder its models are found.
SUREFOOT_API surefoot_status surefoot_level_parse(const char* text, size_t length, const char* path,
                                                  surefoot_level* level);
SUREFOOT_API surefoot_status surefoot_level_destroy(surefoot_level level);
/// Changes where the level's models and height maps are read from, as after `surefoot_level_parse`.
SUREFOOT_API surefoot_status surefoot_level_set_files(surefoot_level level, surefoot_files files);
/// The models and height maps that making a world or a game reads, in the form of `surefoot_mesh_list_files`.
SUREFOOT_API surefoot_status surefoot_level_list_files(surefoot_level level, char* paths, size_t capacity,
                                                       size_t* length);
/// Where the player's feet start.
SUREFOOT_API surefoot_status surefoot_level_set_spawn(surefoot_level level, surefoot_vec3 position);
/// Replaces the modes that games of the level have. A character has those that its `modes` names, or else all.
SUREFOOT_API surefoot_status surefoot_level_set_modes(surefoot_level level, const surefoot_mode* modes, size_t count);
/// A world of the level's solids and volumes as they are at tick 0, for characters of your own.
SUREFOOT_API surefoot_status surefoot_level_build_world(surefoot_level level, surefoot_world* world);

/// A game plays a level, with its moving platforms, sensors and rules. It does not need the level after this.
SUREFOOT_API surefoot_status surefoot_game_start(surefoot_level level, surefoot_game* game);
/// Another game of the same level at the same tick, as for another thread.
SUREFOOT_API surefoot_status surefoot_game_clone(surefoot_game game, surefoot_game* copy);
/// Its world, its sensors and its player go with it.
SUREFOOT_API surefoot_status surefoot_game_destroy(surefoot_game game);

/// Plays one tick. The player then has its events, contacts and legs.
SUREFOOT_API surefoot_status surefoot_game_tick(surefoot_game game, const surefoot_input* input);

typedef struct surefoot_game_state {
  uint32_t struct_size;
  /// How many objects the level has.
  uint32_t object_count;
  /// These two are the game's own. They can be read and queried, but not changed or destroyed.
  surefoot_world world;
  surefoot_character player;
  uint64_t ticks;
  int64_t score;
  /// Ticks a second.
  double tick_rate;
  bool has_reached_goal;
} surefoot_game_state;

SUREFOOT_API surefoot_status surefoot_game_get_state(surefoot_game game, surefoot_game_state* state);
/// The game's own, which can be queried and drawn, but not changed or destroyed.
SUREFOOT_API surefoot_status surefoot_game_get_sensors(surefoot_game game, surefoot_sensors* sensors);
/// The index of the level's object that one of those sensors belongs to.
SUREFOOT_API surefoot_status surefoot_game_get_sensor_object(surefoot_game game, uint32_t sensor, uint32_t* index);
/// Those of the character that the player is now.
SUREFOOT_API surefoot_status surefoot_game_get_camera_settings(surefoot_game game, surefoot_camera_settings* settings);
/// Where to draw the player at a fraction of the last tick, which is clamped to the range from 0 to 1.
SUREFOOT_API surefoot_status surefoot_game_get_pose(surefoot_game game, double fraction, surefoot_pose* pose);
/// The same for `surefoot_camera_follow_target`.
SUREFOOT_API surefoot_status surefoot_game_get_camera_target(surefoot_game game, double fraction,
                                                             surefoot_camera_target* target);

typedef struct surefoot_game_object {
  uint32_t struct_size;
  /// A `surefoot_role`.
  uint32_t role;
  surefoot_transform transform;
  /// It is a pickup that has been taken.
  bool held;
} surefoot_game_object;

/// One of the level's objects, at a fraction of the last tick.
SUREFOOT_API surefoot_status surefoot_game_get_object(surefoot_game game, uint32_t index, double fraction,
                                                      surefoot_game_object* object);
/// The index in the level of the object with this name, or `SUREFOOT_NONE`.
SUREFOOT_API surefoot_status surefoot_game_find(surefoot_game game, const char* name, uint32_t* index);
/// These three write as `surefoot_mesh_get_material` does.
SUREFOOT_API surefoot_status surefoot_game_get_object_name(surefoot_game game, uint32_t index, char* name,
                                                           size_t capacity, size_t* length);
SUREFOOT_API surefoot_status surefoot_game_get_character_name(surefoot_game game, char* name, size_t capacity,
                                                              size_t* length);
/// For the event at `index` among the player's: its object's name, "object/trigger" for a trigger in a model, or for a
/// swap the new character's name.
SUREFOOT_API surefoot_status surefoot_game_get_event_name(surefoot_game game, uint32_t index, char* name,
                                                          size_t capacity, size_t* length);

/// What a recording keeps of each tick. Two machines that play alike have the same, so it detects a desync.
typedef struct surefoot_hash {
  uint32_t player, progress, movers;
} surefoot_hash;

/// It covers the last tick's events, of which there are none after a restore.
SUREFOOT_API surefoot_status surefoot_game_get_hash(surefoot_game game, surefoot_hash* hash);

#ifdef __cplusplus
}
#endif

#endif
