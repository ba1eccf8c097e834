#ifndef SUREFOOT_H
#define SUREFOOT_H

// Surefoot for C99, and for any language that can call C. These rules hold for every function:
//
// - It returns a status. After an error nothing has changed, and `surefoot_error_text` says what was wrong.
// - A pointer may be null, or is kept, only where that is said. A number that is not finite is an error.
// - A handle is a number, not an address. One that is zero, or whose object was destroyed, is an error.
// - Set each `struct_size` to the size of its struct, also in one that is to be filled. Later versions may add fields
//   to those structs, and will still take today's size. The structs without one never change.
// - A list goes to your buffer, as far as it fits, and `count` is set to its whole length. With a capacity of 0, the
//   buffer may be null.
// - Any number of threads may read an object, and step characters in a world, while none changes or destroys it.
//
// Axes are right-handed with +Y up. Lengths are in any one unit, times in seconds and angles in degrees.

#include <stdbool.h>  // NOLINT(modernize-deprecated-headers): this is C.
#include <stddef.h>   // NOLINT(modernize-deprecated-headers)
#include <stdint.h>   // NOLINT(modernize-deprecated-headers)

#if defined(SUREFOOT_BUILDING_C_API) && defined(_WIN32)
#define SUREFOOT_API __declspec(dllexport)
#elif defined(SUREFOOT_BUILDING_C_API)
#define SUREFOOT_API __attribute__((visibility("default")))
#else
#define SUREFOOT_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

// ---- Errors

/// More may be added at the end.
typedef enum surefoot_status {
  SUREFOOT_OK,
  /// A pointer is null, or a handle is zero.
  SUREFOOT_ERROR_NULL,
  /// A handle or an object's id names nothing, or no longer does.
  SUREFOOT_ERROR_STALE,
  /// A `struct_size` is not one that this version knows.
  SUREFOOT_ERROR_SIZE,
  /// A number is not finite, or is out of its range.
  SUREFOOT_ERROR_VALUE,
  /// A level or a model could not be read.
  SUREFOOT_ERROR_FILE,
  /// The world or the character is a game's, and only the game changes it.
  SUREFOOT_ERROR_READ_ONLY,
  /// Memory ran out. This alone can leave the object half changed, and fit only to be destroyed.
  SUREFOOT_ERROR_MEMORY
} surefoot_status;

/// This thread's last error in UTF-8, such as "surefoot_world_add: world: is null". It lasts until the thread's next.
SUREFOOT_API const char* surefoot_error_text(void);

/// The kind of fault behind a status. More may be added at the end.
enum surefoot_code {
  SUREFOOT_CODE_NONE,
  /// An argument, or a value in a file, is out of its range or does not fit with the others.
  SUREFOOT_CODE_INVALID_VALUE,
  /// There is no such file.
  SUREFOOT_CODE_NOT_FOUND,
  SUREFOOT_CODE_CANNOT_READ,
  SUREFOOT_CODE_CANNOT_WRITE,
  /// A file does not follow its format.
  SUREFOOT_CODE_BAD_FORMAT,
  /// A file needs a version or a feature that this build lacks.
  SUREFOOT_CODE_UNSUPPORTED,
  /// The data is larger than a stated limit, or than the memory.
  SUREFOOT_CODE_OVER_LIMIT
};

/// The `surefoot_code` of this thread's last error.
SUREFOOT_API uint32_t surefoot_error_code(void);

/// Such as "0.1.0".
SUREFOOT_API const char* surefoot_version(void);

// ---- Values

typedef struct surefoot_vec3 {
  double x, y, z;
} surefoot_vec3;

/// A quaternion of any length. All zero stands for no rotation.
typedef struct surefoot_rotation {
  double x, y, z, w;
} surefoot_rotation;

/// Scales, then rotates, then translates. A scale that is all zero stands for 1, so only the position has to be given.
typedef struct surefoot_transform {
  surefoot_vec3 position;
  surefoot_rotation rotation;
  surefoot_vec3 scale;
} surefoot_transform;

/// How something moves during one tick: its position in a straight line, while it turns steadily about that position.
typedef struct surefoot_movement {
  surefoot_transform from;
  /// Its scale must be that of `from`.
  surefoot_transform to;
  /// The whole turn: its direction is the axis and its length the angle. Zero stands for the shortest that fits.
  surefoot_vec3 turn;
} surefoot_movement;

