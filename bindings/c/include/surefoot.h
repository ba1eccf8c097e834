#ifndef SUREFOOT_H
#define SUREFOOT_H

// Surefoot for C99, and for any language that can call C. These rules hold for every function:
//
// - It returns a status. After an error nothing has changed, and `surefoot_error_text` says what was wrong.
// - A pointer may be null, or is kept, only where that is said. A number that is not finite is an error.
// - A handle is a number, not an address. One that is zero, or whose object was destroyed, is an error.
// - Set each `struct_size` to the size of its struct, also in one that is to be filled. Later versions may add fields
//   to those structs, and still take each earlier size, with defaults for the fields that it lacks. The structs without
//   one never change.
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
  /// The world or the character is a game's, and only the game changes it. Or the call came from a mode or a filter.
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

// ---- Memory

/// Returns null if there is no memory, and the call that needed it then gives `SUREFOOT_ERROR_MEMORY`. The alignment is
/// a power of two, up to 64.
typedef void* (*surefoot_allocate_callback)(void* user_data, size_t size, size_t alignment);
/// It gets the size and the alignment that the memory was allocated with.
typedef void (*surefoot_deallocate_callback)(void* user_data, void* memory, size_t size, size_t alignment);

/// Both callbacks may be called from any thread that uses the library. They must not call it.
typedef struct surefoot_allocator {
  uint32_t struct_size;
  surefoot_allocate_callback allocate;
  surefoot_deallocate_callback deallocate;
  void* user_data;
} surefoot_allocator;

/// The callbacks and `user_data` are kept. Null restores the standard allocator. Call it before any other thread uses
/// the library. It is an error while any of its memory is in use, as by a handle that has not been destroyed.
SUREFOOT_API surefoot_status surefoot_set_allocator(const surefoot_allocator* allocator);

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

typedef struct surefoot_mode {
  uintptr_t id;
} surefoot_mode;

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

/// A material for each triangle of a mesh, as for footsteps.
typedef struct surefoot_mesh_materials {
  /// In UTF-8.
  const char* const* names;
  size_t name_count;
  /// For each triangle, the index of its material in `names`.
  const uint16_t* of_triangle;
} surefoot_mesh_materials;

SUREFOOT_API surefoot_status surefoot_mesh_create_with_materials(const double* coordinates, size_t vertex_count,
                                                                 const uint32_t* indices, size_t triangle_count,
                                                                 const surefoot_mesh_materials* materials,
                                                                 surefoot_mesh* mesh);

/// A mesh as a renderer holds it. The buffers are not kept.
typedef struct surefoot_mesh_buffers {
  uint32_t struct_size;
  /// The bytes of one index: 2 or 4.
  uint32_t index_size;
  /// The X of the first vertex. Its Y and Z follow it.
  const float* positions;
  size_t vertex_count;
  /// The bytes from one vertex to the next. From 12.
  size_t stride;
  /// Three for each triangle.
  const void* indices;
  size_t triangle_count;
  /// The fronts of the triangles are wound clockwise, as in a left-handed engine.
  bool clockwise;
  /// Makes every query look inside it, if it is closed.
  bool solid;
} surefoot_mesh_buffers;

/// `materials` may be null.
SUREFOOT_API surefoot_status surefoot_mesh_create_from_buffers(const surefoot_mesh_buffers* buffers,
                                                               const surefoot_mesh_materials* materials,
                                                               surefoot_mesh* mesh);
/// The convex hull of at least 4 points, with three coordinates each. It and the next three are solid to every query.
SUREFOOT_API surefoot_status surefoot_mesh_create_hull(const double* coordinates, size_t point_count,
                                                       surefoot_mesh* mesh);
