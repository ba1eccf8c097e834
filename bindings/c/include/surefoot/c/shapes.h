#ifndef SUREFOOT_C_SHAPES_H
#define SUREFOOT_C_SHAPES_H

// The shapes of solids and sensors. surefoot.h has the rules for every function.

#include "surefoot/c/base.h"

#ifdef __cplusplus
extern "C" {
#endif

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

#ifdef __cplusplus
}
#endif

#endif