/// Stands for no sensor, and for no object of a level.
#define SUREFOOT_NONE 0xffffffffu
/// One bit for each of 32 collision layers.
#define SUREFOOT_ALL_LAYERS 0xffffffffu

// ---- Handles

typedef struct surefoot_mesh {
  uintptr_t id;
} surefoot_mesh;

typedef struct surefoot_terrain {
  uintptr_t id;
} surefoot_terrain;

typedef struct surefoot_world {
  uintptr_t id;
} surefoot_world;

typedef struct surefoot_scratch {
  uintptr_t id;
} surefoot_scratch;

typedef struct surefoot_character {
  uintptr_t id;
} surefoot_character;

typedef struct surefoot_sensors {
  uintptr_t id;
} surefoot_sensors;

typedef struct surefoot_watcher {
  uintptr_t id;
} surefoot_watcher;

typedef struct surefoot_camera {
  uintptr_t id;
} surefoot_camera;

typedef struct surefoot_level {
  uintptr_t id;
} surefoot_level;

typedef struct surefoot_game {
  uintptr_t id;
} surefoot_game;

typedef struct surefoot_snapshot {
  uintptr_t id;
} surefoot_snapshot;

typedef struct surefoot_files {
  uintptr_t id;
} surefoot_files;

// ---- File sources

/// Points `bytes` and `size` at a whole file and returns `SUREFOOT_CODE_NONE`, or else returns another `surefoot_code`,
/// such as `SUREFOOT_CODE_NOT_FOUND`. The path is UTF-8 with forward slashes, and "a/../b" has been shortened to "b".
typedef uint32_t (*surefoot_read_callback)(void* user_data, const char* path, const void** bytes, size_t* size);
/// Follows each read that succeeded, once the bytes have been copied.
typedef void (*surefoot_release_callback)(void* user_data, const void* bytes);

/// A source of files other than the disk, such as your own archives. `release` and `user_data` may be null. All three
/// are kept until the source, and every level that uses it, is destroyed. They are called on the thread that loads.
SUREFOOT_API surefoot_status surefoot_files_create(surefoot_read_callback read, surefoot_release_callback release,
                                                   void* user_data, surefoot_files* files);
SUREFOOT_API surefoot_status surefoot_files_destroy(surefoot_files files);

// ---- Meshes

/// Takes three coordinates for each vertex and three indices for each triangle. Triangles with no area are dropped.
SUREFOOT_API surefoot_status surefoot_mesh_create(const float* coordinates, size_t vertex_count,
                                                  const uint32_t* indices, size_t triangle_count, surefoot_mesh* mesh);
SUREFOOT_API surefoot_status surefoot_mesh_create_from_doubles(const double* coordinates, size_t vertex_count,
                                                               const uint32_t* indices, size_t triangle_count,
                                                               surefoot_mesh* mesh);
/// All that collides in a .glb, .gltf or .obj file. Paths are in UTF-8.
SUREFOOT_API surefoot_status surefoot_mesh_load(const char* path, surefoot_mesh* mesh);
SUREFOOT_API surefoot_status surefoot_mesh_load_from(surefoot_files files, const char* path, surefoot_mesh* mesh);
/// The other files that loading a model may read, so that you can fetch them first. Each path is followed by a zero,
/// and `length` counts them all. A name may have several spellings, so ask again if a file turns out to be missing.
SUREFOOT_API surefoot_status surefoot_mesh_list_files(surefoot_files files, const char* path, char* paths,
                                                      size_t capacity, size_t* length);
/// The objects that were made from it keep their shape.
SUREFOOT_API surefoot_status surefoot_mesh_destroy(surefoot_mesh mesh);

typedef struct surefoot_triangle {
  surefoot_vec3 a, b, c;
} surefoot_triangle;

/// Those that were kept, exactly as they collide. To look up a hit, use `surefoot_mesh_get_triangle`.
SUREFOOT_API surefoot_status surefoot_mesh_get_triangles(surefoot_mesh mesh, surefoot_triangle* triangles,
                                                         size_t capacity, size_t* count);