/// Along Y, about the origin.
SUREFOOT_API surefoot_status surefoot_mesh_create_cylinder(double radius, double height, surefoot_mesh* mesh);
/// The origin of these two is the middle of the base, and they rise towards +Z.
SUREFOOT_API surefoot_status surefoot_mesh_create_ramp(surefoot_vec3 size, surefoot_mesh* mesh);
SUREFOOT_API surefoot_status surefoot_mesh_create_stairs(surefoot_vec3 size, uint32_t steps, surefoot_mesh* mesh);
/// All that collides in a .glb, .gltf or .obj file, with its materials. Paths are in UTF-8.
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
/// The name of that triangle's material, or an empty one. It writes UTF-8 as `snprintf` does: as much as fits with a
/// zero after it. `length` does not count the zero. So do the other functions that give a name.
SUREFOOT_API surefoot_status surefoot_mesh_get_material(surefoot_mesh mesh, uint32_t index, char* name, size_t capacity,
                                                        size_t* length);

/// How many volumes the file marks as triggers. A mesh that was not loaded from a model has none.
SUREFOOT_API surefoot_status surefoot_mesh_get_trigger_count(surefoot_mesh mesh, uint32_t* count);
/// That of the trigger's node, or of the nearest one above it that has a name.
SUREFOOT_API surefoot_status surefoot_mesh_get_trigger_name(surefoot_mesh mesh, uint32_t index, char* name,
                                                            size_t capacity, size_t* length);
/// Makes a mesh of a trigger's convex hull, in the model's space, for a sensor's shape. Destroy it as any other.
SUREFOOT_API surefoot_status surefoot_mesh_create_from_trigger(surefoot_mesh mesh, uint32_t index, surefoot_mesh* hull);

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

/// Only a solid can be a terrain, and only a sensor an arc. A sensor's mesh must be a hull, a cylinder or a ramp.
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

/// Names a solid or a volume of one world, until it is removed. A generation of 0 names nothing.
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

/// A volume is a box that blocks nothing, and in which a character moves in another way. More may be added at the end.
enum surefoot_volume { SUREFOOT_VOLUME_NONE, SUREFOOT_VOLUME_LADDER, SUREFOOT_VOLUME_WATER };

/// Adds a `surefoot_volume`. It is moved and removed as a solid is, but no query meets it. A ladder rises along the
/// box's Y axis, and is climbed by pushing towards its -Z side. The last three arguments may be null, as for a solid.
SUREFOOT_API surefoot_status surefoot_world_add_volume(surefoot_world world, uint32_t kind, const surefoot_box* box,
                                                       const surefoot_transform* transform,
                                                       const surefoot_object_options* options, surefoot_object* object);
/// Lists the ladders and the water.
SUREFOOT_API surefoot_status surefoot_world_get_volumes(surefoot_world world, surefoot_object* objects, size_t capacity,
                                                        size_t* count);
/// The object's `surefoot_volume`, which is `SUREFOOT_VOLUME_NONE` for a solid.
SUREFOOT_API surefoot_status surefoot_world_get_volume_kind(surefoot_world world, surefoot_object object,
                                                            uint32_t* kind);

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

/// What a solid is like to stand on. Start from `surefoot_world_get_surface`, and change what you need.
typedef struct surefoot_surface {
  uint32_t struct_size;
  /// Multiplies how hard a body speeds up and brakes on it. From 0, and 1 at first. Below 1, a body also slides down
  /// any slope whose tangent is more than this.
  double grip;
  /// Multiplies the speed at which a body walks and runs on it, as mud does. From 0, and 1 at first.
  double speed_scale;
  /// Makes it a conveyor belt. In world axes. Only the part that lies along the ground counts.
  surefoot_vec3 velocity;
} surefoot_surface;

SUREFOOT_API surefoot_status surefoot_world_get_surface(surefoot_world world, surefoot_object object,
                                                        surefoot_surface* surface);
SUREFOOT_API surefoot_status surefoot_world_set_surface(surefoot_world world, surefoot_object object,
                                                        const surefoot_surface* surface);
/// Gives an object a name for your own use, as for footsteps. Unless it is empty, it hides a mesh's own materials.
SUREFOOT_API surefoot_status surefoot_world_set_material(surefoot_world world, surefoot_object object,
                                                         const char* name);
/// The material of a hit, a contact, a wall or a ground: that of the object, or else of the mesh's triangle, or else an
/// empty one. For that of the object alone, give `SUREFOOT_NONE` as the triangle.
SUREFOOT_API surefoot_status surefoot_world_get_material(surefoot_world world, surefoot_object object,
                                                         uint32_t triangle, char* name, size_t capacity,
                                                         size_t* length);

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

