#include "arguments.hpp"
#include "objects.hpp"
#include "settings.hpp"
#include "sized_structs.hpp"
#include "values.hpp"

template <>
struct surefoot::c_api::ObjectFor<surefoot_camera> : HandleObject {
  static constexpr char type_name[] = "camera";
  explicit ObjectFor(const CameraSettings& its_settings) : settings(its_settings) {}

  CameraSettings settings;
  KeptFilter filter;
  CameraState state;
};

using namespace surefoot;
using namespace surefoot::c_api;

namespace {

surefoot_camera_target target_at(const surefoot_pose* target, double fraction) {
  const surefoot_pose& pose = deref(target, "target");
  return {.position = pose.position, .up = pose.up, .height = pose.height, .fraction = fraction};
}

void follow_target(surefoot_camera camera, surefoot_world world, const surefoot_camera_target& target,
                   const CameraInput& input, double seconds, surefoot_view* view) {
  auto& own = lookup_mutable(camera);
  checked_size(view, "view");
  const CameraTarget body{from_c(target.position, "position"), up_from(target.up, "up"), target.height, target.fraction,
                          number_from(target.stepped, "stepped")};
  const CameraView seen = value_or_throw(follow(lookup(world).view, own.settings, own.state, body, input, seconds));
  write_sized(view, "view",
              {.buried = seen.buried,
               .eye = to_c(seen.eye),
               .forward = to_c(seen.forward),
               .right = to_c(seen.right),
               .up = to_c(seen.up),
               .heading = to_c(own.state.heading),
               .pitch = own.state.pitch,
               .near_distance = seen.near_distance,
               .distance = seen.distance});
}

}  // namespace

surefoot_status surefoot_camera_create(const surefoot_camera_settings* settings, surefoot_camera* camera) {
  return guarded(__func__, [&] { create_handle(camera, settings_from(settings)); });
}

surefoot_status surefoot_camera_destroy(surefoot_camera camera) {
  return guarded(__func__, [&] { destroy(camera); });
}

surefoot_status surefoot_camera_get_settings(surefoot_camera camera, surefoot_camera_settings* settings) {
  return guarded(__func__, [&] { write(lookup(camera).settings, settings); });
}

surefoot_status surefoot_camera_set_settings(surefoot_camera camera, const surefoot_camera_settings* settings) {
  return guarded(__func__, [&] {
    auto& own = lookup_mutable(camera);
    own.settings = settings_from(settings);
    own.filter.lend_to(own.settings.filter);
  });
}

surefoot_status surefoot_camera_set_filter(surefoot_camera camera, const surefoot_query_filter* filter) {
  return guarded(__func__, [&] {
    auto& own = lookup_mutable(camera);
    own.filter.set(filter, own.settings.filter);
  });
}

surefoot_status surefoot_camera_cut(surefoot_camera camera, surefoot_vec3 heading, double pitch) {
  return guarded(__func__, [&] {
    lookup_mutable(camera).state = CameraState{direction_from(heading, "heading"), number_from(pitch, "pitch")};
  });
}

surefoot_status surefoot_camera_follow(surefoot_camera camera, surefoot_world world, const surefoot_pose* target,
                                       double yaw, double pitch, double seconds, surefoot_view* view) {
  return guarded(__func__, [&] { follow_target(camera, world, target_at(target, 1), {yaw, pitch}, seconds, view); });
}

surefoot_status surefoot_camera_follow_at(surefoot_camera camera, surefoot_world world, const surefoot_pose* target,
                                          double fraction, double yaw, double pitch, double seconds,
                                          surefoot_view* view) {
  return guarded(__func__, [&] {
    follow_target(camera, world, target_at(target, fraction), {yaw, pitch}, seconds, view);
  });
}

surefoot_status surefoot_camera_follow_target(surefoot_camera camera, surefoot_world world,
                                              const surefoot_camera_target* target, double yaw, double pitch,
                                              double seconds, surefoot_view* view) {
  return guarded(__func__, [&] {
    follow_target(camera, world, read_sized(target, "target"), {yaw, pitch}, seconds, view);
  });
}

surefoot_status surefoot_camera_save(surefoot_camera camera, surefoot_snapshot snapshot) {
  return guarded(__func__, [&] { lookup_mutable(snapshot).camera = lookup(camera).state; });
}

surefoot_status surefoot_camera_restore(surefoot_camera camera, surefoot_snapshot snapshot) {
  return guarded(__func__, [&] {
    auto& own = lookup_mutable(camera);
    const auto& saved = lookup(snapshot).camera;
    require(saved.has_value(), "snapshot", "holds no camera");
    own.state = *saved;
  });
}