/// The triangle that a hit names: the one at `index` among those that the mesh was made from. `found` is false if it
/// was dropped, or there were fewer.
SUREFOOT_API surefoot_status surefoot_mesh_get_triangle(surefoot_mesh mesh, uint32_t index, surefoot_triangle* triangle,
                                                        bool* found);

// ---- Terrain

/// Takes a height for each sample, row after row. The one in column c and row r is at x = c * spacing, z = r * spacing.
SUREFOOT_API surefoot_status surefoot_terrain_create(uint32_t columns, uint32_t rows, double spacing,
                                                     const float* heights, surefoot_terrain* terrain);
/// The objects that were made from it keep their shape.
SUREFOOT_API surefoot_status surefoot_terrain_destroy(surefoot_terrain terrain);

enum surefoot_brush {
  SUREFOOT_BRUSH_RAISE,
  SUREFOOT_BRUSH_LOWER,
  SUREFOOT_BRUSH_SMOOTH,
  SUREFOOT_BRUSH_FLATTEN,
  SUREFOOT_BRUSH_RAMP,
  SUREFOOT_BRUSH_CUT,
  SUREFOOT_BRUSH_FILL
};

/// One use of a round brush, in the terrain's own space.
typedef struct surefoot_stroke {
  uint32_t struct_size;
  /// A `surefoot_brush`.
  uint32_t brush;
  /// Its y is the height that flattening levels to, and that a ramp starts at.
  surefoot_vec3 position;
  /// Stretches the brush along a line to `end`. A ramp needs it.
  bool has_end;
  surefoot_vec3 end;
  /// A length above 0.
  double radius;
  /// To raise or lower, a length from 0. To smooth, flatten or ramp, a fraction of the way from 0 to 1.
  double strength;
  /// The fraction of the radius that gets the whole strength, from 0 to 1.
  double hardness;
} surefoot_stroke;

/// A world sees the change once `surefoot_world_set_shape` has given it the terrain again.
SUREFOOT_API surefoot_status surefoot_terrain_apply(surefoot_terrain terrain, const surefoot_stroke* stroke);
/// Exactly as they collide, wound counter-clockwise as seen from above.
SUREFOOT_API surefoot_status surefoot_terrain_get_triangles(surefoot_terrain terrain, surefoot_triangle* triangles,
                                                            size_t capacity, size_t* count);
/// The triangle that a hit names. `found` is false in a hole and beyond the grid.
SUREFOOT_API surefoot_status surefoot_terrain_get_triangle(surefoot_terrain terrain, uint32_t index,
                                                           surefoot_triangle* triangle, bool* found);

// ---- Shapes

typedef struct surefoot_box {
  /// Whole edge lengths, not halves.
  surefoot_vec3 size;
  surefoot_vec3 center;
  surefoot_rotation rotation;
} surefoot_box;

typedef struct surefoot_sphere {
  surefoot_vec3 center;
  double radius;
} surefoot_sphere;

/// Every point within `radius` of the segment from `a` to `b`.
typedef struct surefoot_capsule {
  surefoot_vec3 a, b;
  double radius;
} surefoot_capsule;

/// An obstacle on part of the wall of a tunnel. The tunnel's axis is Z, and the middle of the arc is on its -Y side.
typedef struct surefoot_arc {
  double tunnel_radius;
  /// The whole angle that it covers, from 0 to 360.
  double span;
  /// Half its thickness along the tunnel.
  double tube;
  /// The height above the wall that clears it.
  double clearance;
} surefoot_arc;

/// Only a solid can be a mesh or a terrain, and only a sensor an arc.
enum surefoot_shape_kind {
  SUREFOOT_SHAPE_BOX,
  SUREFOOT_SHAPE_SPHERE,
  SUREFOOT_SHAPE_CAPSULE,
  SUREFOOT_SHAPE_MESH,
  SUREFOOT_SHAPE_TERRAIN,
  SUREFOOT_SHAPE_ARC
};

typedef struct surefoot_shape {
  uint32_t struct_size;
  /// A `surefoot_shape_kind`. It says which one of the other fields is read.
  uint32_t kind;
  surefoot_box box;
  surefoot_sphere sphere;
  surefoot_capsule capsule;
  surefoot_arc arc;
  surefoot_mesh mesh;
  surefoot_terrain terrain;
} surefoot_shape;

// ---- Worlds