/// Is asked about the objects that are near and pass a filter's other tests, in no set order and maybe several times.
/// Its answer must not change during one call. It may read and query. A call from it that would change or destroy
/// something gives `SUREFOOT_ERROR_READ_ONLY`.
typedef bool (*surefoot_accept_callback)(void* user_data, surefoot_object object);

/// Which objects are met, by more tests than a `surefoot_filter` has. Null stands for all.
typedef struct surefoot_query_filter {
  uint32_t struct_size;
  /// An object is met if it is on any of these.
  uint32_t layers;
  /// With a count of 0, it may be null.
  const surefoot_object* ignored;
  size_t ignored_count;
  /// It may be null.
  surefoot_accept_callback accepts;
  void* user_data;
} surefoot_query_filter;

// These are the queries above with that filter. Their shape is a box, a sphere or a capsule.

SUREFOOT_API surefoot_status surefoot_query_cast_ray(surefoot_world world, surefoot_vec3 origin,
                                                     surefoot_vec3 displacement, const surefoot_query_filter* filter,
                                                     surefoot_hit* hit);
SUREFOOT_API surefoot_status surefoot_query_cast(surefoot_world world, const surefoot_shape* shape,
                                                 surefoot_vec3 displacement, const surefoot_query_filter* filter,
                                                 surefoot_hit* hit);
/// These two list hits in order. A ray hits a solid where it enters it, and any other mesh at each triangle that it
/// crosses. A cast lists its first hit on each object.
SUREFOOT_API surefoot_status surefoot_query_cast_ray_all(surefoot_world world, surefoot_vec3 origin,
                                                         surefoot_vec3 displacement,
                                                         const surefoot_query_filter* filter, surefoot_hit* hits,
                                                         size_t capacity, size_t* count);
SUREFOOT_API surefoot_status surefoot_query_cast_all(surefoot_world world, const surefoot_shape* shape,
                                                     surefoot_vec3 displacement, const surefoot_query_filter* filter,
                                                     surefoot_hit* hits, size_t capacity, size_t* count);
SUREFOOT_API surefoot_status surefoot_query_overlap(surefoot_world world, const surefoot_shape* shape,
                                                    const surefoot_query_filter* filter, surefoot_hit* hits,
                                                    size_t capacity, size_t* count);
SUREFOOT_API surefoot_status surefoot_query_closest_point(surefoot_world world, surefoot_vec3 point,
                                                          double max_distance, const surefoot_query_filter* filter,
                                                          surefoot_hit* hit);
SUREFOOT_API surefoot_status surefoot_query_object_at(surefoot_world world, surefoot_vec3 point,
                                                      const surefoot_query_filter* filter, surefoot_object* object);

// ---- Characters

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

// ---- Movement modes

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

// ---- Sensors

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

// ---- The camera

/// A camera on a boom, or spring arm. Start from one of the two functions below, and change what you need.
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
  /// It is not read.
  uint32_t padding;

  /// Smooths only the target's steps and crouching, and follows jumps, slopes and lifts exactly.
  bool smooths_only_steps;
} surefoot_camera_settings;

SUREFOOT_API surefoot_status surefoot_camera_settings_for_height(double height, surefoot_camera_settings* settings);
/// The same for an eye in the body's head. Move it with `surefoot_camera_follow_target`.
SUREFOOT_API surefoot_status surefoot_camera_settings_first_person(double height, surefoot_camera_settings* settings);

SUREFOOT_API surefoot_status surefoot_camera_create(const surefoot_camera_settings* settings, surefoot_camera* camera);
SUREFOOT_API surefoot_status surefoot_camera_destroy(surefoot_camera camera);
SUREFOOT_API surefoot_status surefoot_camera_get_settings(surefoot_camera camera, surefoot_camera_settings* settings);
SUREFOOT_API surefoot_status surefoot_camera_set_settings(surefoot_camera camera,
                                                          const surefoot_camera_settings* settings);
