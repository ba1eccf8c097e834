#ifndef SUREFOOT_C_TERRAIN_H
#define SUREFOOT_C_TERRAIN_H

// Height fields. surefoot.h has the rules for every function.

#include "surefoot/c/base.h"
#include "surefoot/c/mesh.h"

#ifdef __cplusplus
extern "C" {
#endif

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

#ifdef __cplusplus
}
#endif

#endif