/// Names a solid of one world, until it is removed. A generation of 0 names nothing.
typedef struct surefoot_object {
  uint32_t index;
  uint32_t generation;
} surefoot_object;

typedef struct surefoot_object_options {
  uint32_t struct_size;
  /// The layers that the object is on. On none, it is met by nothing.
  uint32_t layers;
  /// Your own number for the object. In a level's world, it is the object's index in the level.
  uint64_t user_data;
  /// Makes a closed mesh a shell that a body may be inside.
  bool hollow;
  /// Characters pass through it from below and from the side, and stand on it from above.
  bool one_way;
  /// Makes probe locomotion ignore a box wholly.
  bool unprobed;
} surefoot_object_options;

SUREFOOT_API surefoot_status surefoot_world_create(surefoot_world* world);
/// The copy has the same ids, and shares the meshes and terrain.
SUREFOOT_API surefoot_status surefoot_world_clone(surefoot_world world, surefoot_world* copy);
SUREFOOT_API surefoot_status surefoot_world_destroy(surefoot_world world);

/// These may be null: `transform` for none, `options` for layer 0 alone, and `object` if its id is not wanted.
SUREFOOT_API surefoot_status surefoot_world_add(surefoot_world world, const surefoot_shape* shape,
                                                const surefoot_transform* transform,
                                                const surefoot_object_options* options, surefoot_object* object);
SUREFOOT_API surefoot_status surefoot_world_remove(surefoot_world world, surefoot_object object);
/// Rebuilds the broad phase. That makes queries and steps quicker after many objects were added. It changes no result.
SUREFOOT_API surefoot_status surefoot_world_optimize(surefoot_world world);

/// Where the object ends this tick.
SUREFOOT_API surefoot_status surefoot_world_get_transform(surefoot_world world, surefoot_object object,
                                                          surefoot_transform* transform);
/// Puts an object somewhere else at once. It carries and pushes nothing.
SUREFOOT_API surefoot_status surefoot_world_set_transform(surefoot_world world, surefoot_object object,
                                                          const surefoot_transform* transform);
SUREFOOT_API surefoot_status surefoot_world_set_shape(surefoot_world world, surefoot_object object,
                                                      const surefoot_shape* shape);
SUREFOOT_API surefoot_status surefoot_world_get_options(surefoot_world world, surefoot_object object,
                                                        surefoot_object_options* options);
SUREFOOT_API surefoot_status surefoot_world_set_options(surefoot_world world, surefoot_object object,
                                                        const surefoot_object_options* options);
/// The triangle that a hit, a contact or a ground names, in world space where the object ends this tick. `found` is
/// false for a sphere, a capsule, or an index that names no triangle.
SUREFOOT_API surefoot_status surefoot_world_get_triangle(surefoot_world world, surefoot_object object, uint32_t index,
                                                         surefoot_triangle* triangle, bool* found);

/// Starts a new tick, in which every object is still until it is moved. A character is carried and pushed by each
/// movement only once, so leaving this call out does it no harm.
SUREFOOT_API surefoot_status surefoot_world_next_tick(surefoot_world world);
/// Moves an object during this tick, so that it carries and pushes the characters that are stepped after.
SUREFOOT_API surefoot_status surefoot_world_move_to(surefoot_world world, surefoot_object object,
                                                    const surefoot_transform* transform);
SUREFOOT_API surefoot_status surefoot_world_set_movement(surefoot_world world, surefoot_object object,
                                                         const surefoot_movement* movement);

// ---- Queries

/// Which objects are met. A query takes null for all.
typedef struct surefoot_filter {
  /// An object is met if it is on any of these.
  uint32_t layers;
  surefoot_object ignore;
} surefoot_filter;

/// What a query found. If nothing, it is all zero, as `object.generation` shows.
typedef struct surefoot_hit {
  surefoot_object object;
  /// For `surefoot_world_get_triangle`. Of a mesh, its index among those that the mesh was made from.
  uint32_t triangle;
  /// On the surface.
  surefoot_vec3 point;
  /// Of length 1, away from the surface.
  surefoot_vec3 normal;
  /// For a ray or a cast, the fraction of the displacement that is free.
  double fraction;
  /// For a ray or a cast, the length that is free. For the others the gap, which is negative in overlap.
  double distance;
} surefoot_hit;

