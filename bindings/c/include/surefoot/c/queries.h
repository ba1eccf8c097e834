#ifndef SUREFOOT_C_QUERIES_H
#define SUREFOOT_C_QUERIES_H

// Rays, casts and overlaps. surefoot.h has the rules for every function.

#include "surefoot/c/base.h"
#include "surefoot/c/shapes.h"
#include "surefoot/c/world.h"

#ifdef __cplusplus
extern "C" {
#endif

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

#ifdef __cplusplus
}
#endif

#endif