/// As `surefoot_character_set_filter`.
SUREFOOT_API surefoot_status surefoot_camera_set_filter(surefoot_camera camera, const surefoot_query_filter* filter);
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

/// All that a camera can use of a body as it is drawn in this frame.
typedef struct surefoot_camera_target {
  uint32_t struct_size;
  /// Its lowest point.
  surefoot_vec3 position;
  /// All zero stands for +Y.
  surefoot_vec3 up;
  /// Above 0.
  double height;
  /// The fraction of the last tick at which the frame is drawn. With no interpolation, it is 1.
  double fraction;
  /// The body's `stepped`, interpolated as the position is.
  double stepped;
} surefoot_camera_target;

/// The same for a whole target, which a first-person camera needs to be smooth on stairs.
SUREFOOT_API surefoot_status surefoot_camera_follow_target(surefoot_camera camera, surefoot_world world,
                                                           const surefoot_camera_target* target, double yaw,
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

// ---- Debug drawing

/// What a line or a triangle is a part of. More may be added at the end.
enum surefoot_debug_kind {
  SUREFOOT_DEBUG_SOLID,
  SUREFOOT_DEBUG_ONE_WAY,
  SUREFOOT_DEBUG_LADDER,
  SUREFOOT_DEBUG_WATER,
  SUREFOOT_DEBUG_TRIGGER,
  SUREFOOT_DEBUG_PICKUP,
  SUREFOOT_DEBUG_HAZARD,
  SUREFOOT_DEBUG_GOAL,
  SUREFOOT_DEBUG_BODY,
  /// A ring on the surface, and its normal.
  SUREFOOT_DEBUG_GROUND_CONTACT,
  SUREFOOT_DEBUG_WALL_CONTACT,
  /// The legs of the tick.
  SUREFOOT_DEBUG_GROUND_PATH,
  SUREFOOT_DEBUG_AIR_PATH,
  SUREFOOT_DEBUG_FREE_SWEEP,
  SUREFOOT_DEBUG_BLOCKED_SWEEP,
  /// One of a trial that the body went back on.
  SUREFOOT_DEBUG_UNDONE_SWEEP
};

/// A colour that tells the kinds apart, as 0xRRGGBB in sRGB. It is white for an unknown one.
SUREFOOT_API uint32_t surefoot_debug_color(uint32_t kind);

/// What to draw. A handle that is zero is left out.
typedef struct surefoot_debug_scene {
  uint32_t struct_size;
  /// Only the objects and sensors on any of these.
  uint32_t layers;
  surefoot_world world;
  surefoot_sensors sensors;
  /// Each is drawn with the contacts, the path and any sweeps of its last tick. With a count of 0, it may be null.
  const surefoot_character* characters;
  size_t character_count;
  /// With it, only the objects, sensors and triangles near the AABB from `low` to `high` are drawn.
  bool has_region;
  surefoot_vec3 low, high;
} surefoot_debug_scene;

typedef struct surefoot_debug_line {
  surefoot_vec3 from, to;
  /// A `surefoot_debug_kind`.
  uint32_t kind;
} surefoot_debug_line;

/// Counter-clockwise from outside, unless its object is mirrored.
typedef struct surefoot_debug_triangle {
  surefoot_vec3 a, b, c;
  /// A `surefoot_debug_kind`.
  uint32_t kind;
} surefoot_debug_triangle;

/// Lists lines and triangles in world space, with everything where it ends this tick. If `triangle_count` is null, no
/// triangles are made.
SUREFOOT_API surefoot_status surefoot_debug_draw(const surefoot_debug_scene* scene, surefoot_debug_line* lines,
                                                 size_t line_capacity, size_t* line_count,
                                                 surefoot_debug_triangle* triangles, size_t triangle_capacity,
                                                 size_t* triangle_count);

/// These two have each tick keep its sweeps and probes for drawing. That is slower, and changes no result.
SUREFOOT_API surefoot_status surefoot_character_keep_sweeps(surefoot_character character, bool on);
SUREFOOT_API surefoot_status surefoot_game_keep_sweeps(surefoot_game game, bool on);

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