SUREFOOT_API surefoot_status surefoot_world_cast_ray(surefoot_world world, surefoot_vec3 origin,
                                                     surefoot_vec3 displacement, const surefoot_filter* filter,
                                                     surefoot_hit* hit);
/// For a sphere, make both ends one. A capsule that starts in overlap hits at fraction 0.
SUREFOOT_API surefoot_status surefoot_world_cast(surefoot_world world, const surefoot_capsule* capsule,
                                                 surefoot_vec3 displacement, const surefoot_filter* filter,
                                                 surefoot_hit* hit);
/// Lists the deepest overlap with each object.
SUREFOOT_API surefoot_status surefoot_world_overlap(surefoot_world world, const surefoot_capsule* capsule,
                                                    const surefoot_filter* filter, surefoot_hit* hits, size_t capacity,
                                                    size_t* count);
/// The nearest point of any surface within `max_distance`, which may be infinite.
SUREFOOT_API surefoot_status surefoot_world_closest_point(surefoot_world world, surefoot_vec3 point,
                                                          double max_distance, const surefoot_filter* filter,
                                                          surefoot_hit* hit);
/// An object that the point is inside, or one that is all zero.
SUREFOOT_API surefoot_status surefoot_world_object_at(surefoot_world world, surefoot_vec3 point,
                                                      const surefoot_filter* filter, surefoot_object* object);

// ---- Characters

enum surefoot_mover { SUREFOOT_MOVER_CAPSULE, SUREFOOT_MOVER_PROBES };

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
  /// The time to reach the running speed from rest, or to stop from it. From 0, which means at once.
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
  /// A body that falls below this Y goes back to its spawn. It may be minus infinity.
  double kill_y;
  /// The objects that block the body.
  surefoot_filter filter;

  /// For probe locomotion: from the origin to each side of its box. A length above 0.
  double half_width;
  /// For probe locomotion: from the origin to the front of its box. A length above 0.
  double front;
  /// For probe locomotion: from the origin to the back of its box. A length above 0.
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
} surefoot_character_settings;

/// Lengths, speeds and gravity in proportion to the height, for a `surefoot_mover`.
SUREFOOT_API surefoot_status surefoot_character_settings_for_height(double height, uint32_t mover,
                                                                    surefoot_character_settings* settings);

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

SUREFOOT_API surefoot_status surefoot_character_get_settings(surefoot_character character,
                                                             surefoot_character_settings* settings);
SUREFOOT_API surefoot_status surefoot_character_set_settings(surefoot_character character,
                                                             const surefoot_character_settings* settings);
/// For a knock-back or a launch.
SUREFOOT_API surefoot_status surefoot_character_set_velocity(surefoot_character character, surefoot_vec3 velocity);
/// The body's axis, against which gravity pulls. It may be changed before any tick.
SUREFOOT_API surefoot_status surefoot_character_set_up(surefoot_character character, surefoot_vec3 up);
/// Where it goes when it falls below `kill_y`.
SUREFOOT_API surefoot_status surefoot_character_set_spawn(surefoot_character character, surefoot_vec3 position);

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
} surefoot_input;

/// Plays a tick of running, jumping, crouching and falling. It allocates only to keep more than any tick before it.
SUREFOOT_API surefoot_status surefoot_character_step(surefoot_character character, surefoot_world world,
                                                     const surefoot_input* input, double dt, surefoot_scratch scratch);
/// For a game with its own locomotion. It collides and slides, climbs steps and keeps to the ground, but adds no
/// gravity.
SUREFOOT_API surefoot_status surefoot_character_move(surefoot_character character, surefoot_world world,
                                                     surefoot_vec3 displacement, double dt, surefoot_scratch scratch);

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
} surefoot_character_state;

SUREFOOT_API surefoot_status surefoot_character_get_state(surefoot_character character,
                                                          surefoot_character_state* state);

/// More may be added at the end. The first six are a body's, the next six a sensor's, and a game has them all.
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
  SUREFOOT_EVENT_SWAP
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

// ---- Sensors

