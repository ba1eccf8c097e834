#ifndef SUREFOOT_C_CAMERA_H
#define SUREFOOT_C_CAMERA_H

// The follow camera. surefoot.h has the rules for every function.

#include "surefoot/c/base.h"
#include "surefoot/c/queries.h"

#ifdef __cplusplus
extern "C" {
#endif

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

#ifdef __cplusplus
}
#endif

#endif
