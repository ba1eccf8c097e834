#ifndef SUREFOOT_C_DEBUG_DRAW_H
#define SUREFOOT_C_DEBUG_DRAW_H

// Debug drawing. surefoot.h has the rules for every function.

#include "surefoot/c/base.h"

#ifdef __cplusplus
extern "C" {
#endif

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

#ifdef __cplusplus
}
#endif

#endif