/// A trigger is entered and left, a pickup is taken once, a hazard is hit or nearly missed, and a goal is reached.
/// Only the objects of a level can be checkpoints or solids.
enum surefoot_role {
  SUREFOOT_ROLE_TRIGGER,
  SUREFOOT_ROLE_PICKUP,
  SUREFOOT_ROLE_HAZARD,
  SUREFOOT_ROLE_GOAL,
  SUREFOOT_ROLE_CHECKPOINT,
  SUREFOOT_ROLE_SOLID
};

typedef struct surefoot_sensor_options {
  uint32_t struct_size;
  /// A `surefoot_role`.
  uint32_t role;
  /// For a hazard, the gap under which a pass is a near miss. A length from 0.
  double near_miss;
} surefoot_sensor_options;

SUREFOOT_API surefoot_status surefoot_sensors_create(surefoot_sensors* sensors);
SUREFOOT_API surefoot_status surefoot_sensors_destroy(surefoot_sensors sensors);

/// They are numbered from 0. These may be null: `transform` for none, `options` for a trigger, and `sensor`.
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

/// A watcher follows one character among some sensors, and remembers what it holds and is inside.
SUREFOOT_API surefoot_status surefoot_watcher_create(surefoot_sensors sensors, surefoot_watcher* watcher);
SUREFOOT_API surefoot_status surefoot_watcher_destroy(surefoot_watcher watcher);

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

// ---- The camera

/// A third-person camera on a boom, or spring arm. Start from `surefoot_camera_settings_for_height`, and change what
/// you need.
typedef struct surefoot_camera_settings {
  uint32_t struct_size;
  /// Objects on any of these layers are thin: they may come between the eye and the body.
  uint32_t thin_layers;
  /// So is an object that is narrower than this along two of its own axes. A length from 0.
  double thin_size;
  /// The boom's whole length, from 0.
  double distance;
  /// Where the boom is hinged, as a fraction of the body's height. From 0.1 to 0.9.
  double pivot_share;
  /// How far it may look up, as a pitch. Degrees, from -90.
  double min_pitch;
  /// How far it may look down. Degrees, up to 90.
  double max_pitch;
  /// From the bottom of the picture to the top. Degrees, from 1 to 170.
  double field_of_view;
  /// The picture's width over its height. From 0.01 to 100.
  double aspect;
  /// From the eye to the near plane. A length above 0.
  double near_distance;
  /// The time in which the boom regains 63% of the length that it lacks. From 0.
  double ease_out_time;
  /// The same for the pivot, as it follows the body up and down.
  double rise_time;
  /// How far the pivot may trail above or below its place. A length from 0.
  double max_lag;
  /// The objects that the near plane stays out of.
  surefoot_filter filter;
} surefoot_camera_settings;

SUREFOOT_API surefoot_status surefoot_camera_settings_for_height(double height, surefoot_camera_settings* settings);

SUREFOOT_API surefoot_status surefoot_camera_create(const surefoot_camera_settings* settings, surefoot_camera* camera);
SUREFOOT_API surefoot_status surefoot_camera_destroy(surefoot_camera camera);
SUREFOOT_API surefoot_status surefoot_camera_get_settings(surefoot_camera camera, surefoot_camera_settings* settings);
SUREFOOT_API surefoot_status surefoot_camera_set_settings(surefoot_camera camera,
                                                          const surefoot_camera_settings* settings);
/// Faces along `heading` and looks `pitch` degrees down, with no easing from where it was. Call it after a teleport.
SUREFOOT_API surefoot_status surefoot_camera_cut(surefoot_camera camera, surefoot_vec3 heading, double pitch);

/// A body as it is drawn in this frame.
typedef struct surefoot_pose {
  /// Its lowest point.
  surefoot_vec3 position;
  /// All zero stands for +Y.
  surefoot_vec3 up;
  /// Above 0.
  double height;
  /// A camera reads neither of these.
  surefoot_vec3 forward;
  double foot_drop;
} surefoot_pose;

/// What to draw a frame with.
typedef struct surefoot_view {
  uint32_t struct_size;
  /// The body is so deep in a solid that no free place was found for the eye.
  bool buried;
  surefoot_vec3 eye;
  /// The picture's axes, of length 1.
  surefoot_vec3 forward, right, up;
  /// The way that the camera faces across the body's up direction, which is the way to walk for "forward".
  surefoot_vec3 heading;
  double pitch;
  /// Use this in the projection.
  double near_distance;
  /// From the eye to the pivot. Fade the body out when this is small.
  double distance;
} surefoot_view;

