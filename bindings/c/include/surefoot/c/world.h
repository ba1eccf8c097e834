#ifndef SUREFOOT_C_WORLD_H
#define SUREFOOT_C_WORLD_H

// Worlds and their solids. surefoot.h has the rules for every function.

#include "surefoot/c/base.h"
#include "surefoot/c/mesh.h"
#include "surefoot/c/shapes.h"

#ifdef __cplusplus
extern "C" {
#endif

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

#ifdef __cplusplus
}
#endif

#endif
