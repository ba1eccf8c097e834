#ifndef SUREFOOT_C_MESH_H
#define SUREFOOT_C_MESH_H

// Triangle meshes and models. surefoot.h has the rules for every function.

#include "surefoot/c/base.h"

#ifdef __cplusplus
extern "C" {
#endif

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

#ifdef __cplusplus
}
#endif

#endif