/// Moves the camera on by a frame of `seconds`, in which the player turned it `yaw` degrees left and `pitch` down.
/// A negative time counts as 0.
SUREFOOT_API surefoot_status surefoot_camera_follow(surefoot_camera camera, surefoot_world world,
                                                    const surefoot_pose* target, double yaw, double pitch,
                                                    double seconds, surefoot_view* view);
/// The same for a frame that is drawn at a fraction of the last tick, from 0 to 1. Moving solids are met where they are
/// then.
SUREFOOT_API surefoot_status surefoot_camera_follow_at(surefoot_camera camera, surefoot_world world,
                                                       const surefoot_pose* target, double fraction, double yaw,
                                                       double pitch, double seconds, surefoot_view* view);

// ---- Levels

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
/// A world of the level's solids as they are at tick 0, for characters of your own.
SUREFOOT_API surefoot_status surefoot_level_build_world(surefoot_level level, surefoot_world* world);

/// A game plays a level, with its moving platforms, sensors and rules. It does not need the level after this.
SUREFOOT_API surefoot_status surefoot_game_start(surefoot_level level, surefoot_game* game);
/// Another game of the same level at the same tick, as for another thread.
SUREFOOT_API surefoot_status surefoot_game_clone(surefoot_game game, surefoot_game* copy);
/// Its world and its player go with it.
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
/// Those of the character that the player is now.
SUREFOOT_API surefoot_status surefoot_game_get_camera_settings(surefoot_game game, surefoot_camera_settings* settings);
/// Where to draw the player at a fraction of the last tick, which is clamped to the range from 0 to 1.
SUREFOOT_API surefoot_status surefoot_game_get_pose(surefoot_game game, double fraction, surefoot_pose* pose);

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
/// These two write UTF-8 as `snprintf` does: as much as fits with a zero after it. `length` does not count the zero.
SUREFOOT_API surefoot_status surefoot_game_get_object_name(surefoot_game game, uint32_t index, char* name,
                                                           size_t capacity, size_t* length);
SUREFOOT_API surefoot_status surefoot_game_get_character_name(surefoot_game game, char* name, size_t capacity,
                                                              size_t* length);

/// What a recording keeps of each tick. Two machines that play alike have the same, so it detects a desync.
typedef struct surefoot_hash {
  uint32_t player, progress, movers;
} surefoot_hash;

/// It covers the last tick's events, of which there are none after a restore.
SUREFOOT_API surefoot_status surefoot_game_get_hash(surefoot_game game, surefoot_hash* hash);

// ---- Snapshots

/// A snapshot has room for one game, one character, one watcher and one camera, without their settings. Use it again
/// and again: only its first use allocates. It is an error to restore what it does not hold.
SUREFOOT_API surefoot_status surefoot_snapshot_create(surefoot_snapshot* snapshot);
SUREFOOT_API surefoot_status surefoot_snapshot_destroy(surefoot_snapshot snapshot);

SUREFOOT_API surefoot_status surefoot_game_save(surefoot_game game, surefoot_snapshot snapshot);
/// Takes a snapshot of any game of the same level. A level whose objects have other names or places is another.
SUREFOOT_API surefoot_status surefoot_game_restore(surefoot_game game, surefoot_snapshot snapshot);
SUREFOOT_API surefoot_status surefoot_character_save(surefoot_character character, surefoot_snapshot snapshot);
SUREFOOT_API surefoot_status surefoot_character_restore(surefoot_character character, surefoot_snapshot snapshot);
SUREFOOT_API surefoot_status surefoot_watcher_save(surefoot_watcher watcher, surefoot_snapshot snapshot);
/// Takes a snapshot of any watcher of the same sensors. It ends a sweep.
SUREFOOT_API surefoot_status surefoot_watcher_restore(surefoot_watcher watcher, surefoot_snapshot snapshot);
SUREFOOT_API surefoot_status surefoot_camera_save(surefoot_camera camera, surefoot_snapshot snapshot);
SUREFOOT_API surefoot_status surefoot_camera_restore(surefoot_camera camera, surefoot_snapshot snapshot);

#ifdef __cplusplus
}
#endif

#endif
