#include "surefoot/camera.hpp"

#include <algorithm>
#include <cmath>
#include <type_traits>

#include "base/linear.hpp"
#include "base/tolerances.hpp"
#include "camera/boom.hpp"
#include "camera/easing.hpp"
#include "camera/fit_sphere.hpp"
#include "camera/look_ahead.hpp"

namespace surefoot {
namespace {

static_assert(std::is_trivially_copyable_v<CameraState>);

/// Each stage of placing the camera uses a sphere this many times smaller than the last, so it never starts in contact.
constexpr double shrink = 1 + tolerance::camera_margin;

const char* input_error(const CameraState& state, const CameraTarget& target, const CameraInput& input,
                        double seconds) {
  if (!is_usable(target.position)) return "target.position: must be finite and within 1e15";
  if (!is_usable(target.up) || length_squared(target.up) < tolerance::smallest_size) {
    return "target.up: must be finite and not zero";
  }
  if (!(target.height >= tolerance::smallest_size && target.height <= tolerance::largest_coordinate)) {
    return "target.height: must be a length from 1e-12 to 1e15";
  }
  if (!std::isfinite(target.fraction)) return "target.fraction: must be finite";
  if (!is_usable(Vec3{target.stepped, 0, 0})) return "target.stepped: must be finite and within 1e15";
  if (!is_usable(Vec3{input.yaw, input.pitch, 0})) return "input: yaw and pitch must be finite";
  if (!is_usable(state.heading) || !std::isfinite(state.pitch)) return "state: heading and pitch must be finite";
  if (!std::isfinite(seconds)) return "seconds: must be finite";
  return nullptr;
}

/// Turns a heading by the shortest rotation from one up direction to the other, so it never swings round at a pole.
Vec3 transported_heading(Vec3 heading, const Vec3& old_up, const Vec3& up) {
  heading = normalized(heading);
  if (const double alignment = 1 + dot(old_up, up); old_up != Vec3{} && alignment > tolerance::same_rotation) {
    heading -= (old_up + up) * (dot(heading - old_up * dot(heading, old_up), up) / alignment);
  }
  heading -= up * dot(heading, up);
  return length(heading) > tolerance::same_rotation ? normalized(heading) : upright_frame({}, up).axes().z;
}

/// Turns the camera, and gives the view its axes.
CameraView aim(const CameraSettings& settings, CameraState& state, const Vec3& up, const CameraInput& input) {
  state.heading = rotate(Rotation::about(up, input.yaw), transported_heading(state.heading, state.memory.up, up));
  state.pitch = std::clamp(state.pitch + input.pitch, settings.min_pitch, settings.max_pitch);
  const Vec3 forward = state.heading * cos_degrees(state.pitch) - up * sin_degrees(state.pitch);
  const Vec3 right = cross(state.heading, up);
  return {.forward = forward, .right = right, .up = cross(right, forward)};
}

/// How far the corners of the near plane are from the eye, in near distances.
double corner_ratio(const CameraSettings& settings) {
  const double half_height = sin_degrees(settings.field_of_view / 2) / cos_degrees(settings.field_of_view / 2);
  return std::sqrt(1 + square(half_height) * (1 + square(settings.aspect)));
}

/// The time constant of each stage of the pivot's filter. A filter that was clamped at `max_lag` would pass every stair
/// on to the camera, so in a fast climb or descent it is made quick enough to stay short of that.
double stage_time_for(const CameraSettings& settings, double rise_speed) {
  constexpr double usual_lag_share = 0.8;
  const double usual_time = settings.rise_time / filter_response_time;
  const double stage_lag = settings.max_lag * usual_lag_share / std::tuple_size_v<StageLags>;
  return rise_speed * usual_time > stage_lag ? stage_lag / rise_speed : usual_time;
}

/// The peak speed decays slowly. Otherwise the filter would quicken at each stair, and so let its jolt through.
void track_rise_speed(const CameraSettings& settings, CameraState::Memory& memory, double rise, double seconds) {
  constexpr double speed_time_share = 0.42;
  constexpr double peak_time_share = 3;
  // A fast runner uses up `max_lag` sooner, so its rise is measured over a distance of at most this share of that.
  constexpr double speed_distance_share = 0.44;
  const double usual_time = settings.rise_time * speed_time_share;
  const double distance = settings.max_lag * speed_distance_share;
  const double run_speed = length(memory.ground_velocity);
  const double speed_time = run_speed * usual_time > distance ? distance / run_speed : usual_time;
  memory.rise_speed = smoothed_velocity(memory.rise_speed, rise, seconds, speed_time);
  const double held = memory.peak_rise_speed * decay_over(seconds, settings.rise_time * peak_time_share).of_old;
  memory.peak_rise_speed = std::max(std::abs(memory.rise_speed), held);
}

/// Filters a frame's rise, and leaves the pivot's lag in the memory.
void smooth_rise(const CameraSettings& settings, CameraState::Memory& memory, double rise, double seconds) {
  if (std::min(settings.rise_time, settings.max_lag) < tolerance::smallest_size) {
    memory.lags = {};
    return;
  }
  const double last_stage_time = stage_time_for(settings, memory.peak_rise_speed);
  track_rise_speed(settings, memory, rise, seconds);
  const double stage_time = stage_time_for(settings, memory.peak_rise_speed);
  memory.lags = next_lags(retimed(memory.lags, stage_time / last_stage_time), rise, seconds, stage_time);
  if (const double total = std::abs(total_of(memory.lags)); total > settings.max_lag) {
    for (double& lag : memory.lags) lag *= settings.max_lag / total;
  }
}

Sphere moved_until_blocked(const InterpolatedWorld& world, const Sphere& fitted, const Vec3& displacement) {
  const Sphere sphere{fitted.center, fitted.radius / shrink};
  if (displacement == Vec3{}) return sphere;
  double share = 1;
  world.for_each_near(
      {spanning(sphere.center, sphere.center + displacement), fitted.radius},
      [&](const Collider& collider) { share = std::min(share, sphere_cast_fraction(collider, sphere, displacement)); });
  return {sphere.center + displacement * share, sphere.radius};
}

}  // namespace

Result<CameraView> follow(const World& world, const CameraSettings& settings, CameraState& state,
                          const CameraTarget& target, const CameraInput& input, double seconds) {
  if (const auto error = validate(settings)) return *error;
  if (const char* problem = input_error(state, target, input, seconds)) return Error{problem};
  // A browser's first frame, and a timer that is read on two cores, can give a time just below 0.
  seconds = std::max(seconds, 0.0);
  const InterpolatedWorld drawn(world, settings.filter, std::clamp(target.fraction, 0.0, 1.0));
  CameraState::Memory& memory = state.memory;
  const bool is_cut = memory.up == Vec3{};
  const Vec3 up = normalized(target.up);
  CameraView view = aim(settings, state, up, input);

  // A sphere about the eye stands for the near plane, so that turning on the spot can never bring a corner into a wall.
  const double corner = settings.near_distance * corner_ratio(settings);
  const Vec3 anchor = target.position + up * (target.height * settings.pivot_share);
  const double stepped_height = target.stepped + target.height * settings.pivot_share;
  // Measured along the mean of the two up directions, a walk round a planet is level.
  const double rise = settings.smooths_only_steps ? stepped_height - memory.stepped_height
                                                  : dot(anchor - memory.anchor, (up + memory.up) / 2);
  if (!is_cut) smooth_rise(settings, memory, rise, seconds);
  const Sphere fitted = fit_sphere(drawn, anchor, corner * square(square(shrink)), target.height);
  view.buried = !(fitted.radius > 0);
  const Sphere pivot = view.buried ? fitted : moved_until_blocked(drawn, fitted, up * -total_of(memory.lags));

  const LookAhead look_ahead{drawn, settings, {anchor, corner * shrink}, up, -view.forward, target.height};
  const double longest = look_ahead.next_length(memory, seconds);
  const Boom boom(drawn, settings, {pivot.center, pivot.radius / shrink}, -view.forward);
  const double goal = view.buried ? 0 : boom.clear_of_thin(boom.unblocked(longest));
  const double lacking = is_cut ? 0 : std::max(goal - memory.length, 0.0);
  const double eased = goal - lacking * decay_over(seconds, settings.ease_out_time).of_old;
  // The easing goes on through a thin object while the eye waits in front of it, or the eye would never get past.
  view.distance = eased < goal ? boom.clear_of_thin(eased) : goal;
  view.eye = boom.point_at(view.distance);

  const auto nearest = view.buried ? std::nullopt : drawn.closest_point(view.eye, corner * shrink);
  view.near_distance = settings.near_distance * (nearest ? nearest->distance / (corner * shrink) : 1);
  memory.anchor = anchor;
  memory.stepped_height = stepped_height;
  memory.up = up;
  memory.length = eased;
  return view;
}

}  // namespace surefoot
